// Meshes on the GPU, each uploaded with all its poses when it is first drawn.
#ifndef ENGINE_MESHES_H
#define ENGINE_MESHES_H

#include <epoxy/gl.h>
#include <md25/plugin.h>

typedef struct gpu_mesh {
  uint64_t id;
  GLuint vertex_array; // 0 if the mesh is too large for the driver
  GLuint texcoords, indices, poses, pose_texture;
  GLuint palette; // 0 unless it is skeletal
} gpu_mesh;

// Start with only `api` set.
typedef struct mesh_cache {
  const md25_api *api;
  gpu_mesh *meshes;
  int count;
} mesh_cache;

// Readies a part for drawing with part.vert, which must be in use: binds its mesh, puts its poses
// on the active texture unit and sets its blend. Returns false, reporting an error the first time,
// if the driver cannot hold it.
bool mesh_cache_bind(mesh_cache *cache, const md25_part *part);
void mesh_cache_free(mesh_cache *cache);

#endif
