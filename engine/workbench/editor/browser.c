#include "workbench/editor/browser.h"

#include "base/memory.h"
#include "play/scene_list.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

static const char holding_rules[] = "scripts/anim/browse.lua";

void browser_init(browser *self, const host *owner) {
  *self = (browser){.owner = owner, .playing = true, .looping = true};
}

static const md25_scene *loaded_scene(const browser *self, int scene) {
  return self->owner->api->character_scene(self->character, self->part, scene);
}

const md25_scene *browser_scene_at(const browser *self, int scene) {
  if (scene == BROWSER_ALL_POSES) return &self->all_poses;
  if (!self->document) return loaded_scene(self, scene);
  const written_scene *written = scene_document_scene(self->document, scene);
  return written ? &written->info : NULL;
}

static const md25_part_info *part_at(const browser *self, int part) {
  return self->owner->api->character_part(self->character, part);
}

const md25_scene *browser_scene(const browser *self) {
  return browser_scene_at(self, self->scene);
}

int browser_scene_count(const browser *self) {
  int count = 0;
  while (browser_scene_at(self, count)) count++;
  return count;
}

bool browser_offers_part(const browser *self, int part) {
  const md25_part_info *info = part_at(self, part);
  return info && info->mesh && part_leader(self->owner->api, self->character, part) == part;
}

void browser_choose_scene(browser *self, int scene) {
  int last = browser_scene_count(self) - 1;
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
  self->document = NULL;
  set_part(self, part);
  browser_choose_scene(self, first_run(self));
}

// A scene whose name has gone was most likely renamed, so it is known by its number.
static void find_scene_again(browser *self) {
  int scene = self->scene;
  for (int i = browser_scene_count(self) - 1; i >= 0; i--) {
    if (strcmp(browser_scene_at(self, i)->name, self->scene_name) != 0) continue;
    scene = i;
    if (i == self->scene) break;
  }
  double position = self->position;
  browser_choose_scene(self, scene);
  self->position = fmin(position, browser_scene(self)->count - 1);
}

void browser_use_document(browser *self, scene_document *document) {
  self->document = document;
  find_scene_again(self);
}

static void find_choice_again(browser *self) {
  int part = 0;
  while (part_at(self, part) && strcmp(part_at(self, part)->name, self->part_name) != 0) part++;
  if (!browser_offers_part(self, part)) {
    browser_choose_part(self, 0);
    return;
  }
  set_part(self, part);
  if (!self->document) find_scene_again(self);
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

// ---- Posing ------------------------------------------------------------------------------------

// Rules can only play what is loaded. A scene that is not, such as one that is being dragged, has
// a stand-in: a loaded scene with the same pose, which carries the other parts. The part's own
// weights are then replaced.
typedef struct stand_in {
  int scene; // -1 if no loaded scene has the pose
  double position;
  bool is_exact;
} stand_in;

static bool plays_alike(const md25_scene *a, const md25_scene *b) {
  return a->first == b->first && a->count == b->count && a->rows == b->rows && a->loop == b->loop &&
         a->reversed == b->reversed && a->lead_in == b->lead_in && a->whole == b->whole;
}

// Scenes that play alike may differ in their bones or their offset, so the name decides.
static stand_in find_stand_in(const browser *self) {
  const md25_scene *wanted = browser_scene(self), *scene = NULL;
  int pose = browser_pose_at(self, (int)self->position);
  double onward = (wanted->reversed ? -1 : 1) * fmod(self->position, 1);
  stand_in found = {.scene = -1};
  for (int i = 0; (scene = loaded_scene(self, i)); i++) {
    if (self->scene != BROWSER_ALL_POSES && plays_alike(scene, wanted)) {
      found = (stand_in){i, self->position, true};
      if (strcmp(scene->name, wanted->name) == 0) break;
    } else if (found.scene < 0 && pose >= scene->first && pose < scene->first + scene->count) {
      double into = pose - scene->first + (self->scene == BROWSER_ALL_POSES ? 0 : onward);
      into = fmax(0, fmin(into, scene->count - 1));
      found = (stand_in){i, scene->reversed ? scene->count - 1 - into : into, false};
    }
  }
  return found;
}

static void add_weight(md25_part *part, int pose, double weight) {
  if (weight <= 0) return;
  pose = SDL_clamp(pose, 0, part->mesh->pose_count - 1);
  part->weights[part->weight_count++] = (md25_weight){pose, (float)weight};
}

static void blend_poses(const browser *self, md25_part *part) {
  const md25_scene *scene = browser_scene(self);
  int now = (int)self->position, next = now + 1;
  if (next == scene->count) next = scene->loop ? scene->lead_in : now;
  double onward = self->scene == BROWSER_ALL_POSES || next == now ? 0 : self->position - now;
  double row = self->aim / BROWSER_STEEPEST * (scene->rows - 1) / 2;
  part->weight_count = 0;
  part->bones = NULL; // so that they come from the weights
  for (int near = (int)floor(row); near <= (int)ceil(row); near++) {
    double share = 1 - fabs(row - near);
    add_weight(part, browser_pose_at(self, now) + near * scene->count, share * (1 - onward));
    add_weight(part, browser_pose_at(self, next) + near * scene->count, share * onward);
  }
}

static bool moves_with(const browser *self, const md25_part *part, const md25_part *leader) {
  if (!leader || part_leader(self->owner->api, self->character, part->index) != self->part) {
    return false;
  }
  for (int i = 0; i < COUNT_OF(part->matrix); i++) {
    if (part->matrix[i] != leader->matrix[i]) return false;
  }
  return true;
}

// With no stand-in, the plugin has attached the later parts to another pose. So they are dropped,
// except followers with the same matrix.
static void replace_weights(const browser *self, md25_pose *pose, bool has_stand_in) {
  const md25_part *leader = NULL;
  int kept = 0;
  for (int i = 0; i < pose->part_count; i++) {
    md25_part *part = &pose->parts[kept];
    *part = pose->parts[i];
    if (part->index == self->part) leader = part;
    bool moves = moves_with(self, part, leader);
    if (moves) blend_poses(self, part);
    kept += moves || !leader || has_stand_in;
  }
  pose->part_count = kept;
}

void browser_update(browser *self, double seconds, md25_pose *pose) {
  const md25_api *api = self->owner->api;
  if (self->playing) play_on(self, seconds);
  stand_in played = find_stand_in(self);
  inputs *held = &self->inputs;
  inputs_set_text(held, inputs_find(held, "part"), part_at(self, self->part)->name);
  inputs_set_number(held, inputs_find(held, "scene"), SDL_max(played.scene, 0));
  inputs_set_number(held, inputs_find(held, "position"), played.position);
  inputs_set_number(held, inputs_find(held, "aim"), self->aim);
  double now = (double)self->steps++ / 60; // nothing moves by this clock, but it must go on
  api->world_step(self->world, now);
  bool seen_by_others = part_at(self, self->part)->in_view[MD25_THIRD_PERSON];
  md25_view view = seen_by_others ? MD25_THIRD_PERSON : MD25_FIRST_PERSON;
  pose->size = sizeof *pose;
  api->actor_pose(self->world, held->actor, now, view, pose);
  if (!played.is_exact) replace_weights(self, pose, played.scene >= 0);
}
