#include "session/history.h"

#include "base/memory.h"
#include "base/text.h"
#include "play/kept_parts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MARKS = 8000, LONGEST_STATE = 4096 };

static const double shortest_gap = 1.0 / 120 - TIME_ROUNDING; // between moments

// ---- Forgetting --------------------------------------------------------------------------------

// These drop the oldest.
static void drop_moments(history *self, int count) {
  if (count == 0) return;
  for (const moment *old = self->moments; old < self->moments + count; old++) {
    free(old->own.parts);
    free(old->received.parts);
    free(old->reports);
    free(old->inputs);
    free(old->state);
  }
  self->count -= count;
  memmove(self->moments, self->moments + count, (size_t)self->count * sizeof *self->moments);
}

static void drop_marks(history *self, int count) {
  if (count == 0) return;
  for (int i = 0; i < count; i++) free(self->marks[i].text);
  self->mark_count -= count;
  memmove(self->marks, self->marks + count, (size_t)self->mark_count * sizeof *self->marks);
}

static void drop_unused_characters(history *self) {
  while (self->retired_count > 0 &&
         (self->count == 0 || self->moments[0].character != self->retired[0])) {
    self->api->character_free(self->retired[0]);
    self->retired_count--;
    memmove(self->retired, self->retired + 1,
            (size_t)self->retired_count * sizeof(md25_character *));
  }
}

static void forget_before(history *self, double time) {
  int moments = 0, marks = 0;
  while (moments < self->count && self->moments[moments].time < time) moments++;
  while (marks < self->mark_count && self->marks[marks].time < time) marks++;
  drop_moments(self, moments);
  drop_marks(self, marks);
  drop_unused_characters(self);
}

void history_free(history *self) {
  forget_before(self, INFINITY);
  free(self->moments);
  free(self->marks);
  free(self->retired);
  name_set_clear(&self->names);
  *self = (history){0};
}

void history_retire(history *self, const md25_api *api, md25_character *character) {
  if (self->count == 0 || self->moments[self->count - 1].character != character) {
    api->character_free(character);
    return;
  }
  self->retired = grow_array(self->retired, self->retired_count, sizeof(md25_character *));
  self->retired[self->retired_count++] = character;
}

// ---- Remembering -------------------------------------------------------------------------------

static still keep_actor(const posed_actor *seen) {
  still kept = {.parts = keep_parts(&seen->pose), .count = seen->pose.part_count};
  memcpy(kept.position, seen->position, sizeof kept.position);
  return kept;
}

bool still_restore(const still *kept, posed_actor *restored) {
  if (!kept->parts) return false;
  restored->name = NULL;
  restored->pose.part_count = kept->count;
  memcpy(restored->pose.parts, kept->parts, (size_t)kept->count * sizeof *kept->parts);
  memcpy(restored->position, kept->position, sizeof kept->position);
  return true;
}

static void keep_actors(moment *taken, session *run) {
  still *shown = run->relay ? &taken->received : &taken->own;
  if (session_look(run, run->now) > 0) *shown = keep_actor(run->actors);
  if (!run->relay) return;
  posed_actor sent;
  session_look_at_sender(run, run->now, &sent);
  taken->own = keep_actor(&sent);
}

int part_leader(const md25_api *api, const md25_character *character, int part) {
  int leader = 0;
  while (api->character_scene(character, leader, 0) != api->character_scene(character, part, 0)) {
    leader++;
  }
  return leader;
}

static void keep_local_reports(history *self, moment *taken, const simulation *local) {
  for (int part = 0; part < taken->part_count; part++) {
    const md25_part_report *report =
        self->api->actor_inspect(local->world, local->actor, part, taken->time);
    md25_part_report *kept = &taken->reports[part];
    if (report) *kept = *report;
    for (md25_slot_report *slot = kept->slots; slot < kept->slots + MD25_SLOTS; slot++) {
      if (slot->file) slot->file = name_set_keep(&self->names, slot->file);
    }
  }
}

static void infer_reports(const history *self, moment *taken) {
  for (int part = 0; part < taken->part_count; part++) {
    int leader = part_leader(self->api, taken->character, part);
    taken->reports[part] = (md25_part_report){.leader = leader, .hidden = true};
  }
  for (int i = 0; i < taken->own.count; i++) {
    const md25_part *part = &taken->own.parts[i];
    md25_part_report *inferred = &taken->reports[part->index];
    inferred->hidden = false;
    for (int slot = 0; slot < MD25_SLOTS; slot++) {
      inferred->slots[slot] = (md25_slot_report){
          .frame = part->frames[slot],
          .scene = self->api->character_scene(taken->character, part->index, part->frames[slot]),
          .weight = part->slot_weights[slot],
          .rate = 1};
    }
  }
}

static void keep_inputs(history *self, moment *taken, const inputs *current) {
  taken->input_count = current->count;
  taken->inputs = allocate((size_t)current->count, sizeof *taken->inputs);
  for (int i = 0; i < current->count; i++) {
    const input *item = &current->items[i];
    taken->inputs[i] =
        (noted_input){name_set_keep(&self->names, item->info->name),
                      name_set_keep(&self->names, item->text), item->number, item->time};
  }
}

void history_capture(history *self, session *run) {
  self->api = run->api;
  if (self->count > 0 && run->now - self->moments[self->count - 1].time < shortest_gap) return;
  moment taken = {.time = run->now, .character = run->character};
  while (self->api->character_part(run->character, taken.part_count)) taken.part_count++;
  taken.reports = allocate((size_t)taken.part_count, sizeof *taken.reports);
  keep_actors(&taken, run);
  keep_inputs(self, &taken, run->inputs);

  char state[LONGEST_STATE] = "";
  if (run->local) {
    keep_local_reports(self, &taken, run->local);
    self->api->actor_state_text(run->local->world, run->local->actor, state, sizeof state);
  } else {
    infer_reports(self, &taken);
  }
  taken.state = text_copy(state);

  self->moments = grow_array(self->moments, self->count, sizeof taken);
  self->moments[self->count++] = taken;
  forget_before(self, run->now - HISTORY_SECONDS - TIME_ROUNDING);
}

void history_mark(history *self, double time, mark_kind kind, const char *text) {
  if (self->mark_count == MOST_MARKS) drop_marks(self, MOST_MARKS / 8);
  self->marks = grow_array(self->marks, self->mark_count, sizeof *self->marks);
  self->marks[self->mark_count++] = (mark){time, kind, text_copy(text)};
}

const moment *history_at(const history *self, double time) {
  if (self->count == 0) return NULL;
  int low = 0, high = self->count - 1;
  while (low < high) {
    int middle = (low + high + 1) / 2;
    if (self->moments[middle].time <= time) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return &self->moments[low];
}

bool moment_shows_scenes_of(const moment *when, int leader) {
  for (int i = 0; i < when->part_count; i++) {
    if (when->reports[i].leader == leader && !when->reports[i].hidden) return true;
  }
  return false;
}
