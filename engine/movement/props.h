// Other characters that stand about the player, to be bumped into and shot.
#ifndef ENGINE_PROPS_H
#define ENGINE_PROPS_H

#include "play/simulation.h"

#include <cglm/struct.h>

enum { MOST_PROPS = 16 };

typedef struct prop_setup {
  const char *character; // as the user typed it
  double x, y, yaw;
  const char *skin; // or NULL
} prop_setup;

// Positions are in world space, as the controller's are: the floor is at z = 0.
typedef struct prop {
  simulation run;
  const char *name;
  vec3s origin;
  float yaw;
  md25_pose pose; // as of props_pose, with its matrices in world space
} prop;

// A zeroed one is empty.
typedef struct props {
  const md25_api *api;
  prop *items;
  int count;
} props;

// The setups must outlive it. Returns false after reporting an error. Close it either way.
bool props_open(props *self, const host *owner, const prop_setup *setups, int count);
void props_close(props *self);

// Runs their rules, and poses them.
void props_step(props *self, double now);
void props_pose(props *self, double time);

// As md25_shape_sweep, against all of their shapes.
bool props_sweep(const props *self, vec3s from, vec3s to, float radius, float height,
                 md25_hit *hit);

// Finds the first prop that a ray meets, as they are drawn, and makes it flinch on that side.
// Returns NULL if it meets none.
const prop *props_shoot(props *self, vec3s from, vec3s to, double now, md25_hit *hit);

#endif
