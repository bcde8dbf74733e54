// An even sample of a glTF's vertices, with their morphs, for comparing poses quickly.
#ifndef ENGINE_PROBES_H
#define ENGINE_PROBES_H

#include "gltf/posing.h"

typedef struct probes {
  const gltf *file;
  gltf_primitive *samples; // one for each of the file's
  int count;               // of vertices in them all
  gltf_pose pose;
  mat4s *placed;
} probes;

probes probes_create(const gltf *file);
void probes_free(probes *self);

// Gives `count` points. `time` is in seconds from the clip's first key.
void probes_place(probes *self, const gltf_clip *clip, float time, vec3s *points);

#endif
