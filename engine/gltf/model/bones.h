// A glTF's nodes as an IQM's bones. An IQM has no inverse bind matrices: its vertices are given in
// its rest pose. So that is the pose that the skins were bound in, which need not be the file's
// own.
#ifndef ENGINE_GLTF_MODEL_BONES_H
#define ENGINE_GLTF_MODEL_BONES_H

#include "gltf/model/timing.h"

enum { IQM_WEIGHTS = 4 };

typedef struct model_bone {
  int parent;
  gltf_joint rest;
  mat4s placed; // at rest, in the model's space
  bool bound;   // a skin has said where it rests
} model_bone;

// How one primitive hangs on the bones.
typedef struct binding {
  mat4s to_model; // from its mesh's space to the rest pose
  int *bones;     // for each of the file's binds that it uses
} binding;

// Bone N is node N. Where two skins disagree about a node's rest, a further bone serves the second:
// in every pose it is where its parent is.
typedef struct model_bones {
  model_bone *items;
  int count;
  binding *bindings; // for each primitive
  int binding_count;
} model_bones;

typedef struct bound_vertex {
  vec3s position, normal; // at rest
  int bones[IQM_WEIGHTS];
  uint8_t weights[IQM_WEIGHTS]; // they add up to 255
} bound_vertex;

model_bones bones_create(const gltf *file);
void bones_free(model_bones *self);

// Every vertex of a primitive, with the morphs of `shape`. The caller frees them.
bound_vertex *bones_bind(const model_bones *self, const gltf *file, int primitive,
                         const gltf_pose *shape);

// Why bones cannot show the poses, as in "it has morphs that move", or NULL if they can.
const char *bones_shortcoming(const model_bones *self, const gltf *file, const timing *times);

#endif
