#include "scene.h"

#include "vector.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static model_role role_of_path(const char *path) {
  const char *name = strrchr(path, '/');
  if (starts_with(path, "models/players/"))
    return starts_with(name, "/lower.") ? ROLE_LEGS : ROLE_BODY;
  if (starts_with(path, "models/weapons")) return strstr(name, "_flash") ? ROLE_FLASH : ROLE_BODY;
  return ROLE_NONE;
}

void scene_note_model(scene *self, const char *path, int handle) {
  if (handle > 0 && handle < MAX_MODELS) self->roles[handle] = (uint8_t)role_of_path(path);
}

model_role scene_role(const scene *self, const q3_model *model) {
  if (model->kind == KIND_LIGHTNING) return ROLE_FLASH; // it too starts at the muzzle
  if (model->kind != KIND_MODEL || model->handle < 0 || model->handle >= MAX_MODELS)
    return ROLE_NONE;
  return (model_role)self->roles[model->handle];
}

void scene_clear(scene *self) {
  scene_begin_entity(self, -1);
  self->player_count = self->light_count = 0;
  self->has_mirror = false;
}

void scene_begin_entity(scene *self, int entity) {
  self->entity = entity >= 0 && entity < MAX_ENTITIES ? entity : -1;
  self->open = NULL;
}

void scene_add_light(scene *self, dynamic_light light) {
  if (self->light_count < MAX_LIGHTS) self->lights[self->light_count++] = light;
}

// After a scene's last entity come gibs, shells and the first-person weapon, with nothing to mark
// the change. But all of a player's models are lit from one point.
static bool belongs_to(const stock_player *player, const q3_model *model) {
  if (model->flags & MODEL_IN_FIRST_PERSON) return false;
  if (model->kind == KIND_LIGHTNING)
    return distance_between(model->origin, player->models[player->model_count - 1].origin) == 0;
  return distance_between(model->lighting_origin, player->models[0].lighting_origin) == 0;
}

bool scene_hold(scene *self, const q3_model *model) {
  if (model->kind == KIND_MIRROR) self->has_mirror = true;
  model_role role = scene_role(self, model);
  if (role == ROLE_NONE || self->entity < 0) return false;
  if (self->open) {
    if (self->open->model_count == MAX_STOCK_MODELS || !belongs_to(self->open, model)) return false;
  } else {
    if (role != ROLE_LEGS || self->player_count == MAX_STOCK_PLAYERS) return false;
    self->open = &self->players[self->player_count++];
    self->open->entity = self->entity;
    self->open->model_count = 0;
  }
  self->open->models[self->open->model_count++] = *model;
  return true;
}

const stock_player *scene_player(const scene *self, int entity) {
  for (int i = 0; i < self->player_count; i++) {
    if (self->players[i].entity == entity) return &self->players[i];
  }
  return NULL;
}
