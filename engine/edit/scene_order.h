// A model's scenes as the plugin numbers them: its sidecar's, and then those of the files that add.
#ifndef ENGINE_SCENE_ORDER_H
#define ENGINE_SCENE_ORDER_H

#include "edit/sidecar_reading.h"

typedef struct ordered_scene {
  scene_values values; // with any annotations that it has from a stock sidecar
  int file, line;      // which reading it is from, and which of that one's lines
  char default_name[32];
} ordered_scene;

typedef struct scene_order {
  ordered_scene *items; // for the owner to free; they point into the readings
  int count;
} scene_order;

// The first reading is of the sidecar itself. `stock` is the one that lends it annotations.
scene_order scene_order_create(const sidecar_reading *readings, int count,
                               const sidecar_reading *stock);

// The number of the first scene of that name, in any letter case, or -1.
int scene_order_find(const scene_order *self, const char *name);

// The number of the scene that a line gives, or -1 if a later file replaces it. The search starts
// at the number `near`.
int scene_order_find_line(const scene_order *self, int file, int line, int near);

// Whether two scenes say the same, wherever they are.
bool scene_values_equal(const scene_values *a, const scene_values *b);

#endif
