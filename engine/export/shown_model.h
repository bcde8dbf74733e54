// The models that some keyframes show. Each becomes a node with a mesh.
#ifndef ENGINE_EXPORT_SHOWN_MODEL_H
#define ENGINE_EXPORT_SHOWN_MODEL_H

#include "export/keyframes.h"

// One model of one part. A part that swaps its weapon has one for each.
typedef struct shown_model {
  const md25_mesh *mesh;
  const md25_part **posed; // at each key. While it is hidden, as it last showed or will first show
  bool *shows;             // at each key
  int *targets;            // each stored pose's morph target, or -1. They are in order of pose
  int target_count;        // 0 if it is skeletal, or has one pose
} shown_model;

// Leaves out those that have no triangles to draw. They point into the keyframes.
shown_model *shown_models_find(const keyframes *frames, int *count);
void shown_models_free(shown_model *models, int count);

bool shown_model_draws_surface(const md25_part *part, int surface);

#endif
