// What the readers of skeletal models share. A reader fills in a model, and this checks and
// completes it.
#ifndef MD25_FORMATS_RIGGED_H
#define MD25_FORMATS_RIGGED_H

#include "formats/binary.h"

// A vertex while it is being read. Start from zero.
typedef struct loose_vertex {
  vec3 position, normal; // in model space, at rest
  int bones[4];
  float weights[4]; // largest first
} loose_vertex;

// Keeps the four largest weights. Refuses a bone that is out of range or a weight that is not
// finite.
void mdi_add_influence(const binary *in, const md25_mesh *mesh, loose_vertex *to, int64_t bone,
                       float weight);

// Sets the mesh's counts of bones and poses, within the limits, and gives the arrays to fill in.
// They are kept and zeroed. A name that is left NULL makes the skeleton nameless.
typedef struct skeleton_arrays {
  md25_bone *bones;
  joint *rest, *poses; // quaternions need not be of unit length
  md25_stored_pose *pose_names;
} skeleton_arrays;

skeleton_arrays mdi_begin_skeleton(const binary *in, model *m, int64_t bone_count,
                                   int64_t pose_count);

// Refuses a parent that does not come before its child, and a joint that is not finite.
void mdi_finish_skeleton(const binary *in, model *m, skeleton_arrays filled);

// Call it last, with the mesh's counts, indices, surfaces and texture coordinates set. It refuses
// an index out of range or a vertex that is not finite. A vertex with no weight follows bone 0, and
// one with no normal gets the mean of its triangles', shared with others at the same place.
void mdi_finish_rigged(const binary *in, model *m, const loose_vertex *vertices);

#endif
