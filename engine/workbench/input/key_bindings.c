#include "workbench/input/key_bindings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Of two inputs that want a key, the first gets it.
static const struct {
  const char *input, *value;
  SDL_Scancode key;
} usual[] = {
    {"fire", NULL, SDL_SCANCODE_F},         {"reload", NULL, SDL_SCANCODE_R},
    {"throw", NULL, SDL_SCANCODE_G},        {"holster", NULL, SDL_SCANCODE_H},
    {"unholster", NULL, SDL_SCANCODE_U},    {"pain_left", NULL, SDL_SCANCODE_Q},
    {"pain_right", NULL, SDL_SCANCODE_E},   {"wave", NULL, SDL_SCANCODE_V},
    {"die", NULL, SDL_SCANCODE_K},          {"dead", NULL, SDL_SCANCODE_X},
    {"weapon", "rifle", SDL_SCANCODE_1},    {"weapon", "pistol", SDL_SCANCODE_2},
    {"weapon", "grenades", SDL_SCANCODE_3}, {"weapon", "none", SDL_SCANCODE_4},
    {"weapon", NULL, SDL_SCANCODE_5},       {"attack", NULL, SDL_SCANCODE_F},
    {"pain", NULL, SDL_SCANCODE_Q},
};

static void add(key_bindings *self, key_binding item) {
  self->items = grow_array(self->items, self->count, sizeof item);
  self->items[self->count++] = item;
}

const key_binding *key_bindings_find(const key_bindings *self, SDL_Scancode key) {
  for (int i = 0; key != SDL_SCANCODE_UNKNOWN && i < self->count; i++) {
    if (self->items[i].key == key) return &self->items[i];
  }
  return NULL;
}

static bool is_bound(const key_bindings *self, const input *target) {
  for (int i = 0; i < self->count; i++) {
    if (self->items[i].target == target) return true;
  }
  return false;
}

static bool is_free(const key_bindings *self, SDL_Scancode key) {
  return key != SDL_SCANCODE_UNKNOWN && !self->is_reserved(key) &&
         !controller_uses_key(self->movement, key) && !key_bindings_find(self, key);
}

// Prefers a letter of the name, which is the easiest to remember.
static SDL_Scancode choose_key(const key_bindings *self, const char *name) {
  static const SDL_Scancode spare[][2] = {{SDL_SCANCODE_A, SDL_SCANCODE_0},
                                          {SDL_SCANCODE_F12, SDL_SCANCODE_F12}};
  for (; *name; name++) {
    SDL_Scancode key = SDL_GetScancodeFromKey(SDL_tolower((unsigned char)*name));
    if (SDL_isalpha((unsigned char)*name) && is_free(self, key)) return key;
  }
  for (int i = 0; i < COUNT_OF(spare); i++) {
    for (SDL_Scancode key = spare[i][0]; key <= spare[i][1]; key++) {
      if (is_free(self, key)) return key;
    }
  }
  return SDL_SCANCODE_UNKNOWN;
}

// Other rules have weapons of their own, unless they start with one of the stock ones.
static bool takes_stock_weapons(const controller *movement, const input *weapon) {
  if (weapon->type != MD25_TEXT) return false;
  for (int i = 0; i < COUNT_OF(usual); i++) {
    if (usual[i].value && strcmp(usual[i].value, weapon->info->text) == 0) return true;
  }
  return controller_is_for_player(movement);
}

const char *key_bindings_trigger(const controller *movement) {
  bool fires = inputs_find(movement->inputs, "fire"),
       attacks = inputs_find(movement->inputs, "attack");
  return fires && (!attacks || controller_is_for_player(movement)) ? "fire" : "attack";
}

void key_bindings_init(key_bindings *self, const controller *movement, key_filter *is_reserved) {
  inputs *declared = movement->inputs;
  *self = (key_bindings){.movement = movement, .inputs = declared, .is_reserved = is_reserved};
  for (int i = 0; i < COUNT_OF(usual); i++) {
    input *target = inputs_find(declared, usual[i].input);
    if (!target || !is_free(self, usual[i].key)) continue;
    if (usual[i].key == SDL_SCANCODE_F &&
        strcmp(usual[i].input, key_bindings_trigger(movement)) != 0)
      continue;
    if (usual[i].value && !takes_stock_weapons(movement, target)) continue;
    add(self, (key_binding){usual[i].key, target, usual[i].value});
  }
  // A rule file's inputs come after those that it inherits. Going from the last gives a mod's own
  // inputs the best keys, and the first rows.
  for (int i = declared->count - 1; i >= 0; i--) {
    input *target = &declared->items[i];
    if (controller_drives(movement, target) || is_bound(self, target)) continue;
    add(self, (key_binding){choose_key(self, target->info->name), target, NULL});
  }
}

void key_bindings_free(key_bindings *self) {
  free(self->items);
  *self = (key_bindings){0};
}

bool key_binding_needs_typing(const key_binding *bound) {
  md25_value_type type = bound->target->info->type;
  return !bound->value && (type == MD25_NUMBER || type == MD25_TEXT);
}

void key_bindings_press(const key_bindings *self, const key_binding *pressed, double now) {
  input *target = pressed->target;
  switch (target->info->type) {
  case MD25_EVENT:
    inputs_signal(self->inputs, target, now);
    if (strcmp(target->info->name, "die") == 0) { // "die" says when, and "dead" says whether
      inputs_set_number(self->inputs, inputs_find_typed(self->inputs, "dead", MD25_FLAG), true);
    }
    break;
  case MD25_FLAG:
    inputs_set_number(self->inputs, target, target->number == 0);
    break;
  default:
    if (pressed->value) inputs_set_text(self->inputs, target, pressed->value);
  }
}

const char *key_name(SDL_Scancode key) {
  return SDL_GetKeyName(SDL_GetKeyFromScancode(key));
}
