// Finds the run of morph targets that a clip plays, once an exporter has resampled it.
#ifndef ENGINE_BAKE_TARGET_RUN_H
#define ENGINE_BAKE_TARGET_RUN_H

#include "bake/one_model/scene_plan.h"

// If all that a plan's clip does is to blend each target into the next at a steady rate, and its
// keys miss those targets, makes the plan's poses the targets themselves.
void target_run_find(scene_plan *plan);

#endif
