// Some of a flat mesh's triangles, written as an MD2 of their own, a pose at a time.
#ifndef ENGINE_PARTS_PART_MODEL_H
#define ENGINE_PARTS_PART_MODEL_H

#include "bake/parts/waist.h"
#include "write/cap.h"
#include "write/md2_writer.h"

typedef struct part_limits {
  int vertices, triangles;
} part_limits;

typedef struct part_model {
  const body_cut *cut;
  const bool *joins; // the waist's
  point_set sources; // for each vertex here: the mesh's. The tips of the caps come after these
  caps fans;
  md2_triangle *triangles;
  float *texcoords;
  md2_vertex *posed; // its vertices in the latest pose; there is at least one
  md2_writer writer;
  bool is_reduced;
} part_model;

// Reduces the triangles until they fit the limits with their caps, and keeps every seam's points.
// `up` is 1 to cap the waist from below, -1 from above, and 0 for no caps. The waist must outlast
// it.
part_model part_model_begin(const baked_waist *waist, const triangle_list *triangles, float up,
                            part_limits limits);

// The whole mesh in one pose.
typedef struct shaped_mesh {
  vec3s *positions, *normals;
  vec3s pivot;  // the waist's
  vec3s origin; // of the model that is being posed
  bool whole;
} shaped_mesh;

// Fills in `posed`, and returns the size of its box.
vec3s part_model_pose(part_model *self, const shaped_mesh *shaped);

// Points in a box's pattern, on which parts round the points that they share.
typedef struct lattice {
  vec3s origin, step;
} lattice;

// The finest step at which a model of this size can be on a lattice.
vec3s lattice_step_for(vec3s size);

// Adds `posed`. Two parts that are on one lattice show no crack where they meet. It may be NULL.
void part_model_add_pose(part_model *self, const char *name, const lattice *shared);

// Returns the file, and frees the model.
buffer part_model_finish(part_model *self, const md2_skins *skins);

#endif
