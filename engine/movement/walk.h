// Moves an upright body among the props' shapes, over a floor at 0: sliding, stepping and landing.
#ifndef ENGINE_WALK_H
#define ENGINE_WALK_H

#include "movement/props.h"

typedef struct body {
  const props *obstacles;
  float radius, height;
} body;

// Positions are of the middle of the body's base. A body that starts inside a prop moves freely
// until it is out.

// Where a level move ends, having slid along walls and climbed low steps.
vec3s walk_across(const body *self, vec3s from, vec2s move);

// The height that it gets to, on its way straight up or down to another.
float walk_upright(const body *self, vec3s from, float to);

// Whether there is nothing in its way where it stands.
bool walk_fits(const body *self, vec3s at);

extern const float walk_step_height;

#endif
