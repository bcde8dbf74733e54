// Posing a glTF: from a clip to joints, from joints to matrices, and from those to vertices.
#ifndef ENGINE_GLTF_POSING_H
#define ENGINE_GLTF_POSING_H

#include "gltf/gltf.h"

// No node or vertex is placed further than this along an axis, in units.
#define GLTF_REACH 1e9F

typedef struct gltf_pose {
  gltf_joint *joints; // for each node
  float *morph_weights;
} gltf_pose;

// A new pose is the rest pose.
gltf_pose gltf_pose_create(const gltf *file);
gltf_pose gltf_pose_copy(const gltf *file, const gltf_pose *from);
void gltf_pose_free(gltf_pose *pose);

// `time` is on the file's clock, and is clamped to each channel's keys. What the clip does not
// move is put at rest, and so is everything if `clip` is NULL.
void gltf_sample(const gltf *file, const gltf_clip *clip, float time, gltf_pose *pose);

// Moves a pose a share of the way to another, from 0 to 1.
void gltf_pose_blend(const gltf *file, gltf_pose *pose, const gltf_pose *toward, float share);

// Whether a clip ends in the pose that it starts in.
bool gltf_clip_loops(const gltf *file, const gltf_clip *clip);

mat4s gltf_joint_matrix(const gltf_joint *joint);

// Gives each node's place in the model's space, the file's `placement` included.
void gltf_place_nodes(const gltf *file, const gltf_pose *pose, mat4s *placed);

// Morphs and skins a primitive's vertices, with the result of gltf_place_nodes. `normals` may be
// NULL.
void gltf_place_vertices(const gltf *file, const gltf_primitive *primitive, const gltf_pose *pose,
                         const mat4s *placed, vec3s *positions, vec3s *normals);

#endif
