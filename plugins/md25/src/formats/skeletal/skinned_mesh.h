// What the readers of skeletal models share. A reader fills in a model, first its skeleton and then
// its mesh, and this checks and completes it.
#ifndef MD25_FORMATS_SKELETAL_SKINNED_MESH_H
#define MD25_FORMATS_SKELETAL_SKINNED_MESH_H

#include "formats/common/binary.h"

enum { MAX_SKELETAL_VERTICES = 1 << 20, MAX_SKELETAL_SURFACES = 1024 };
enum { MAX_BONES_IN_FILE = 4096 }; // spare_bones.h then brings a model within MD25_MAX_BONES

// ---- Bones -------------------------------------------------------------------------------------

typedef struct skeleton_arrays {
  md25_bone *bones;    // a name that is left NULL makes the skeleton nameless
  joint *rest, *poses; // quaternions need not be of unit length
  md25_stored_pose *pose_names;
} skeleton_arrays;

// Sets the mesh's counts of bones and poses, within the limits, and gives the arrays to fill in.
// They are kept and zeroed.
skeleton_arrays mdi_begin_skeleton(const binary *in, model *m, int64_t bone_count,
                                   int64_t pose_count);

// For a file with no poses: copies the rest pose to pose 0, and calls it "base".
void mdi_use_rest_pose(const model *m, skeleton_arrays arrays);

// Refuses a parent that does not come before its child, and a joint that is not finite.
void mdi_finish_skeleton(const binary *in, model *m, skeleton_arrays filled);

// The whole skeleton of a file with no bones: one bone at the origin, in one pose.
void mdi_make_static(const binary *in, model *m);

// Refuses a bone's transform if it is not finite, or is huge.
void mdi_check_transform(const binary *in, const md25_bone *bone, const transform *t);

// ---- Scenes ------------------------------------------------------------------------------------

// Checks an animation from a model's file. Refuses poses out of range and a negative rate. A rate
// of 0 becomes 24, and a scene of no poses shows pose 0.
scene mdi_animation_scene(const binary *in, const md25_mesh *mesh, md25_scene stored);

// A name that is too long loses its middle, and keeps the number at its end.
void mdi_set_pose_name(md25_stored_pose *pose, span name);

// Names a scene's poses "run_0", "run_1" and so on, as far as one that has a name already.
void mdi_name_poses(md25_stored_pose *poses, const md25_scene *after);

// ---- Vertices ----------------------------------------------------------------------------------

// A vertex while it is being read.
typedef struct raw_vertex {
  vec3 position, normal; // in model space, at rest
  int bones[4];
  float weights[4]; // largest first
} raw_vertex;

typedef struct mesh_arrays {
  raw_vertex *vertices;
  float *texcoords;
  uint32_t *indices;
  md25_surface *surfaces;
  surface_names *names;
} mesh_arrays;

// Sets the mesh's other counts, within the limits, and gives zeroed arrays to fill in. Call it only
// once the file is known to be large enough for the counts.
mesh_arrays mdi_begin_mesh(const binary *in, model *m, int vertex_count, int triangle_count,
                           int surface_count);

// A surface whose one skin name is its material, or that has none if the material is empty.
surface_names mdi_name_surface(loader *load, span name, span material);

// Adds a bone's weight to a vertex, which keeps its four largest. Refuses a bone that is out of
// range or a weight that is not finite.
void mdi_add_influence(const binary *in, const md25_mesh *mesh, raw_vertex *to, int64_t bone,
                       float weight);

// Only bones below MD25_MAX_BONES keep their numbers.
md25_rigged_vertex mdi_pack_vertex(const raw_vertex *from);

// Gives a vertex with no weight those of its nearest neighbour in a triangle. Left behind as the
// model moves, it would draw a spike.
void mdi_weigh_stray_vertices(const binary *in, const md25_mesh *mesh, raw_vertex *vertices);

// Refuses an index out of range or a vertex that is not finite. A vertex with no weight follows
// bone 0, and one with no normal gets the mean of its triangles', smoothed across seams.
void mdi_finish_mesh(const binary *in, model *m, mesh_arrays filled);

#endif
