#include "session/session.h"

#include "base/memory.h"
#include "base/report.h"

#include <math.h>
#include <stdlib.h>

static const double *own_position(const session *self) {
  static const double origin[3];
  return self->position ? self->position : origin;
}

static bool open_remote(session *self, const host *owner, const simulation_setup *setup,
                        const net_setup *net) {
  self->client = allocate(1, sizeof *self->client);
  if (!client_open(self->client, owner, setup, net)) return false;
  self->character = self->client->character;
  self->inputs = &self->client->inputs;
  self->scenario = &self->client->scenario;
  return true;
}

static bool open_local(session *self, const host *owner, const simulation_setup *setup,
                       const net_setup *net) {
  self->local = allocate(1, sizeof *self->local);
  if (!simulation_open(self->local, owner, setup)) return false;
  self->character = self->local->character;
  self->inputs = &self->local->inputs;
  self->scenario = &self->local->scenario;
  if (!net->simulated) return true;
  self->simulated_link = allocate(1, sizeof *self->simulated_link);
  return simulated_link_open(self->simulated_link, self->local, net);
}

static bool has_first_person(const session *self) {
  const md25_part_info *part;
  for (int i = 0; (part = self->api->character_part(self->character, i)); i++) {
    if (part->in_view[MD25_FIRST_PERSON]) return true;
  }
  return false;
}

bool session_open(session *self, const host *owner, const simulation_setup *setup,
                  const net_setup *net) {
  *self = (session){.api = owner->api, .view = setup->view, .hz = setup->hz, .now = -1};
  self->actors = allocate(net->remote ? MOST_SLOTS : 1, sizeof *self->actors);
  if (!(net->remote ? open_remote : open_local)(self, owner, setup, net)) return false;
  if (self->view == MD25_FIRST_PERSON && !has_first_person(self)) {
    report(MD25_WARNING, setup->character, 0,
           "it has no first-person parts, so nothing will show; give some view = \"first\" in "
           "character.lua");
  }
  return true;
}

void session_close(session *self) {
  if (self->client) client_close(self->client);
  if (self->simulated_link) simulated_link_close(self->simulated_link);
  if (self->local) simulation_close(self->local);
  free(self->client);
  free(self->simulated_link);
  free(self->local);
  free(self->actors);
}

static void follow_reload(session *self) {
  simulation *local = self->local;
  self->character = local->character;
  local->failed = false;
  inputs_rebind(&local->inputs, local->rules);
  playback_rematch(&local->playback, &local->scenario, local->now);
}

bool session_reload_rules(session *self, const tried_settings *tried) {
  simulation *local = self->local;
  self->api->world_override(local->world, tried->items, tried->count);
  if (!self->api->world_reload(local->world, local->character, local->character)) return false;
  follow_reload(self);
  return true;
}

md25_character *session_reload(session *self, const reloader *files) {
  simulation *local = self->local;
  md25_character *old = reloader_reload_world(files, local->world, &local->character);
  if (!old) return NULL;
  follow_reload(self);
  if (self->simulated_link)
    simulated_link_set_mode(self->simulated_link, self->simulated_link->mode);
  return old;
}

void session_set_view(session *self, md25_view view) {
  if (view == self->view) return;
  self->view = view;
  if (self->local) self->local->view = view;
  if (self->simulated_link)
    simulated_link_set_mode(self->simulated_link, self->simulated_link->mode);
}

double session_next_time(const session *self) {
  return (double)self->ticks / self->hz;
}

static bool tick_remote(client *remote, double now) {
  while (client_listen(remote, now - client_clock(remote))) {
    if (client_clock(remote) < now) continue;
    client_tick(remote, now);
    return true;
  }
  return false;
}

static void note_position(session *self) {
  for (int axis = 0; axis < 3; axis++) {
    double last = own_position(self)[axis];
    self->tick_positions[0][axis] = self->ticks > 1 ? self->tick_positions[1][axis] : last;
    self->tick_positions[1][axis] = last;
  }
}

bool session_tick(session *self) {
  self->now = session_next_time(self);
  self->ticks++;
  self->cues_read = 0;
  if (self->client) return tick_remote(self->client, self->now);
  simulation_tick(self->local);
  note_position(self);
  if (self->simulated_link) simulated_link_tick(self->simulated_link, own_position(self));
  return true;
}

bool session_failed(const session *self) {
  return self->local && self->local->failed;
}

// A receiver interpolates between ticks, but local rules get an extra step exactly at `time`.
bool session_run_to(session *self, double time) {
  if (!simulation_can_reach(self->hz, time)) return false;
  while (!session_failed(self) && session_next_time(self) <= time) {
    if (!session_tick(self)) return false;
  }
  if (self->local && !self->simulated_link) return simulation_run_to(self->local, time);
  return !session_failed(self);
}

double session_drawn_time(const session *self, double clock) {
  return fmax(clock - 1 / self->hz, 0);
}

static int pose_server_actors(session *self, double time) {
  client *remote = self->client;
  double shown = client_shown_time(remote, time);
  int count = 0;
  for (int i = 0; i < MOST_SLOTS; i++) {
    posed_actor *seen = &self->actors[count];
    seen->slot = (remote->own_slot + i) % MOST_SLOTS;
    const client_slot *slot = &remote->slots[seen->slot];
    seen->name = slot->name;
    count += replica_pose(&slot->actor, shown, i == 0 ? self->view : MD25_THIRD_PERSON, &seen->pose,
                          seen->position);
    if (count == 0) break; // the others are placed relative to the user's own
  }
  return count;
}

void session_pose_sender(const session *self, double time, posed_actor *sent) {
  sent->slot = 0;
  sent->name = NULL;
  simulation_pose(self->local, time, &sent->pose);
  double ticks_ago = fmin((self->now - time) * self->hz, 1);
  for (int axis = 0; axis < 3; axis++) {
    double before = self->tick_positions[0][axis], last = self->tick_positions[1][axis];
    sent->position[axis] =
        ticks_ago > 0 ? last + (before - last) * ticks_ago : own_position(self)[axis];
  }
}

int session_pose_actors(session *self, double time) {
  if (self->client) return pose_server_actors(self, time);
  posed_actor *own = self->actors;
  if (self->simulated_link) {
    simulated_link_deliver(self->simulated_link, time);
    double shown = simulated_link_shown_time(self->simulated_link, time);
    return replica_pose(&self->simulated_link->receiver, shown, self->view, &own->pose,
                        own->position);
  }
  session_pose_sender(self, time, own);
  return 1;
}

// A cue is dated when the receiver shows its time or, if its record came too late for that, now.
static bool next_replica_cue(const session *self, replica *actor, double shown, session_cue *cue) {
  md25_cue taken;
  if (!replica_cue(actor, shown, &taken)) return false;
  double age = shown - taken.time;
  bool late = age > 1 / self->hz + TIME_ROUNDING;
  *cue = (session_cue){late ? self->now : self->now - age, taken.name, taken.part, NULL};
  return true;
}

static bool next_server_cue(session *self, session_cue *cue) {
  double shown = client_shown_time(self->client, self->now);
  for (client_slot *slot = self->client->slots; slot < self->client->slots + MOST_SLOTS; slot++) {
    // Before a first snapshot there is no shown time, and asking would let in cues from before
    // joining.
    if (replica_latest(&slot->actor) < 0 || !next_replica_cue(self, &slot->actor, shown, cue))
      continue;
    cue->actor = slot->name;
    return true;
  }
  return false;
}

bool session_next_cue(session *self, session_cue *cue) {
  if (self->client) return next_server_cue(self, cue);
  if (self->simulated_link) {
    return next_replica_cue(self, &self->simulated_link->receiver,
                            simulated_link_shown_time(self->simulated_link, self->now), cue);
  }
  const md25_cue *raised = self->api->world_cue(self->local->world, self->cues_read);
  if (!raised) return false;
  self->cues_read++;
  *cue = (session_cue){raised->time, raised->name, raised->part, NULL};
  return true;
}
