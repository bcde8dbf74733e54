#include "light.h"

#include "vector.h"

// These figures make a character as bright as the game's own model in the same place.
enum {
  LEAST_AMBIENT = 32,
  WITHOUT_GRID = 150,
  LIGHT_AT_RADIUS = 16, // from a dynamic light, which falls off with the square of the distance
  NEAREST_LIGHT = 16    // units
};

q3_light light_at(const float point[3], const dynamic_light *lights, int light_count) {
  q3_light light;
  if (!engine_light_at(point, &light)) {
    light = (q3_light){{WITHOUT_GRID, WITHOUT_GRID, WITHOUT_GRID},
                       {WITHOUT_GRID, WITHOUT_GRID, WITHOUT_GRID},
                       {0, 0, 1}};
  }
  float strength = sqrtf(dot(light.directed, light.directed));
  for (int i = 0; i < 3; i++) {
    light.ambient[i] += LEAST_AMBIENT;
    light.direction[i] *= strength;
  }
  for (const dynamic_light *added = lights; added < lights + light_count; added++) {
    float toward[3];
    subtract(added->origin, point, toward);
    float nearness = added->radius / fmaxf(normalize(toward), NEAREST_LIGHT);
    strength = LIGHT_AT_RADIUS * nearness * nearness;
    for (int i = 0; i < 3; i++) {
      light.directed[i] += strength * added->colour[i];
      light.direction[i] += strength * toward[i];
    }
  }
  normalize(light.direction);
  return light;
}

void light_vertex(const q3_light *light, const float normal[3], const float tint[3],
                  uint8_t colour[4]) {
  float facing = fmaxf(dot(normal, light->direction), 0);
  for (int i = 0; i < 3; i++) {
    float level = fmaxf(fminf(light->ambient[i] + facing * light->directed[i], 255), 0);
    colour[i] = (uint8_t)(level * tint[i]);
  }
  colour[3] = 255;
}
