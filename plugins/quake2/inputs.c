#include "inputs.h"

#include "numbers.h"
#include "server.h"
#include "table.h"
#include "watch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Where the deaths start among the 198 frames of the game's own player.
enum { CROUCHED_DEATH = 173, FIRST_DEATH = 178, SECOND_DEATH = 184, THIRD_DEATH = 190 };

enum { LIQUIDS = 8 | 16 | 32 }; // contents: lava, slime and water

static const double radians_a_degree = 3.14159265358979323846 / 180;
static const double long_ago = 60; // seconds, by which any fall is over

static void set_number(md25_actor actor, const char *name, double value) {
  md25_actor_set_number(running_mod_world(mod), actor, running_mod_input(mod, name), value);
}

static void signal_event(md25_actor actor, const char *name, double time) {
  md25_actor_signal(running_mod_world(mod), actor, running_mod_input(mod, name), time);
}

// ---- Weapons -----------------------------------------------------------------------------------

// The game lists the weapons that others see as models named like "#w_railgun.md2", and the second
// byte of a player's skin counts among those, from 1.
static const char *listed_weapon(const q2_entity *entity, char name[Q2_PATH_SIZE]) {
  int place = entity->state.skin >> 8 & 255;
  for (int number = 1; number < Q2_PLAYER_MODEL; number++) {
    const char *path = numbers_path(MODEL_NUMBERS, number);
    if (*path == '#' && --place == 0 && sscanf(path, "#%*[^_]_%63[^.]", name) == 1) return name;
  }
  return "rifle";
}

static void set_weapon(md25_actor actor, const q2_entity *entity, last_seen *last, double now) {
  const q2_player *player = entity->player;
  const table_row *row = table_find("weapon", numbers_path(MODEL_NUMBERS, player->weapon_model));
  char buffer[Q2_PATH_SIZE];
  const char *name = row ? row->values[0] : listed_weapon(entity, buffer);
  md25_actor_set_text(running_mod_world(mod), actor, running_mod_input(mod, "weapon"),
                      player->weapon_model ? name : "none");

  if (watch_has_fired(q2_entity_number(game, entity))) signal_event(actor, "fire", now);
  if (row && player->weapon_frame == table_number(row, 2) &&
      player->weapon_frame != last->weapon_frame)
    signal_event(actor, row->values[1], now);
  last->weapon_frame = player->weapon_frame;
}

// ---- The body ----------------------------------------------------------------------------------

static void set_motion(md25_actor actor, const q2_entity *entity) {
  const q2_player *player = entity->player;
  double yaw = player->view_angles[Q2_YAW] * radians_a_degree;
  double x = player->velocity[0] / 8.0, y = player->velocity[1] / 8.0;
  bool on_ground = player->move_flags & Q2_ON_GROUND;
  set_number(actor, "yaw", player->view_angles[Q2_YAW]);
  set_number(actor, "pitch", remainder(player->view_angles[Q2_PITCH], 360));
  set_number(actor, "forward", x * cos(yaw) + y * sin(yaw));
  set_number(actor, "left", y * cos(yaw) - x * sin(yaw));
  set_number(actor, "on_ground", on_ground);
  set_number(actor, "crouched", player->move_flags & Q2_DUCKED ? 1 : 0);
  set_number(actor, "swimming", !on_ground && engine.contents(entity->state.origin) & LIQUIDS);
}

// A gesture starts with a jump to its frame. The game also reaches those by playing through them.
static void signal_gestures(md25_actor actor, int frame, last_seen *last, double now) {
  bool jumped = last->alive && abs(frame - last->frame) > 1;
  for (const table_row *row = NULL; jumped && (row = table_next("gesture", row)) != NULL;) {
    if (table_number(row, 0) == frame) signal_event(actor, row->key, now);
  }
  last->frame = frame;
}

static void set_living(md25_actor actor, const q2_entity *entity, last_seen *last, double now) {
  set_motion(actor, entity);
  set_weapon(actor, entity, last, now);
  signal_gestures(actor, entity->state.frame, last, now);
  if (entity->player->stats[Q2_STAT_DAMAGE_FLASH]) {
    last->flinched_left = !last->flinched_left;
    signal_event(actor, last->flinched_left ? "pain_left" : "pain_right", now);
  }
  last->alive = true;
}

// Rules choose a death by the count of `die`, and an actor dies only once. So it is signalled once,
// twice or three times, for the death that the game has chosen.
static void die(md25_actor actor, const q2_state *state, last_seen *last, double now) {
  int count = 1 + (state->frame >= SECOND_DEATH) + (state->frame >= THIRD_DEATH);
  while (count-- > 0) signal_event(actor, "die", last->alive ? now : now - long_ago);
  set_number(actor, "dead", true);
  set_number(actor, "crouched", state->frame >= CROUCHED_DEATH && state->frame < FIRST_DEATH);
  set_number(actor, "forward", 0);
  set_number(actor, "left", 0);
  if (!last->alive) set_number(actor, "yaw", state->angles[Q2_YAW]);
  *last = (last_seen){.dead = true};
}

bool inputs_is_dead(const q2_entity *entity) {
  return entity->server_flags & Q2_DEAD;
}

void inputs_set(md25_actor actor, const q2_entity *entity, last_seen *last, double now) {
  if (!inputs_is_dead(entity))
    set_living(actor, entity, last, now);
  else if (!last->dead)
    die(actor, &entity->state, last, now);

  if (entity->player) set_number(actor, "health", entity->player->stats[Q2_STAT_HEALTH]);
  for (const table_row *row = NULL; (row = table_next("effect", row)) != NULL;) {
    long long bits = table_number(row, 0);
    set_number(actor, row->key, bits > 0 && entity->state.effects & bits);
  }
}
