#include "net/game.h"

#include "net/packet.h"

#include <math.h>

static const double bot_stagger = 0.75; // seconds between one bot's start and the next's
static const double script_rest = 1;    // seconds between the script's end and its start again

// It ends where it began, so that bots stay by their places.
static const char patrol[] = "0       forward=150\n"
                             "0..3    yaw=0..360\n"
                             "1       fire\n"
                             "1.25    fire\n"
                             "1.5     fire\n"
                             "3       forward=0 yaw=0 reload\n"
                             "4.5..5  pitch=0..-40\n"
                             "5       fire\n"
                             "5.25    fire\n"
                             "5.5     fire\n"
                             "6..6.5  pitch=-40..0\n"
                             "7       on_ground=false\n"
                             "7.5     on_ground=true\n"
                             "8       wave\n"
                             "9.5     crouched=true\n"
                             "10      fire\n"
                             "11      crouched=false\n";

// Seats lie on a sunflower's spiral, which keeps any number close together and evenly apart.
static void place(player *mover, int seat) {
  const double spacing = 56, golden_angle = 2.399963;
  double radius = spacing * sqrt(seat);
  mover->position[0] = radius * cos(golden_angle * seat);
  mover->position[1] = radius * sin(golden_angle * seat);
}

int game_join(game *self) {
  int seat = 0;
  while (seat < MOST_SEATS && self->seats[seat].taken) seat++;
  if (seat == MOST_SEATS) return -1;
  md25_actor actor = self->api->actor_create(self->world, self->rules, ++self->arrivals);
  if (!actor.generation) return -1;

  game_seat *joined = &self->seats[seat];
  joined->taken = true;
  inputs_init(&joined->inputs, self->api, self->world, self->rules, actor);
  player_init(&joined->mover, &joined->inputs);
  place(&joined->mover, seat);
  return seat;
}

void game_leave(game *self, int seat) {
  game_seat *left = &self->seats[seat];
  if (!left->taken) return;
  self->api->actor_destroy(self->world, left->inputs.actor);
  playback_free(&left->script);
  inputs_free(&left->inputs);
  *left = (game_seat){0};
}

static void start_script(game *self, int seat, double time) {
  double delay = fmod(bot_stagger * seat, self->script.end + script_rest);
  playback_restart(&self->seats[seat].script, time + delay);
}

// `checked` reports whatever in the script does not suit the rules.
static bool add_bot(game *self, bool checked) {
  int seat = game_join(self);
  if (seat < 0) return false;
  game_seat *bot = &self->seats[seat];
  bot->is_bot = true;
  if (!checked) {
    playback_init_quietly(&bot->script, &self->script, &bot->inputs);
  } else if (!playback_init(&bot->script, &self->script, &bot->inputs)) {
    return false;
  }
  start_script(self, seat, 0);
  return true;
}

bool game_open(game *self, const host *owner, const simulation_setup *setup, int bots) {
  *self = (game){.api = owner->api, .hz = setup->hz, .now = -1};
  bool scripted = setup->scenario
                      ? host_load_scenario(owner, setup->scenario, &self->script)
                      : scenario_parse(&self->script, "bots", patrol, sizeof patrol - 1);
  if (!scripted) return false;

  md25_character_options options = {.size = sizeof options, .no_skins = true};
  self->character = host_load_character(owner, setup->character, &options);
  if (self->character) self->world = self->api->world_create(&owner->callbacks);
  if (self->world) self->rules = host_load_rules(owner, self->world, self->character, setup->rules);
  bool opened = self->rules != NULL;
  for (int i = 0; opened && i < bots; i++) opened = add_bot(self, setup->scenario && i == 0);
  return opened;
}

void game_close(game *self) {
  for (int seat = 0; seat < MOST_SEATS; seat++) game_leave(self, seat);
  scenario_free(&self->script);
  self->api->world_destroy(self->world);
  self->api->character_free(self->character);
}

bool game_reload(game *self, const reloader *files) {
  int stand_in = game_join(self); // so that new rules get their trial tick in an empty game too
  md25_character *old = reloader_move_world(files, self->world, &self->character);
  if (stand_in >= 0) game_leave(self, stand_in);
  if (!old) return false;

  self->api->character_free(old);
  self->failed = false;
  for (game_seat *seat = self->seats; seat < self->seats + MOST_SEATS; seat++) {
    if (!seat->taken) continue;
    inputs_rebind(&seat->inputs, self->rules);
    player_rebind(&seat->mover, &seat->inputs);
    if (seat->is_bot) playback_rematch(&seat->script, &self->script, self->now);
  }
  return true;
}

bool game_reload_script(game *self, reloader *files) {
  game_seat *first = self->seats; // a bot's, if there is any
  if (!reloader_take_scenario(files, &self->script, first->is_bot ? &first->inputs : NULL)) {
    return false;
  }
  for (int seat = 0; seat < MOST_SEATS && self->seats[seat].is_bot; seat++) {
    start_script(self, seat, game_next_time(self));
    playback_rematch(&self->seats[seat].script, &self->script, self->now);
  }
  return true;
}

double game_next_time(const game *self) {
  return (double)self->ticks / self->hz;
}

static void play_script(const game *self, playback *script) {
  playback_advance(script, self->now);
  double again = script->origin + self->script.end + script_rest;
  if (self->now < again) return;
  playback_restart(script, again);
  playback_advance(script, self->now);
}

// Speeds come from clients, so they may be anything.
static void move(player *mover, double seconds) {
  player_move(mover, seconds);
  for (int axis = 0; axis < 3; axis++) {
    mover->position[axis] = fmax(-PACKET_FARTHEST, fmin(mover->position[axis], PACKET_FARTHEST));
  }
}

void game_tick(game *self) {
  self->now = game_next_time(self);
  self->ticks++;
  for (game_seat *seat = self->seats; seat < self->seats + MOST_SEATS; seat++) {
    if (seat->taken) move(&seat->mover, 1 / self->hz);
    if (seat->is_bot) play_script(self, &seat->script);
  }
  if (!self->api->world_step(self->world, self->now)) self->failed = true;
}

bool game_snapshot(game *self, int seat, md25_wire_mode mode, md25_view view, double baseline,
                   uint8_t *buffer, int capacity, snapshot *taken) {
  const game_seat *shown = &self->seats[seat];
  *taken = (snapshot){.time = self->now, .baseline = baseline, .record = buffer};
  for (int axis = 0; axis < 3; axis++) taken->position[axis] = shown->mover.position[axis];
  taken->size = self->api->actor_encode(self->world, shown->inputs.actor, mode, view, baseline,
                                        buffer, capacity);
  return taken->size >= 0;
}
