// Wavefront's OBJ models: one pose, and a surface for each material.
#ifndef MD25_FORMATS_MESH_OBJ_H
#define MD25_FORMATS_MESH_OBJ_H

#include "formats/mesh/obj_lines.h"

// Fills in an empty model from its file's lists, and adds to those as it goes.
void mdi_build_obj(loader *load, obj_lists *file, model *out);

#endif
