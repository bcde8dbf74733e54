// A glTF's primitives as one mesh with one skin, which is what an MD2 is made from.
#ifndef ENGINE_FLAT_MESH_H
#define ENGINE_FLAT_MESH_H

#include "gltf/posing.h"

// The file's vertices that move alike and have one normal are one of these.
typedef struct flat_vertex {
  int primitive, index; // one of those in the file, for its weights
  int point; // the vertex that stands for all that lie with this one in every pose, and has the
             // mean of their normals. A point is its own point, and maybe no triangle uses it
  float smoothness; // the cosine of the angle between its normal and its point's
} flat_vertex;

// Anticlockwise from outside, as in the file. Its corners are three different points.
typedef struct flat_triangle {
  int vertices[3], texcoords[3];
  int primitive;
  bool two_sided; // its back can be seen, so an MD2 needs it twice, once each way round
} flat_triangle;

typedef struct triangle_list {
  flat_triangle *items;
  int count;
} triangle_list;

typedef struct flat_mesh {
  const gltf *file; // must outlast this
  flat_vertex *vertices;
  flat_triangle *triangles;
  float *texcoords; // s and t in the skin, from 0 to 1, as in md25_mesh
  int vertex_count, triangle_count, texcoord_count;
  SDL_Surface *skin;      // SDL_PIXELFORMAT_RGBA32
  gltf_primitive *welded; // the vertices, in a run for each primitive, ready to be posed
} flat_mesh;

// `wanted` has a flag for each primitive, or is NULL for all. An image that cannot be read is
// warned of. The mesh may have no triangles.
flat_mesh flat_mesh_create(const gltf *file, const bool *wanted, bool for_quake2);
void flat_mesh_free(flat_mesh *self);

// Gives each vertex's position and normal, with the result of gltf_place_nodes. `normals` may be
// NULL.
void flat_mesh_pose(const flat_mesh *self, const gltf_pose *pose, const mat4s *placed,
                    vec3s *positions, vec3s *normals);

// The same for one pose, and only positions. The caller frees them.
vec3s *flat_mesh_positions(const flat_mesh *self, const gltf_pose *pose);

// The file's vertex, with its weights.
const gltf_vertex *flat_mesh_source(const flat_mesh *self, int vertex);

#endif
