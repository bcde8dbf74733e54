// A model as a glTF mesh: with a morph target for each pose, or with weights for its bones.
#ifndef ENGINE_EXPORT_MESHES_H
#define ENGINE_EXPORT_MESHES_H

#include "export/materials.h"
#include "export/shown_model.h"

// Returns the mesh's index. It has a primitive for each surface, and an object as its "extras".
int mesh_add(glb *file, material_list *materials, const md25_api *api, const shown_model *model);

#endif
