#include "session/rerun.h"

typedef struct replay {
  recorded_session *fresh;
  const recorded_session *old;
  const recording *recorded;
  recording added;   // the inputs that the scenario sets for the first time
  checkpoints saves; // of `fresh`
  bool *saving;
} replay;

// The recording already holds the scenario's changes, except those to inputs that only the new
// rules declare. This has the scenario play just those.
static void play_rest_of_scenario(const replay *self) {
  const simulation *old = self->old->session.local;
  simulation *local = self->fresh->session.local;
  playback_free(&local->playback);
  playback_init_quietly(&local->playback, &old->scenario, &local->inputs);
  playback_exclude(&local->playback, &self->recorded->names);
  playback_restart(&local->playback, old->playback.origin);
}

static void tick(replay *self) {
  const history *past = &self->old->history;
  session *run = &self->fresh->session;
  self->fresh->recorder = &self->added;
  run->position = history_at(past, session_next_time(run))->own.position;
  session_tick(run);
  self->fresh->recorder = NULL;
  if (run->now >= past->ticks[0].time) recorded_session_capture(self->fresh);
  *self->saving = true;
  checkpoints_take(&self->saves, run);
  *self->saving = false;
}

// At the end it also applies the inputs that were given for the next tick.
static bool play(replay *self) {
  session *run = &self->fresh->session;
  play_rest_of_scenario(self);
  for (int next = recording_find(self->recorded, run->ticks); !session_failed(run); tick(self)) {
    next = recording_play(self->recorded, next, run->ticks, run->inputs);
    if (run->ticks == self->old->session.ticks) return true;
  }
  return false;
}

static void take_over(session *fresh, session *old) {
  simulation *local = fresh->local;
  scenario_free(&local->scenario);
  local->scenario = old->local->scenario;
  old->local->scenario = (scenario){0};
  playback_rematch(&local->playback, &local->scenario, local->now);
  fresh->position = old->position;
}

// A save that does not suit the new character leaves the run to start from the beginning.
bool rerun(recorded_session *fresh, recorded_session *old, recording *recorded, checkpoints *saves,
           bool *saving) {
  const checkpoint *start = checkpoints_start(saves, &old->session);
  *saving = true;
  if (start) checkpoint_restore(start, &fresh->session);
  *saving = false;
  int64_t first_tick = fresh->session.ticks;
  fresh->resumed_at = session_next_time(&fresh->session);

  replay again = {.fresh = fresh, .old = old, .recorded = recorded, .saving = saving};
  bool ran = play(&again);
  if (ran) {
    recording_merge(recorded, &again.added);
    checkpoints_replace_after(saves, first_tick, &again.saves);
    fresh->recorder = recorded;
    take_over(&fresh->session, &old->session);
  }
  recording_free(&again.added);
  checkpoints_free(&again.saves);
  return ran;
}
