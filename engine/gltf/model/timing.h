// Chooses the moments at which a glTF's clips become poses. The plugin spaces a scene's poses
// evenly and blends between them, so each clip gets the lowest rate at which that looks the same.
#ifndef ENGINE_GLTF_MODEL_TIMING_H
#define ENGINE_GLTF_MODEL_TIMING_H

#include "gltf/posing.h"

enum { HIGHEST_RATE = 500 }; // poses a second

typedef struct timed_clip {
  const gltf_clip *clip; // NULL for the one pose of a file that has none
  float *keys;           // the time of each key that changes something, in order
  int key_count;
  int key_steps; // so many equal steps land on every key, if any number does
  int steps;     // from its start to its end
  bool loops;
} timed_clip;

typedef struct timing {
  timed_clip *clips;
  int clip_count; // at least 1
  float size;     // the diagonal of the model's box, at rest
} timing;

// `by_vertex` says that the plugin will blend vertices, and not joints.
timing timing_choose(const gltf *file, bool by_vertex);
void timing_free(timing *self);

// Slows the fastest clips until there are at most so many poses in all, but not below
// `lowest_rate`. Returns the rate that it held them to, or 0 if they still do not fit.
int timing_fit(timing *self, int most_poses, int lowest_rate);

int timing_pose_count(const timing *self);

// Poses count from 0, straight through all the clips.
void timing_sample(const timing *self, const gltf *file, int number, gltf_pose *pose);

int timed_clip_pose_count(const timed_clip *self);
float timed_clip_rate(const timed_clip *self);

#endif
