#include "export/keyframes.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "play/pose_copy.h"
#include "play/scene_list.h"
#include "plugins/md25/src/base/text.h"
#include "write/names.h"

#include <stdlib.h>

enum { MOST_KEYS = 200000 };

static bool add_key(keyframes *self, const simulation *run, double time) {
  if (run->failed) return false;
  if (self->key_count == MOST_KEYS)
    return FAIL(NULL, 0, "that is over the limit of %d keys; export less, with %s", MOST_KEYS,
                self->animations[0].scene ? "--scene" : "--seconds or --hz");
  md25_pose pose;
  simulation_pose(run, run->now, &pose);
  self->keys = grow_array(self->keys, self->key_count, sizeof *self->keys);
  self->keys[self->key_count++] = (keyframe){(float)time, pose_copy_parts(&pose), pose.part_count};
  if (self->animation_count > 0) self->animations[self->animation_count - 1].count++;
  return true;
}

// A name that is taken gets a number, as in walk_2.
static void begin_animation(keyframes *self, const char *wanted, const md25_scene *scene) {
  char *stem = text_copy(wanted);
  text_sanitize(stem);
  char *name = text_copy(stem);
  for (int number = 2; !name_claim(&self->names, name); number++) {
    free(name);
    name = text_format("%s_%d", stem, number);
  }
  free(stem);
  self->animations = grow_array(self->animations, self->animation_count, sizeof(animation));
  self->animations[self->animation_count++] = (animation){name, scene, self->key_count, 0};
}

bool keyframes_of_scenario(keyframes *self, simulation *run, double seconds) {
  simulation_tick(run);
  if (!add_key(self, run, 0)) return false;
  begin_animation(self, "scenario", NULL);
  bool going = add_key(self, run, 0);
  while (going && (float)run->now < (float)seconds) {
    going = simulation_run_to(run, SDL_min(simulation_next_time(run), seconds)) &&
            add_key(self, run, run->now);
  }
  return going;
}

// ---- Scenes ------------------------------------------------------------------------------------

typedef struct scene_choice {
  const char *const *wanted;
  int count;
  name_set whole; // a whole-body scene is in several parts' lists, and is one animation
} scene_choice;

// A set of bones has its parent's scenes, which move it too, and then "inherit".
static bool is_bone_set(const simulation *run, int part) {
  const md25_scene *last = NULL, *next = NULL;
  for (int i = 0; (next = run->api->character_scene(run->character, part, i)); i++) last = next;
  return part > 0 && last && text_compare(last->name, "inherit") == 0 &&
         run->api->character_part(run->character, part)->mesh->bone_count > 0;
}

static bool is_exported(const simulation *run, int part) {
  return part_is_animated(run->api, run->character, part) && !is_bone_set(run, part) &&
         run->api->character_part(run->character, part)->in_view[run->view];
}

static bool check_scene_name(const simulation *run, const char *name) {
  suggestion nearest = {.wanted = name};
  for (int part = 0; run->api->character_part(run->character, part); part++) {
    if (!is_exported(run, part)) continue;
    const md25_scene *scene = NULL;
    for (int i = 0; (scene = run->api->character_scene(run->character, part, i)); i++) {
      if (text_compare(scene->name, name) == 0) return true;
      mdi_suggest(&nearest, scene->name);
    }
  }
  return FAIL(NULL, 0, "no part in this view has a scene \"%s\"; %s", name,
              nearest.best ? mdi_advise(&nearest).text : "leave out --scene");
}

// The rules show a hidden part to play its scene, and only a new actor hides it again.
static bool renew_actor(simulation *run) {
  run->api->actor_destroy(run->world, run->actor);
  run->actor = run->api->actor_create(run->world, run->rules, 1);
  inputs_free(&run->inputs);
  inputs_init(&run->inputs, run->api, run->world, run->rules, run->actor);
  return run->actor.generation != 0;
}

static bool add_scene(keyframes *self, simulation *run, scene_choice *choice, int part,
                      int number) {
  const md25_scene *scene = run->api->character_scene(run->character, part, number);
  bool wanted = choice->count == 0;
  for (int i = 0; i < choice->count; i++)
    wanted = wanted || text_compare(choice->wanted[i], scene->name) == 0;
  if (!wanted || (scene->whole && !name_claim(&choice->whole, scene->name))) return true;

  bool going = renew_actor(run);
  inputs *set = &run->inputs;
  inputs_set_text(set, inputs_find_typed(set, "part", MD25_TEXT),
                  run->api->character_part(run->character, part)->name);
  inputs_set_number(set, inputs_find_typed(set, "scene", MD25_NUMBER), number);
  begin_animation(self, scene->name, scene);
  for (int pose = 0; going && pose < scene->count + scene->loop; pose++) {
    inputs_set_number(set, inputs_find_typed(set, "position", MD25_NUMBER), pose);
    simulation_tick(run);
    going = add_key(self, run, pose / (scene->fps > 0 ? (double)scene->fps : 1));
  }
  return going;
}

static bool add_part(keyframes *self, simulation *run, scene_choice *choice, int part) {
  bool going = true;
  if (choice->count > 0) { // a name may be that of a lone pose, which the list leaves out
    for (int i = 0; going && run->api->character_scene(run->character, part, i); i++)
      going = add_scene(self, run, choice, part, i);
    return going;
  }
  int *numbers = scene_list_of_part(run->api, run->character, part);
  for (const int *number = numbers; going && *number >= 0; number++)
    going = add_scene(self, run, choice, part, *number);
  free(numbers);
  return going;
}

bool keyframes_of_scenes(keyframes *self, simulation *run, const char *const *wanted, int count) {
  for (int i = 0; i < count; i++) {
    if (!check_scene_name(run, wanted[i])) return false;
  }
  self->has_every_scene = count == 0;
  scene_choice choice = {wanted, count, .whole = {0}};
  simulation_tick(run);
  bool going = add_key(self, run, 0);
  for (int part = 0; going && run->api->character_part(run->character, part); part++) {
    if (is_exported(run, part)) going = add_part(self, run, &choice, part);
  }
  name_set_clear(&choice.whole);
  return going;
}

void keyframes_free(keyframes *self) {
  for (int i = 0; i < self->key_count; i++) free(self->keys[i].parts);
  for (int i = 0; i < self->animation_count; i++) free(self->animations[i].name);
  free(self->keys);
  free(self->animations);
  name_set_clear(&self->names);
}
