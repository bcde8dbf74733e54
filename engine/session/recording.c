#include "session/recording.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "play/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { THIN_AFTER = 1000000 }; // changes: over an hour of steering with both hands

void recording_free(recording *self) {
  free(self->changes);
  name_set_clear(&self->names);
  name_set_clear(&self->texts);
  *self = (recording){0};
}

// Drops the values in the older half that a later one there replaces.
static void thin(recording *self) {
  int half = self->count / 2, first_kept = half;
  name_set seen = {0};
  self->whole_from = self->changes[half].tick;
  for (int i = half - 1; i >= 0; i--) {
    recorded_change change = self->changes[i];
    bool needed = change.type == MD25_EVENT || name_set_add(&seen, change.name);
    if (needed) self->changes[--first_kept] = change;
  }
  name_set_clear(&seen);
  self->kept = self->count -= first_kept;
  memmove(self->changes, self->changes + first_kept, (size_t)self->count * sizeof *self->changes);
}

// Copies the change's strings.
static void append(recording *self, recorded_change change) {
  change.name = name_set_keep(&self->names, change.name);
  change.text = name_set_keep(&self->texts, change.text);
  // A tick sees only the last of the values that an input takes before it.
  for (int i = self->count - 1; i >= 0 && change.type != MD25_EVENT; i--) {
    recorded_change *earlier = &self->changes[i];
    if (earlier->tick != change.tick) break;
    if (earlier->name != change.name) continue;
    *earlier = change;
    return;
  }
  self->changes = grow_array(self->changes, self->count, sizeof change);
  self->changes[self->count++] = change;
}

void recording_add(recording *self, int64_t tick, const input *changed) {
  if (self->count - self->kept >= THIN_AFTER) thin(self);
  append(self, (recorded_change){tick, changed->info->name, changed->text, changed->type,
                                 changed->type == MD25_EVENT ? changed->time : changed->number});
}

void recording_merge(recording *self, const recording *other) {
  if (other->count == 0) return;
  recording merged = {.kept = self->kept, .whole_from = self->whole_from};
  for (int own = 0, added = 0; own < self->count || added < other->count;) {
    bool own_first = added == other->count ||
                     (own < self->count && self->changes[own].tick <= other->changes[added].tick);
    append(&merged, own_first ? self->changes[own++] : other->changes[added++]);
  }
  recording_free(self);
  *self = merged;
}

int recording_find(const recording *self, int64_t tick) {
  int low = 0, high = self->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (self->changes[middle].tick < tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

int recording_play(const recording *self, int next, int64_t tick, inputs *targets) {
  for (; next < self->count && self->changes[next].tick <= tick; next++) {
    const recorded_change *change = &self->changes[next];
    input *target = inputs_find(targets, change->name);
    // The plugin refuses a value of the wrong type.
    if (change->type == MD25_EVENT) {
      inputs_signal(targets, target, change->number);
    } else if (change->type == MD25_TEXT) {
      inputs_set_text(targets, target, change->text);
    } else {
      inputs_set_number(targets, target, change->number);
    }
  }
  return next;
}

// ---- As a scenario -----------------------------------------------------------------------------

static void write_number(FILE *stream, double value) {
  fputs(number_format_exactly(value).text, stream);
}

// A scenario has no escapes, so a word with both kinds of quote can only have been written bare.
static void write_word(FILE *stream, const char *word) {
  bool plain = *word && !strpbrk(word, " ,;=#/.\"'");
  const char *quote = !strchr(word, '"') ? "\"" : !strchr(word, '\'') ? "'" : "";
  fprintf(stream, "%s%s%s", plain ? "" : quote, word, plain ? "" : quote);
}

static void write_item(FILE *stream, const recorded_change *change) {
  fputc(' ', stream);
  write_word(stream, change->name);
  if (change->type != MD25_EVENT) fputc('=', stream);
  if (change->type == MD25_NUMBER) write_number(stream, change->number);
  if (change->type == MD25_FLAG) fputs(change->number != 0 ? "true" : "false", stream);
  if (change->type == MD25_TEXT) write_word(stream, change->text);
}

// Rules may give an input any name, even one with a line break.
static bool can_write(const recorded_change *change, name_set *left_out) {
  if (scenario_can_say(change->name, change->type == MD25_TEXT ? change->text : NULL)) return true;
  if (name_set_add(left_out, change->name)) {
    report(MD25_WARNING, NULL, 0,
           "a scenario cannot spell the input \"%s\" or its text, so that is left out; use plain "
           "words",
           change->name);
  }
  return false;
}

void recording_write(const recording *self, FILE *stream, double hz, int64_t ticks) {
  fprintf(stream, "# Recorded by md25 view. Replay it with --input and --hz %g.", hz);
  if (self->whole_from > 0) {
    fprintf(stream, "\n# It grew too long, so values before %g seconds are left out.",
            (double)self->whole_from / hz);
  }
  double line_time = -1;
  name_set left_out = {0};
  for (int i = 0; i < self->count && self->changes[i].tick < ticks; i++) {
    const recorded_change *change = &self->changes[i];
    if (!can_write(change, &left_out)) continue;
    double time = change->type == MD25_EVENT ? change->number : (double)change->tick / hz;
    if (time != line_time) {
      fputc('\n', stream);
      write_number(stream, line_time = time);
    }
    write_item(stream, change);
  }
  name_set_clear(&left_out);
  fputc('\n', stream);
  write_number(stream, (double)(ticks > 0 ? ticks - 1 : 0) / hz);
  fputs(" # the end\n", stream);
}
