#include "survey/plays.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_MOVEMENT 0.005F // of the character's size
#define LONGEST_DEATH 20.0    // seconds

typedef enum action_id { STANDS, RUNS, FIRES, DIES, ACTION_COUNT } action_id;

typedef struct action {
  const char *verb;
  situation cause;
  int quake2_first, quake2_last; // the poses that Quake 2 plays for it
  const char *words[12];         // of which a scene for it has one in its name
} action;

static const action actions[ACTION_COUNT] = {
    // What swims, flies or oozes may have no scene of its own for standing.
    {"stand", {.time = 0}, 0, 39, {"stand", "idle", "hover", "wait", "walk", "swim", "fly"}},
    {"run", {.runs = true}, 40, 45, {"run", "walk", "swim", "fly", "forward"}},
    {"fire",
     {.fires = true},
     46,
     53,
     {"att", "fire", "shoot", "shot", "melee", "swing", "smash", "magic", "bite", "leap", "jump"}},
    {"die", {.dies = true}, 178, 197, {"death", "deth", "die", "dead", "dying", "exp"}},
};

// No action is answered by a scene with one of these words, unless it has one of its own too.
static const char *const other_words[] = {"pain", "taunt", "wave", "duck", "crouch", NULL};

// Anywhere in the name, as Quake has "axrun" and "nailatt".
static bool has_word(const char *name, const char *const *words) {
  char *folded = SDL_strlwr(text_copy(name));
  while (*words && !strstr(folded, *words)) words++;
  free(folded);
  return *words != NULL;
}

// Only where a word begins, as "grunt_anim8" is no run.
static bool starts_word(const char *name, const char *const *words) {
  for (const char *at = name; *at; at++) {
    if (at > name && SDL_isalpha((unsigned char)at[-1])) continue;
    for (const char *const *word = words; *word; word++) {
      if (text_starts_with(at, *word)) return true;
    }
  }
  return false;
}

// A name that says nothing, such as "frame", suits any action.
static bool name_suits(const char *name, action_id id) {
  if (has_word(name, actions[id].words)) return true;
  for (int i = 0; i < ACTION_COUNT; i++) {
    if (starts_word(name, actions[i].words)) return false;
  }
  return !starts_word(name, other_words);
}

// The part that shows an action: the torso for a shot, if that plays scenes, or else the first.
static const md25_part *acting_part(const md25_pose *pose, action_id id) {
  for (int i = 0; id == FIRES && i < pose->part_count; i++) {
    if (strcmp(pose->parts[i].name, "torso") == 0 && pose->parts[i].scene) return &pose->parts[i];
  }
  return pose->part_count > 0 ? pose->parts : NULL;
}

static bool fail(outcome *result, const char *format, action_id id, const char *detail) {
  char *reason = text_format("told to %s, %s", actions[id].verb, format);
  outcome_fail(result, reason, "%s", detail);
  free(reason);
  return false;
}

// A set of bones that fires shows no scene of its own, so a skeleton's shot is judged by its pose.
static bool check_scene(performer *subject, character_kind kind, action_id id, outcome *result) {
  performer_act(subject, (situation){.time = 0.15});
  const md25_part *part = acting_part(subject->pose, id);
  const md25_scene *at_rest = part ? part->scene : NULL;
  situation cause = actions[id].cause;
  cause.time = 0.15;
  performer_act(subject, cause);
  part = acting_part(subject->pose, id);
  if (!part || !part->scene) return fail(result, "it shows nothing", id, "");

  const char *name = part->scene->name;
  bool unchanged = id != STANDS && part->scene == at_rest;
  if (unchanged && id == FIRES && part->mesh->bone_count > 0) return true;
  if (unchanged && !has_word(name, actions[id].words))
    return fail(result, "it plays on as it was", id, name);
  int pose = part->scene->first + part->scene->count / 2;
  bool suits = kind == QUAKE2_PLAYER
                   ? pose >= actions[id].quake2_first && pose <= actions[id].quake2_last
                   : name_suits(name, id);
  // A monster in a player's folder has its poses in an order of its own, which their names give.
  suits |= !part->scene->sidecar && has_word(name, actions[id].words);
  return suits || fail(result, "it plays another kind of scene", id, name);
}

// The farthest that an action takes a point from where it would be at rest, or was just before.
static float movement(performer *subject, action_id id) {
  situation cause = actions[id].cause;
  figure first = {0};
  float farthest = 0;
  for (int i = 0; i < 8; i++) {
    cause.time = 0.06 + 0.11 * i;
    figure_content content = id == DIES ? BODY : BODY_AND_GUN;
    figure resting = performer_figure(subject, (situation){.time = cause.time}, content);
    figure acting = performer_figure(subject, cause, content);
    farthest = fmaxf(farthest, figures_distance(&resting, &acting));
    if (i > 0 && id == RUNS) farthest = fmaxf(farthest, figures_distance(&first, &acting));
    figure_free(&resting);
    if (i == 0) {
      first = acting;
    } else {
      figure_free(&acting);
    }
  }
  figure_free(&first);
  return farthest;
}

static bool stays_dead(performer *subject, float least_movement) {
  figure corpse = performer_figure(subject, (situation){.dies = true, .time = LONGEST_DEATH}, BODY);
  figure later =
      performer_figure(subject, (situation){.dies = true, .time = LONGEST_DEATH + 0.37}, BODY);
  bool is_still = figures_distance(&corpse, &later) <= least_movement;
  const md25_part *part = acting_part(subject->pose, DIES);
  figure_free(&corpse);
  figure_free(&later);
  return is_still && (!part || !part->scene || name_suits(part->scene->name, DIES));
}

static void check_actions(performer *subject, character_kind kind, outcome *result) {
  figure standing = performer_figure(subject, (situation){0}, BODY);
  float least_movement = LEAST_MOVEMENT * figure_size(&standing);
  figure_free(&standing);
  for (action_id id = 0; id < ACTION_COUNT; id++) {
    if (!check_scene(subject, kind, id, result)) return;
    if (id != STANDS && movement(subject, id) <= least_movement)
      fail(result, "it does not move", id, "");
  }
  if (!stays_dead(subject, least_movement)) fail(result, "it does not lie still", DIES, "");
}

void judge_playing(performer *subject, character_kind kind, outcome *result) {
  if (performer_takes(subject, "forward")) {
    check_actions(subject, kind, result);
  } else {
    const md25_mesh *mesh = subject->api->character_part(subject->character, 0)->mesh;
    outcome_fail(result, "it takes no input: no stock rules suit its scenes", "%d poses",
                 mesh ? mesh->pose_count : 0);
  }
  outcome_finish(result);
}
