// What the real module puts in a scene. Its players' models are held back until the scene is
// rendered, when the view, the lights and the room for polygons are known.
#ifndef QUAKE3_SCENE_H
#define QUAKE3_SCENE_H

#include "light.h"

enum {
  MAX_MODELS = 1024, // handles that the engine gives out
  MAX_LIGHTS = 32,   // in a scene, likewise
  MAX_STOCK_PLAYERS = 128,
  MAX_STOCK_MODELS = 32 // of one player: five parts, each again for every powerup, and a flash
};

typedef enum model_role { ROLE_NONE, ROLE_LEGS, ROLE_BODY, ROLE_FLASH } model_role;

// A player as the game would draw it. The first model is its legs, which are at its origin.
typedef struct stock_player {
  int entity;
  int model_count;
  q3_model models[MAX_STOCK_MODELS];
} stock_player;

// The game draws an invisible player in one faint shader, and no other way.
static inline bool stock_is_invisible(const stock_player *stock) {
  return stock->models[0].shader != 0;
}

// A zeroed one is empty.
typedef struct scene {
  uint8_t roles[MAX_MODELS]; // by handle; these outlast scene_clear

  int entity;         // that the real module is adding, or -1
  stock_player *open; // that entity's, once its legs have come
  int player_count, light_count;
  stock_player players[MAX_STOCK_PLAYERS];
  dynamic_light lights[MAX_LIGHTS];
  bool has_mirror; // or a portal
} scene;

void scene_note_model(scene *self, const char *path, int handle);
model_role scene_role(const scene *self, const q3_model *model);

void scene_clear(scene *self);
void scene_begin_entity(scene *self, int entity);
void scene_add_light(scene *self, dynamic_light light);

// NULL if nothing of that entity has been held back.
const stock_player *scene_player(const scene *self, int entity);

// Returns whether the model is a player's, and so has been held back.
bool scene_hold(scene *self, const q3_model *model);

#endif
