#include "figures.h"

#include "entities.h"
#include "inputs.h"
#include "server.h"
#include "sounds.h"
#include "watch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SOUNDS_A_TICK = 3 }; // for each figure, since they take room in every packet

typedef struct figure {
  md25_actor actor; // none if the entity is no figure
  last_seen last;
  char skin[Q2_PATH_SIZE];
  bool has_footsteps; // of its own, which have been heard
  int sounds;         // in this tick
} figure;

static figure figures[Q2_MAX_ENTITIES]; // by entity
static long long ticks;                 // md25's clock, which runs on across maps
static uint64_t actors_made;

static bool exists(const figure *it) {
  return it->actor.generation != 0;
}

static void destroy(figure *it) {
  if (exists(it)) md25_actor_destroy(running_mod_world(mod), it->actor);
  *it = (figure){0};
}

void figures_clear(void) {
  for (int number = 0; number < Q2_MAX_ENTITIES; number++) destroy(&figures[number]);
}

void figures_drop(int number) {
  destroy(&figures[number]);
}

void figures_forget(void) {
  memset(figures, 0, sizeof figures);
}

// ---- Following the game ------------------------------------------------------------------------

// Gibs have another model. Spectators, and everyone in an intermission, have none or are not sent.
static bool is_figure(const q2_entity *entity) {
  return entity->in_use && entity->state.models[0] == Q2_PLAYER_MODEL &&
         !(entity->server_flags & Q2_NOT_SENT) && (entity->player || inputs_is_dead(entity));
}

// The entity number of the player whom it looks like.
static int likeness(const q2_entity *entity) {
  return (entity->state.skin & 255) + 1;
}

// A player who respawns leaves a copy. That takes over the actor, so it lies just as the player
// did.
static void inherit(figure *corpse, const q2_entity *entity) {
  figure *fallen = &figures[likeness(entity)];
  if (!fallen->last.dead || inputs_is_dead(q2_entity_at(game, likeness(entity)))) return;
  *corpse = *fallen;
  *fallen = (figure){0};
}

static void follow(int number, double now) {
  figure *it = &figures[number];
  const q2_entity *entity = number < game->count ? q2_entity_at(game, number) : NULL;
  if (!entity || !is_figure(entity)) {
    destroy(it);
    return;
  }
  bool has_respawned = it->last.dead && !inputs_is_dead(entity);
  if (entity->player ? has_respawned : watch_was_unlinked(number)) destroy(it);
  if (!exists(it) && !entity->player) inherit(it, entity);
  if (!exists(it) || entity->player)
    snprintf(it->skin, sizeof it->skin, "%s", watch_skin(likeness(entity) - 1));
  md25_world *world = running_mod_world(mod);
  if (!exists(it)) it->actor = md25_actor_create(world, running_mod_rules(mod), ++actors_made);
  if (!exists(it)) return;
  md25_actor_set_user(world, it->actor, it);
  it->sounds = 0;
  inputs_set(it->actor, entity, &it->last, now);
}

// ---- Showing the mod ---------------------------------------------------------------------------

static void play_cues(const bool *is_dressed) {
  const md25_world *world = running_mod_world(mod);
  const md25_cue *cue = NULL;
  for (int i = 0; (cue = md25_world_cue(world, i)) != NULL; i++) {
    figure *it = md25_actor_user(world, cue->actor);
    if (!it || !is_dressed[it - figures] || it->sounds == MAX_SOUNDS_A_TICK) continue;
    bool heard = sounds_play(q2_entity_at(game, (int)(it - figures)), cue->name);
    if (strcmp(cue->name, "footstep") == 0) it->has_footsteps = heard;
    it->sounds += heard;
  }
}

static void show_mirror(int number, outfit shown) {
  const q2_entity *entity = q2_entity_at(game, number);
  float distance = engine.variable("md25_mirror", "0", 0)->value;
  if (!entity->player || !(distance > 0)) return;
  outfit_mirror(&shown, entity->player->view_angles[Q2_YAW], fminf(distance, 1000));
  entities_show(number, &shown);
}

static bool dress(int number, double time) {
  static md25_pose pose = {.size = sizeof pose};
  const figure *it = &figures[number];
  q2_state *state = &q2_entity_at(game, number)->state;
  outfit worn;
  if (!md25_actor_pose(running_mod_world(mod), it->actor, time, MD25_THIRD_PERSON, &pose) ||
      !outfit_from_pose(&worn, &pose, it->skin))
    return false;
  if (!running_mod_input(mod, "flag").id) outfit_add_games_own(&worn, state);
  show_mirror(number, worn);
  if (!entities_dress(number, &worn)) return false;
  if (it->has_footsteps && state->event == Q2_EVENT_FOOTSTEP) state->event = 0;
  return true;
}

void figures_tick(void) {
  double now = (double)++ticks / Q2_TICKS_A_SECOND;
  entities_begin_tick();
  if (!running_mod_world(mod)) return;

  // Corpses have the higher numbers, and must inherit before their players start anew.
  for (int number = Q2_MAX_ENTITIES - 1; number > 0; number--) follow(number, now);
  if (!running_mod_step(mod, now)) return;

  // A client takes a tick to blend to what it is sent, so it is sent the pose of a tick ahead.
  double ahead = (double)(ticks + 1) / Q2_TICKS_A_SECOND;
  bool is_dressed[Q2_MAX_ENTITIES] = {0};
  for (int number = 1; number < Q2_MAX_ENTITIES; number++)
    is_dressed[number] = exists(&figures[number]) && dress(number, ahead);
  play_cues(is_dressed);
}
