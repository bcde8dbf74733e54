// DarkPlaces' skeletal models: weighted vertices and named poses.
#ifndef MD25_FORMATS_SKELETAL_DPM_H
#define MD25_FORMATS_SKELETAL_DPM_H

#include "model/model.h"

#define DPM_MAGIC "DARKPLACESMODEL"

// `path` must be kept.
model *mdi_read_dpm(loader *load, const char *path, md25_file file);

#endif
