#include "workbench/panels/browser.h"

#include "base/memory.h"
#include "play/scene_list.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

static const char holding_rules[] = "scripts/anim/browse.lua";

void browser_init(browser *self, const host *owner) {
  *self = (browser){.owner = owner, .playing = true, .looping = true};
}

const md25_scene *browser_scene_at(const browser *self, int scene) {
  if (scene == BROWSER_ALL_POSES) return &self->all_poses;
  return self->owner->api->character_scene(self->character, self->part, scene);
}

static const md25_part_info *part_at(const browser *self, int part) {
  return self->owner->api->character_part(self->character, part);
}

const md25_scene *browser_scene(const browser *self) {
  return browser_scene_at(self, self->scene);
}

static int count_scenes(const browser *self) {
  int count = 0;
  while (browser_scene_at(self, count)) count++;
  return count;
}

bool browser_offers_part(const browser *self, int part) {
  const md25_part_info *info = part_at(self, part);
  return info && info->mesh && part_leader(self->owner->api, self->character, part) == part;
}

void browser_choose_scene(browser *self, int scene) {
  int last = count_scenes(self) - 1;
  self->scene = SDL_clamp(scene, BROWSER_ALL_POSES, last);
  self->position = 0;
  SDL_strlcpy(self->scene_name, browser_scene(self)->name, sizeof self->scene_name);
}

// A bare model lists each pose as a scene before the runs that were guessed from their names.
static int first_run(const browser *self) {
  for (int scene = 0; !part_at(self, self->part)->sidecar && browser_scene_at(self, scene);
       scene++) {
    if (browser_scene_at(self, scene)->count > 1) return scene;
  }
  return 0;
}

static void set_part(browser *self, int part) {
  const md25_part_info *info = part_at(self, part);
  self->part = part;
  SDL_strlcpy(self->part_name, info->name, sizeof self->part_name);
  self->all_poses = (md25_scene){
      .name = "(all poses)", .count = info->mesh->pose_count, .fps = 10, .loop = true, .rows = 1};
}

void browser_choose_part(browser *self, int part) {
  set_part(self, part);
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
  set_part(self, part);
  int scene = 0;
  while (browser_scene_at(self, scene) &&
         strcmp(browser_scene_at(self, scene)->name, self->scene_name) != 0) {
    scene++;
  }
  double position = self->position;
  browser_choose_scene(self, browser_scene_at(self, scene) ? scene : self->scene);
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

static bool moves_with(const browser *self, const md25_part *part, const md25_part *leader) {
  if (!leader || part_leader(self->owner->api, self->character, part->index) != self->part) {
    return false;
  }
  for (int i = 0; i < COUNT_OF(part->matrix); i++) {
    if (part->matrix[i] != leader->matrix[i]) return false;
  }
  return (int)self->position < part->mesh->pose_count;
}

// Rules can only play scenes, so for a bare pose the part's weights are replaced here. The plugin
// has attached the later parts to another pose, so they are dropped, except followers with the same
// matrix.
static void show_stored_pose(const browser *self, md25_pose *pose) {
  const md25_part *leader = NULL;
  int kept = 0;
  for (int i = 0; i < pose->part_count; i++) {
    md25_part *part = &pose->parts[kept];
    *part = pose->parts[i];
    if (part->index == self->part) leader = part;
    bool moves = moves_with(self, part, leader);
    if (moves) {
      part->weights[0] = (md25_weight){(int)self->position, 1};
      part->weight_count = 1;
      part->bones = NULL; // so that they come from the weights
    }
    kept += moves || !leader;
  }
  pose->part_count = kept;
}

void browser_update(browser *self, double seconds, md25_pose *pose) {
  const md25_api *api = self->owner->api;
  if (self->playing) play_on(self, seconds);
  bool by_pose = self->scene == BROWSER_ALL_POSES;
  inputs *held = &self->inputs;
  inputs_set_text(held, inputs_find(held, "part"), part_at(self, self->part)->name);
  inputs_set_number(held, inputs_find(held, "scene"), SDL_max(self->scene, 0));
  inputs_set_number(held, inputs_find(held, "position"), by_pose ? 0 : self->position);
  inputs_set_number(held, inputs_find(held, "aim"), self->aim);
  double now = (double)self->steps++ / 60; // nothing moves by this clock, but it must go on
  api->world_step(self->world, now);
  bool seen_by_others = part_at(self, self->part)->in_view[MD25_THIRD_PERSON];
  md25_view view = seen_by_others ? MD25_THIRD_PERSON : MD25_FIRST_PERSON;
  pose->size = sizeof *pose;
  api->actor_pose(self->world, held->actor, now, view, pose);
  if (by_pose) show_stored_pose(self, pose);
}
