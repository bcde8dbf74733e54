// How each of a glTF's clips becomes a scene of an MD2: its name, and when its poses are taken.
#ifndef ENGINE_SCENE_PLAN_H
#define ENGINE_SCENE_PLAN_H

#include "gltf/gltf.h"

enum { SCENE_NAME_SIZE = 32 }; // DarkPlaces' limit, with the closing zero

// Whether a scene is a walk or a run: its name may say so, or rule it out. Only a loop is one.
typedef enum scene_gait { GAIT_NONE, GAIT_PERHAPS, GAIT_NAMED } scene_gait;

typedef struct scene_plan {
  char name[SCENE_NAME_SIZE]; // no two are alike in any letter case
  const gltf_clip *clip;      // NULL for the rest pose
  int count;
  float fps; // pose N is the clip at N / fps seconds from its first key
  bool loops;
  scene_gait gait;
  vec3s velocity;     // of a walk that travels: this is taken out of it, in units a second
  bool is_target_run; // pose N is instead one morph target: `first_target` + N, among a pose's
                      // weights
  int first_target;
} scene_plan;

// One for each clip, in the file's order; or one of the rest pose, if there are none. Each has the
// fewest poses that stay near its clip, and fewer still if they would come to over `most_poses`.
// Even so they may come to more, as a scene has at least one pose a second. The caller frees them.
scene_plan *scene_plans_create(const gltf *file, int most_poses, int *count);

#endif
