// Meshes on the GPU, each uploaded with all its poses when it is first drawn.
#ifndef ENGINE_MESHES_H
#define ENGINE_MESHES_H

#include "render/batches.h"

typedef struct gpu_mesh {
  uint64_t id;
  GLuint vertex_array; // 0 if the driver had no memory for the mesh
  GLuint texcoords, indices;
  GLuint rigged;      // the vertices of a skeletal mesh
  data_texture poses; // those of any other, pose after pose
} gpu_mesh;

// A zeroed one is empty.
typedef struct mesh_cache {
  gpu_mesh *meshes;
  int count;
} mesh_cache;

// Readies a batch for drawing with part.vert, which must be in use: binds its mesh and instances,
// and puts its poses on the active texture unit. Returns false, reporting an error the first time,
// if the driver cannot hold it.
bool mesh_cache_bind(mesh_cache *cache, const batches *all, const batch *drawn);
void mesh_cache_free(mesh_cache *cache);

#endif
