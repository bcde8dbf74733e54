#include "session/recorded_session.h"

#include <stdlib.h>

static void on_input(void *user, const input *changed) {
  recorded_session *self = user;
  const session *run = &self->session;
  if (self->recorder) recording_add(self->recorder, run->local->ticks, changed);
  if (changed->type == MD25_EVENT) {
    history_mark(&self->history, changed->time, MARK_EVENT, changed->info->name);
  }
}

bool recorded_session_open(recorded_session *self, const host *owner, const simulation_setup *setup,
                           const net_setup *net) {
  session *run = &self->session;
  if (!session_open(run, owner, setup, net)) return false;
  run->inputs->observer = on_input;
  run->inputs->observer_user = self;
  // The plugin records which Lua line chose a scene only once an actor has been inspected.
  if (run->local) run->api->actor_inspect(run->local->world, run->local->actor, 0, 0);
  return true;
}

history recorded_session_close(recorded_session *self) {
  const md25_api *api = self->session.api;
  simulation *local = self->session.local;
  md25_character *character = local ? local->character : NULL;
  if (local) local->character = NULL;
  session_close(&self->session);
  history past = self->history;
  history_retire(&past, api, character);
  free(self);
  return past;
}

void recorded_session_discard(recorded_session *self) {
  history past = recorded_session_close(self);
  history_free(&past);
}

void recorded_session_capture(recorded_session *self) {
  for (session_cue cue; session_next_cue(&self->session, &cue);) {
    history_mark(&self->history, self->session.now, MARK_CUE, cue.name);
  }
  history_capture(&self->history, &self->session);
}
