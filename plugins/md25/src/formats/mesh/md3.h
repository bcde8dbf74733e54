// Quake 3's models: several surfaces, 16-bit positions, and tags.
#ifndef MD25_FORMATS_MESH_MD3_H
#define MD25_FORMATS_MESH_MD3_H

#include "model/model.h"

// `path` must be kept.
model *mdi_read_md3(loader *load, const char *path, md25_file file);

#endif
