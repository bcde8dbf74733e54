#include "session/live_session.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// After a longer stall the clock slips, so that a slow machine does not fall ever further behind.
static const double longest_frame = 0.25;

// Seconds that a re-run goes back, so that it stays quick however long the window has been open.
static const double longest_rerun = 2 * HISTORY_SECONDS;

// ---- Recorded sessions -------------------------------------------------------------------------

static void set_notice(live_session *self, mark_kind kind, char *text) {
  free(self->latest_notice.text);
  self->latest_notice = (notice){kind, text, system_seconds()};
}

const notice *live_session_fresh_notice(const live_session *self) {
  const double seconds_shown = 8;
  const notice *latest = &self->latest_notice;
  return latest->text && system_seconds() - latest->at < seconds_shown ? latest : NULL;
}

void live_session_withdraw_error(live_session *self) {
  if (self->latest_notice.kind == MARK_ERROR) set_notice(self, MARK_RELOAD, NULL);
}

static bool on_report(void *user, const md25_message *message) {
  static const mark_kind kinds[] = {
      [MD25_ERROR] = MARK_ERROR, [MD25_WARNING] = MARK_WARNING, [MD25_PRINT] = MARK_PRINT};
  live_session *self = user;
  recorded_session *target = self->replaying ? self->replaying : self->current;
  mark_kind kind = kinds[message->severity];
  const char *file = path_file_name(message->file);
  char *text = message->line ? text_format("%s:%d: %s", file, message->line, message->text)
                             : text_format("%s: %s", file, message->text);
  history_mark(&target->history, fmax(target->session.now, 0), kind, text);
  if (kind != MARK_PRINT) {
    set_notice(self, kind, text);
    return true;
  }
  free(text);
  return !self->replaying; // or each save would print the last minute again
}

static void on_input(void *user, const input *changed) {
  recorded_session *self = user;
  const session *run = &self->session;
  if (self->recorder) recording_add(self->recorder, run->local->ticks, changed);
  if (changed->type == MD25_EVENT) {
    history_mark(&self->history, changed->time, MARK_EVENT, changed->info->name);
  }
}

static bool open_recorded(recorded_session *self, const host *owner, const simulation_setup *setup,
                          const net_setup *net) {
  session *run = &self->session;
  if (!session_open(run, owner, setup, net)) return false;
  run->inputs->observer = on_input;
  run->inputs->observer_user = self;
  // The plugin records which Lua line chose a scene only once an actor has been inspected.
  if (run->local) run->api->actor_inspect(run->local->world, run->local->actor, 0, 0);
  return true;
}

// Frees it, and returns its history, which takes over its character.
static history close_recorded(recorded_session *self) {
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

static void discard_recorded(recorded_session *self) {
  history past = close_recorded(self);
  history_free(&past);
}

static void record_tick(recorded_session *self) {
  for (session_cue cue; session_next_cue(&self->session, &cue);) {
    history_mark(&self->history, self->session.now, MARK_CUE, cue.name);
  }
  history_capture(&self->history, &self->session);
}

bool live_session_open(live_session *self, host *owner, const simulation_setup *setup,
                       const net_setup *net) {
  *self = (live_session){.net = *net, .current = allocate(1, sizeof(recorded_session)), .speed = 1};
  reloader_open(&self->files, owner, setup);
  report_listen(on_report, self);
  if (!net->remote) self->current->recorder = &self->recorded;
  return open_recorded(self->current, owner, setup, net);
}

void live_session_close(live_session *self) {
  report_listen(NULL, NULL);
  discard_recorded(self->current);
  history_free(&self->ghost);
  recording_free(&self->recorded);
  reloader_close(&self->files);
  free(self->latest_notice.text);
  free(self->failure);
}

// ---- Time --------------------------------------------------------------------------------------

// A server does not wait, so a client's clock follows real time even after a stall.
void live_session_advance(live_session *self, double seconds) {
  const client *joined = self->current->session.client;
  if (joined) {
    self->clock = client_clock(joined);
  } else if (!self->paused) {
    self->clock += fmin(seconds, longest_frame) * self->speed;
  }
}

bool live_session_tick_is_due(const live_session *self) {
  return session_next_time(&self->current->session) <= self->clock;
}

bool live_session_tick(live_session *self) {
  history_free(&self->ghost);
  int errors = report_count(MD25_ERROR);
  if (!session_tick(&self->current->session)) return false;
  if (report_count(MD25_ERROR) != errors) {
    free(self->failure);
    self->failure = text_copy(report_latest(MD25_ERROR));
    live_session_withdraw_error(self);
  }
  record_tick(self->current);
  return true;
}

bool live_session_at_present(const live_session *self) {
  return self->clock >= self->current->session.now;
}

bool live_session_is_live(const live_session *self) {
  return !self->paused && live_session_at_present(self);
}

const history_tick *live_session_shown_tick(const live_session *self) {
  return history_at(&self->current->history, self->clock);
}

void live_session_seek(live_session *self, double time) {
  const recorded_session *current = self->current;
  const history_tick *nearest = history_at(&current->history, time);
  if (!nearest || current->session.client) return;
  bool is_last = nearest == &current->history.ticks[current->history.count - 1];
  self->clock = is_last ? current->session.now : nearest->time;
  self->paused = true;
}

void live_session_set_paused(live_session *self, bool paused) {
  if (paused) {
    live_session_seek(self, self->clock);
  } else {
    self->paused = false;
  }
}

void live_session_step(live_session *self, int direction) {
  const history *past = &self->current->history;
  bool tick_pending = self->paused && live_session_tick_is_due(self);
  if (!tick_pending) live_session_seek(self, self->clock);
  if (!self->paused) return;
  if (direction > 0 && live_session_at_present(self)) {
    double hz = self->current->session.hz;
    self->clock = (round(self->clock * hz) + 1) / hz;
    return;
  }
  ptrdiff_t index = history_at(past, self->clock) - past->ticks + direction;
  live_session_seek(self, past->ticks[SDL_clamp(index, 0, past->count - 1)].time);
}

// ---- Running again -----------------------------------------------------------------------------

// The recording already holds the scenario's changes, except those to inputs that only the new
// rules declare. This has the scenario play just those.
static void play_rest_of_scenario(const live_session *self, simulation *local) {
  const simulation *old = self->current->session.local;
  playback_free(&local->playback);
  playback_init_quietly(&local->playback, &old->scenario, &local->inputs);
  playback_exclude(&local->playback, &self->recorded.names);
  playback_restart(&local->playback, old->playback.origin);
}

// `added` gains the inputs that the scenario sets for the first time.
static bool replay(live_session *self, recorded_session *rerun, recording *added) {
  const recorded_session *old = self->current;
  session *run = &rerun->session;
  int64_t end = old->session.ticks, start = end - (int64_t)ceil(longest_rerun * run->hz);
  run->ticks = run->local->ticks = SDL_max(start, 0);
  play_rest_of_scenario(self, run->local);
  for (int next = 0; !session_failed(run);) {
    rerun->recorder = NULL;
    next = recording_play(&self->recorded, next, run->ticks, run->inputs);
    if (run->ticks == end) return true; // having also applied the inputs for the next tick

    rerun->recorder = added;
    run->position = history_at(&old->history, session_next_time(run))->own.position;
    session_tick(run);
    if (run->now >= old->history.ticks[0].time) record_tick(rerun);
  }
  return false;
}

static void replace_current(live_session *self, recorded_session *rerun) {
  simulation *local = rerun->session.local, *old = self->current->session.local;
  scenario_free(&local->scenario);
  local->scenario = old->scenario;
  old->scenario = (scenario){0};
  playback_rematch(&local->playback, &local->scenario, local->now);
  rerun->session.position = self->current->session.position;
  rerun->recorder = &self->recorded;
  history_free(&self->ghost);
  self->ghost = close_recorded(self->current);
  self->current = rerun;
}

static bool run_again(live_session *self) {
  simulation_setup setup = self->files.setup;
  setup.scenario = NULL;
  const simulated_link *link = self->current->session.simulated_link;
  if (link) {
    self->net.mode = link->mode;
    self->net.quality = link->quality;
  }
  recorded_session *rerun = self->replaying = allocate(1, sizeof *rerun);
  recording added = {0};
  bool ran =
      open_recorded(rerun, self->files.owner, &setup, &self->net) && replay(self, rerun, &added);
  self->replaying = NULL;
  if (ran) {
    recording_merge(&self->recorded, &added);
    replace_current(self, rerun);
  } else {
    discard_recorded(rerun);
  }
  recording_free(&added);
  return ran;
}

// ---- Files -------------------------------------------------------------------------------------

static bool reload_in_place(live_session *self) {
  recorded_session *current = self->current;
  md25_character *old = session_reload(&current->session, &self->files);
  if (old) history_retire(&current->history, current->session.api, old);
  return old != NULL;
}

// If the reload gave a warning, that stays as the notice.
static void announce_reload(live_session *self, const char *what, bool warned) {
  recorded_session *current = self->current;
  char *text = text_format("%s %s", what, self->files.saved);
  history_mark(&current->history, fmax(current->session.now, 0), MARK_RELOAD, text);
  if (warned) {
    free(text);
  } else {
    set_notice(self, MARK_RELOAD, text);
  }
}

bool live_session_poll_files(live_session *self) {
  simulation *local = self->current->session.local;
  if (!local) return false;
  int warnings = report_count(MD25_WARNING);
  if (reloader_load_scenario(&self->files, &local->scenario, &local->inputs)) {
    playback_restart(&local->playback, simulation_next_time(local));
    playback_rematch(&local->playback, &local->scenario, local->now);
    announce_reload(self, "restarted", report_count(MD25_WARNING) != warnings);
  }
  return reloader_begin(&self->files);
}

bool live_session_reload(live_session *self) {
  int warnings = report_count(MD25_WARNING);
  bool running = live_session_is_live(self);
  bool loaded = running ? reload_in_place(self) : run_again(self);
  reloader_end(&self->files, loaded);
  if (loaded) {
    announce_reload(self, running ? "reloaded" : "ran again with",
                    report_count(MD25_WARNING) != warnings);
  }
  return loaded;
}

const char *live_session_fault(const live_session *self) {
  const char *refused = reloader_fault(&self->files);
  if (refused) return refused;
  return session_failed(&self->current->session) ? self->failure : NULL;
}

static FILE *create_numbered(char *name, size_t size) {
  snprintf(name, size, "recording.txt");
  for (int number = 2;; number++) {
    FILE *stream = fopen(name, "wx");
    if (stream || errno != EEXIST) return stream;
    snprintf(name, size, "recording-%d.txt", number);
  }
}

bool live_session_save(live_session *self) {
  const session *run = &self->current->session;
  char name[32];
  FILE *stream = create_numbered(name, sizeof name);
  if (!stream) return FAIL(name, 0, "cannot write it: %s", strerror(errno));
  recording_write(&self->recorded, stream, run->hz, run->ticks);
  bool written = !ferror(stream);
  if (fclose(stream) == 0 && written) {
    set_notice(self, MARK_RELOAD, text_format("saved %s", name));
    return true;
  }
  report(MD25_ERROR, name, 0, "cannot write it: %s", strerror(errno));
  remove(name);
  return false;
}
