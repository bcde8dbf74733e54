// Wavefront's OBJ models: one pose, and a surface for each material.
#ifndef MD25_FORMATS_MESH_OBJ_H
#define MD25_FORMATS_MESH_OBJ_H

#include "model/model.h"

// `path` must be kept.
model *mdi_read_obj(loader *load, const char *path, md25_file file);

#endif
