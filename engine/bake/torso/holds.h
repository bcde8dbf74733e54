// The ways that a character holds a gun, and the shots that it fires from them.
#ifndef ENGINE_HOLDS_H
#define ENGINE_HOLDS_H

#include "bake/clips/clips.h"
#include "bake/torso/aiming.h"

typedef enum hold_kind { HOLD_RIFLE, HOLD_PISTOL } hold_kind;

typedef struct hold {
  const weapon *gun; // or NULL
  gltf_pose pose;    // aiming level
  bool has_shot;
  clip_cut shot;
} hold;

// From a clip of aiming, else from one of shooting, else made. Free its pose.
hold hold_find(const upper_body *self, clip_library *clips, hold_kind kind, const weapon *gun);

// One level row, with no name. The barrel is yet to be laid on the view.
move hold_fire(const upper_body *self, clip_library *clips, const hold *from);

// A move of one row for the torso, each of whose poses is a copy of one.
move repeat_pose(const upper_body *self, const gltf_pose *pose, int count, float fps);

// A clip's pose, over hips at rest. `phase` runs from 0 to 1 through the cut. Free the result.
gltf_pose settled_pose(const upper_body *self, clip_library *clips, const clip_cut *cut,
                       float phase);

// Where the gun's hand is from its shoulder, at even steps from a cut's start to its end.
enum { HAND_PATH_STEPS = 60 };
void trace_hand(const upper_body *self, clip_library *clips, const clip_cut *cut,
                vec3s path[HAND_PATH_STEPS + 1]);

#endif
