// Inter-Quake Models: a skinned mesh, animations, or both.
#ifndef MD25_FORMATS_SKELETAL_IQM_H
#define MD25_FORMATS_SKELETAL_IQM_H

#include "model/model.h"

#define IQM_MAGIC "INTERQUAKEMODEL"

// `path` must be kept.
model *mdi_read_iqm(loader *load, const char *path, md25_file file);

#endif
