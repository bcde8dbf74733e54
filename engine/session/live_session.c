#include "session/live_session.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"
#include "session/rerun.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// After a longer stall the clock slips, so that a slow machine does not fall ever further behind.
static const double longest_frame = 0.25;

// ---- Messages ----------------------------------------------------------------------------------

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

// Rules that cannot be saved still run, and run again from further back, so that is only a warning.
// What a restored actor misses in new files, a reload would not mention either.
static void note_trouble_saving(const live_session *self, const md25_message *message) {
  if (self->replaying) return;
  report(MD25_WARNING, message->file, message->line, "%s. Until then, running again is slower",
         message->text);
}

static bool on_report(void *user, const md25_message *message) {
  static const mark_kind kinds[] = {
      [MD25_ERROR] = MARK_ERROR, [MD25_WARNING] = MARK_WARNING, [MD25_PRINT] = MARK_PRINT};
  live_session *self = user;
  if (self->saving && message->severity == MD25_ERROR) note_trouble_saving(self, message);
  if (self->saving && (self->replaying || message->severity == MD25_ERROR)) return false;
  // A drag loads the rules many times a second, and they have said all this before.
  if (self->trying && !self->replaying && message->severity != MD25_ERROR) return false;
  recorded_session *target = self->replaying ? self->replaying : self->current;
  mark_kind kind = kinds[message->severity];
  const char *file = path_file_name(message->file);
  char *text = message->line ? text_format("%s:%d: %s", file, message->line, message->text)
                             : text_format("%s: %s", file, message->text);
  history_mark(&target->history, fmax(target->session.now, 0), kind, text);
  if (kind == MARK_ERROR || (kind == MARK_WARNING && !self->trying)) {
    set_notice(self, kind, text);
    return true;
  }
  free(text);
  return !self->replaying; // or each save would print the history again
}

// ---- Opening and closing -----------------------------------------------------------------------

// Warns of what md25 check would find by reading the rules.
static void read_rules(const live_session *self) {
  const session *run = &self->current->session;
  if (run->local) run->api->rules_check(run->local->rules, false);
}

bool live_session_open(live_session *self, host *owner, const simulation_setup *setup,
                       const net_setup *net) {
  *self = (live_session){.net = *net, .current = allocate(1, sizeof(recorded_session)), .speed = 1};
  reloader_open(&self->files, owner, setup);
  report_listen(on_report, self);
  if (!net->remote) self->current->recorder = &self->recorded;
  if (!recorded_session_open(self->current, owner, setup, net)) return false;
  read_rules(self);
  return true;
}

void live_session_listen(live_session *self) {
  report_listen(on_report, self);
}

void live_session_close(live_session *self) {
  report_listen(NULL, NULL);
  recorded_session_discard(self->current);
  history_free(&self->ghost);
  recording_free(&self->recorded);
  checkpoints_free(&self->saves);
  tried_settings_free(&self->files.setup.tried);
  tried_settings_free(&self->wanted);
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
  recorded_session_capture(self->current);
  self->saving = true;
  if (self->current->session.local) checkpoints_take(&self->saves, &self->current->session);
  self->saving = false;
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

// ---- Files -------------------------------------------------------------------------------------

// What was there becomes the ghost, unless there is one and it is to be kept.
static bool run_again(live_session *self, bool keep_ghost) {
  simulation_setup setup = self->files.setup;
  setup.scenario = NULL;
  const simulated_link *link = self->current->session.simulated_link;
  if (link) {
    self->net.mode = link->mode;
    self->net.quality = link->quality;
  }
  recorded_session *fresh = self->replaying = allocate(1, sizeof *fresh);
  bool ran = recorded_session_open(fresh, self->files.owner, &setup, &self->net) &&
             rerun(fresh, self->current, &self->recorded, &self->saves, &self->saving);
  self->replaying = NULL;
  if (ran && !(keep_ghost && self->ghost.count > 0)) {
    history_free(&self->ghost);
    self->ghost = recorded_session_close(self->current);
  } else {
    recorded_session_discard(ran ? self->current : fresh);
  }
  if (ran) self->current = fresh;
  return ran;
}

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
  bool loaded = running ? reload_in_place(self) : run_again(self, false);
  reloader_end(&self->files, loaded);
  if (loaded) {
    const session *run = &self->current->session;
    tried_settings_prune(&self->files.setup.tried, run->api, run->local->rules);
    tried_settings_prune(&self->wanted, run->api, run->local->rules);
    read_rules(self);
    announce_reload(self, running ? "reloaded" : "ran again with",
                    report_count(MD25_WARNING) != warnings);
  }
  return loaded;
}

bool live_session_toggle_steady(live_session *self) {
  bool *steady = &self->files.setup.steady, had_ghost = self->ghost.count > 0;
  *steady = !*steady;
  bool loaded = live_session_is_live(self) ? reload_in_place(self) : run_again(self, true);
  if (!loaded) *steady = !*steady;
  if (!had_ghost) history_free(&self->ghost);
  return loaded;
}

double live_session_resumed_at(const live_session *self) {
  const session *run = &self->current->session;
  const checkpoint *start = checkpoints_start(&self->saves, run);
  if (start && self->paused && self->files.fault) return (double)start->ticks / run->hz;
  return self->ghost.count > 0 ? self->current->resumed_at : 0;
}

void live_session_announce(live_session *self, const char *text) {
  set_notice(self, MARK_RELOAD, text_copy(text));
}

const char *live_session_fault(const live_session *self) {
  const char *refused = reloader_fault(&self->files);
  if (refused) return refused;
  return session_failed(&self->current->session) ? self->failure : NULL;
}

// ---- Settings ----------------------------------------------------------------------------------

void live_session_want_setting(live_session *self, const md25_setting *setting, md25_value value) {
  tried_settings_set(&self->wanted, setting, value);
  self->has_wants = true;
}

void live_session_want_no_settings(live_session *self) {
  tried_settings_free(&self->wanted);
  self->has_wants = true;
}

void live_session_want_fresh_start(live_session *self) {
  live_session_set_paused(self, true);
  checkpoints_free(&self->saves);
  self->has_wants = true;
}

// The character is loaded again only if a save was refused, which these values may let through.
static bool load_with_tried(live_session *self) {
  if (!live_session_is_live(self)) return run_again(self, true);
  if (self->files.fault) return reload_in_place(self);
  return session_reload_rules(&self->current->session, &self->files.setup.tried);
}

bool live_session_try_settings(live_session *self) {
  tried_settings *tried = &self->files.setup.tried, before = *tried;
  *tried = self->wanted;
  self->has_wants = false;
  self->trying = true;
  bool loaded = load_with_tried(self);
  self->trying = false;
  tried_settings_free(loaded ? &before : tried);
  if (loaded) {
    reloader_end(&self->files, true);
    live_session_withdraw_error(self);
  } else {
    *tried = before;
  }
  self->wanted = tried_settings_copy(tried);
  return loaded;
}

// ---- The recording -----------------------------------------------------------------------------

// The caller frees the path, even after a failure.
static FILE *create_numbered(const char *folder, char **path) {
  char name[32] = "recording.txt";
  for (int number = 2;; number++) {
    *path = path_join(folder, name);
    FILE *stream = system_open_to_write(*path, true);
    if (stream || errno != EEXIST) return stream;
    free(*path);
    snprintf(name, sizeof name, "recording-%d.txt", number);
  }
}

static bool write_recording(const live_session *self, FILE *stream) {
  const session *run = &self->current->session;
  recording_write(&self->recorded, stream, run->hz, run->ticks);
  bool written = !ferror(stream);
  return fclose(stream) == 0 && written;
}

bool live_session_save(live_session *self) {
  const char *folder = self->recordings ? self->recordings : "";
  char *path = NULL;
  FILE *stream = create_numbered(folder, &path);
  bool created = stream != NULL, saved = created && write_recording(self, stream);
  if (saved) {
    set_notice(self, MARK_RELOAD,
               text_format("saved %s%s%s", path_file_name(path), *folder ? " in " : "",
                           path_file_name(folder)));
  } else {
    report(MD25_ERROR, path, 0, "cannot write it: %s", system_failure(errno));
    if (created) system_remove(path);
  }
  free(path);
  return saved;
}
