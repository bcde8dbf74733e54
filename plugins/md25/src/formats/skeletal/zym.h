// Zymotic models: one bone a vertex, and named scenes.
#ifndef MD25_FORMATS_SKELETAL_ZYM_H
#define MD25_FORMATS_SKELETAL_ZYM_H

#include "model/model.h"

#define ZYM_MAGIC "ZYMOTICMODEL"

// `path` must be kept.
model *mdi_read_zym(loader *load, const char *path, md25_file file);

#endif
