// Quake's MDL models, with their frame groups and the skins inside them.
#ifndef MD25_FORMATS_MESH_MDL_H
#define MD25_FORMATS_MESH_MDL_H

#include "model/model.h"

// `path` must be kept.
model *mdi_read_mdl(loader *load, const char *path, md25_file file);

#endif
