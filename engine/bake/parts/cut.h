// Cutting a humanoid into its legs, its torso and its head, by what its vertices hang from.
#ifndef ENGINE_PARTS_CUT_H
#define ENGINE_PARTS_CUT_H

#include "bake/flat/flat_mesh.h"
#include "bake/rig/rig.h"

typedef enum cut_part { CUT_LEGS, CUT_TORSO, CUT_HEAD, CUT_PARTS } cut_part;

typedef struct body_cut {
  const rig *body;
  const flat_mesh *mesh;
  vec3s *rest;                    // each vertex's place in the rest pose
  triangle_list parts[CUT_PARTS]; // any may be empty. What a hand holds is in none

  // For each vertex that is a point: whether the legs share it with the rest, and whether any two
  // parts do.
  bool *on_waist, *on_seam;
} body_cut;

// The rig and the mesh must outlast it.
body_cut body_cut_create(const rig *body, const flat_mesh *mesh);
void body_cut_free(body_cut *self);

void triangle_list_add(triangle_list *self, flat_triangle added);

// How much of a vertex's weight is on the nodes that have a flag, from 0 to 1.
float weight_on(const flat_mesh *mesh, int vertex, const bool *flags);

#endif
