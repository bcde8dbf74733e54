#include "workbench/browser.h"

#include "workbench/history.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

static const char holding_rules[] = "scripts/anim/browse.lua";

void browser_init(browser *self, const host *owner) {
  *self = (browser){.owner = owner, .playing = true, .looping = true};
}

static const md25_scene *scene_at(const browser *self, int scene) {
  return self->owner->api->character_scene(self->character, self->part, scene);
}

static const md25_part_info *part_at(const browser *self, int part) {
  return self->owner->api->character_part(self->character, part);
}

const md25_scene *browser_scene(const browser *self) {
  return scene_at(self, self->scene);
}

int browser_scene_count(const browser *self) {
  int count = 0;
  while (scene_at(self, count)) count++;
  return count;
}

bool browser_offers_part(const browser *self, int part) {
  const md25_part_info *info = part_at(self, part);
  return info && info->mesh && part_leader(self->owner->api, self->character, part) == part;
}

void browser_choose_scene(browser *self, int scene) {
  int last = browser_scene_count(self) - 1;
  self->scene = SDL_clamp(scene, 0, last);
  self->position = 0;
  SDL_strlcpy(self->scene_name, browser_scene(self)->name, sizeof self->scene_name);
}

// A bare model lists each pose as a scene before the runs that were guessed from their names.
static int first_run(const browser *self) {
  for (int scene = 0; !part_at(self, self->part)->sidecar && scene_at(self, scene); scene++) {
    if (scene_at(self, scene)->count > 1) return scene;
  }
  return 0;
}

void browser_choose_part(browser *self, int part) {
  self->part = part;
  SDL_strlcpy(self->part_name, part_at(self, part)->name, sizeof self->part_name);
  browser_choose_scene(self, first_run(self));
}

// A scene whose name has gone was most likely renamed, so it is known by its number.
static void find_choice_again(browser *self) {
  int part = 0;
  while (part_at(self, part) && strcmp(part_at(self, part)->name, self->part_name) != 0) part++;
  if (!browser_offers_part(self, part)) {
    browser_choose_part(self, 0);
    return;
  }
  self->part = part;
  int scene = 0;
  while (scene_at(self, scene) && strcmp(scene_at(self, scene)->name, self->scene_name) != 0) {
    scene++;
  }
  double position = self->position;
  browser_choose_scene(self, scene_at(self, scene) ? scene : self->scene);
  self->position = fmin(position, browser_scene(self)->count - 1);
}

bool browser_load(browser *self, const md25_character *character) {
  const md25_api *api = self->owner->api;
  self->world = api->world_create(&self->owner->callbacks);
  md25_rules *rules = api->rules_load(self->world, character, holding_rules);
  md25_actor actor = api->actor_create(self->world, rules, 1);
  if (!actor.generation) {
    browser_unload(self);
    return false;
  }
  self->character = character;
  inputs_init(&self->inputs, api, self->world, rules, actor);
  find_choice_again(self);
  return true;
}

void browser_unload(browser *self) {
  inputs_free(&self->inputs);
  self->owner->api->world_destroy(self->world);
  self->world = NULL;
  self->character = NULL;
}

void browser_toggle_playing(browser *self) {
  self->playing = !self->playing;
  if (self->playing && self->position >= browser_scene(self)->count - 1) self->position = 0;
}

void browser_scrub(browser *self, double position) {
  self->position = fmax(0, fmin(position, browser_scene(self)->count - 1));
  self->playing = false;
}

void browser_step(browser *self, int direction) {
  int count = browser_scene(self)->count;
  double next = direction > 0 ? floor(self->position) + 1 : ceil(self->position) - 1;
  browser_scrub(self, fmod(next + count, count));
}

int browser_pose_at(const browser *self, int position) {
  const md25_scene *scene = browser_scene(self);
  return scene->first + (scene->reversed ? scene->count - 1 - position : position);
}

static void play_on(browser *self, double seconds) {
  const md25_scene *scene = browser_scene(self);
  self->position += seconds * scene->fps;
  if (!self->looping) {
    self->position = fmin(self->position, scene->count - 1);
  } else if (self->position >= scene->count) {
    int again = scene->loop ? scene->lead_in : 0;
    self->position = again + fmod(self->position - again, fmax(scene->count - again, 1));
  }
}

void browser_update(browser *self, double seconds, md25_pose *pose) {
  const md25_api *api = self->owner->api;
  if (self->playing) play_on(self, seconds);
  inputs *held = &self->inputs;
  inputs_set_text(held, inputs_find(held, "part"), part_at(self, self->part)->name);
  inputs_set_number(held, inputs_find(held, "scene"), self->scene);
  inputs_set_number(held, inputs_find(held, "position"), self->position);
  inputs_set_number(held, inputs_find(held, "aim"), self->aim);
  double now = (double)self->steps++ / 60; // nothing moves by this clock, but it must go on
  api->world_step(self->world, now);
  api->actor_pose(self->world, held->actor, now, MD25_THIRD_PERSON, pose);
}
