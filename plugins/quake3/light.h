// Light on a character. The engine lights only models, so the wrapper colours each vertex itself.
#ifndef QUAKE3_LIGHT_H
#define QUAKE3_LIGHT_H

#include "engine.h"

// A light that the game adds to one scene, as for a rocket.
typedef struct dynamic_light {
  float origin[3], radius;
  float colour[3]; // 0 to 1
} dynamic_light;

// The map's light at a point, with that of the dynamic lights.
q3_light light_at(const float point[3], const dynamic_light *lights, int light_count);

// The colour of a vertex. `normal` has unit length, and `tint` is 0 to 1.
void light_vertex(const q3_light *light, const float normal[3], const float tint[3],
                  uint8_t colour[4]);

#endif
