// Quake 2's MD2 models.
#ifndef MD25_FORMATS_MESH_MD2_H
#define MD25_FORMATS_MESH_MD2_H

#include "model/model.h"

// `path` must be kept.
model *mdi_read_md2(loader *load, const char *path, md25_file file);

#endif
