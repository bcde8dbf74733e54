// An MD2 of any mesh that is animated by its vertices. Pose numbers stay, and vertex numbers do
// not.
#ifndef ENGINE_MD2_FROM_MESH_H
#define ENGINE_MD2_FROM_MESH_H

#include "write/md2_writer.h"

// `texcoords` stand in for the mesh's: s and t for each of its indices. Vertices that are alike in
// every pose become one, and `vertex_count` is set to how many are left.
buffer md2_from_mesh(const md25_mesh *mesh, const float *texcoords, const md2_skins *skins,
                     int *vertex_count);

#endif
