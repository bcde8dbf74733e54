// An OBJ's library of materials. Only each one's diffuse image is read.
#ifndef MD25_FORMATS_MESH_MTL_H
#define MD25_FORMATS_MESH_MTL_H

#include "formats/mesh/obj_lines.h"

// Gives images to those of an OBJ's materials that have none yet. They are named as in the file.
void mdi_read_mtl(loader *load, const char *path, md25_file file, obj_lists *to);

#endif
