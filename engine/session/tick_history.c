#include "session/tick_history.h"

#include "base/memory.h"
#include "base/text.h"
#include "play/pose_copy.h"
#include "play/scene_list.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MARKS = 8000, LONGEST_STATE = 4096 };

static const double shortest_gap = 1.0 / 120 - TIME_ROUNDING; // seconds between stored ticks

// ---- Freeing -----------------------------------------------------------------------------------

// These drop the oldest.
static void drop_ticks(history *self, int count) {
  if (count == 0) return;
  for (history_tick *old = self->ticks; old < self->ticks + count; old++) {
    free(old->own.parts);
    free(old->received.parts);
    free(old->reports);
    free(old->inputs);
    free(old->state);
    machine_list_free(&old->machines);
  }
  self->count -= count;
  memmove(self->ticks, self->ticks + count, (size_t)self->count * sizeof *self->ticks);
}

static void drop_marks(history *self, int count) {
  if (count == 0) return;
  for (int i = 0; i < count; i++) free(self->marks[i].text);
  self->mark_count -= count;
  memmove(self->marks, self->marks + count, (size_t)self->mark_count * sizeof *self->marks);
}

static void drop_unused_characters(history *self) {
  while (self->retired_count > 0 &&
         (self->count == 0 || self->ticks[0].character != self->retired[0])) {
    self->api->character_free(self->retired[0]);
    self->retired_count--;
    memmove(self->retired, self->retired + 1,
            (size_t)self->retired_count * sizeof(md25_character *));
  }
}

static void forget_before(history *self, double time) {
  int ticks = 0, marks = 0;
  while (ticks < self->count && self->ticks[ticks].time < time) ticks++;
  while (marks < self->mark_count && self->marks[marks].time < time) marks++;
  drop_ticks(self, ticks);
  drop_marks(self, marks);
  drop_unused_characters(self);
}

void history_free(history *self) {
  forget_before(self, INFINITY);
  free(self->ticks);
  free(self->marks);
  free(self->retired);
  name_set_clear(&self->names);
  *self = (history){0};
}

void history_retire(history *self, const md25_api *api, md25_character *character) {
  if (self->count == 0 || self->ticks[self->count - 1].character != character) {
    api->character_free(character);
    return;
  }
  self->retired = grow_array(self->retired, self->retired_count, sizeof(md25_character *));
  self->retired[self->retired_count++] = character;
}

// ---- Storing -----------------------------------------------------------------------------------

static stored_actor store_actor(const posed_actor *seen) {
  stored_actor stored = {.parts = pose_copy_parts(&seen->pose), .count = seen->pose.part_count};
  memcpy(stored.position, seen->position, sizeof stored.position);
  return stored;
}

bool stored_actor_restore(const stored_actor *stored, posed_actor *restored) {
  if (!stored->parts) return false;
  restored->name = NULL;
  restored->pose.part_count = stored->count;
  memcpy(restored->pose.parts, stored->parts, (size_t)stored->count * sizeof *stored->parts);
  memcpy(restored->position, stored->position, sizeof stored->position);
  return true;
}

static void store_actors(history_tick *tick, session *run) {
  stored_actor *shown = run->simulated_link ? &tick->received : &tick->own;
  if (session_pose_actors(run, run->now) > 0) *shown = store_actor(run->actors);
  if (!run->simulated_link) return;
  posed_actor sent;
  session_pose_sender(run, run->now, &sent);
  tick->own = store_actor(&sent);
}

static void store_local_reports(history *self, history_tick *tick, const simulation *local) {
  for (int part = 0; part < tick->part_count; part++) {
    const md25_part_report *report =
        self->api->actor_inspect(local->world, local->actor, part, tick->time);
    md25_part_report *stored = &tick->reports[part];
    if (report) *stored = *report;
    for (md25_slot_report *slot = stored->slots; slot < stored->slots + MD25_SLOTS; slot++) {
      if (slot->file) slot->file = name_set_keep(&self->names, slot->file);
    }
  }
}

// A server sends no reports, so they are made up from what the pose tells.
static void infer_reports(const history *self, history_tick *tick) {
  for (int part = 0; part < tick->part_count; part++) {
    int leader = part_leader(self->api, tick->character, part);
    tick->reports[part] = (md25_part_report){.leader = leader, .hidden = true};
  }
  for (int i = 0; i < tick->own.count; i++) {
    const md25_part *part = &tick->own.parts[i];
    md25_part_report *inferred = &tick->reports[part->index];
    inferred->hidden = false;
    for (int slot = 0; slot < MD25_SLOTS; slot++) {
      inferred->slots[slot] = (md25_slot_report){
          .frame = part->frames[slot],
          .scene = self->api->character_scene(tick->character, part->index, part->frames[slot]),
          .weight = part->slot_weights[slot],
          .rate = 1};
    }
  }
}

static void store_inputs(history *self, history_tick *tick, const inputs *current) {
  tick->input_count = current->count;
  tick->inputs = allocate((size_t)current->count, sizeof *tick->inputs);
  for (int i = 0; i < current->count; i++) {
    const input *item = &current->items[i];
    tick->inputs[i] =
        (stored_input){name_set_keep(&self->names, item->info->name),
                       name_set_keep(&self->names, item->text), item->number, item->time};
  }
}

void history_capture(history *self, session *run) {
  self->api = run->api;
  const history_tick *last = self->count > 0 ? &self->ticks[self->count - 1] : NULL;
  history_tick tick = {.time = run->now, .character = run->character};
  if (run->local)
    tick.machines = machine_list_capture(run->local, last ? &last->machines : &(machine_list){0});
  if (last && run->now - last->time < shortest_gap && !machine_list_is_eventful(&tick.machines)) {
    machine_list_free(&tick.machines);
    return;
  }
  while (self->api->character_part(run->character, tick.part_count)) tick.part_count++;
  tick.reports = allocate((size_t)tick.part_count, sizeof *tick.reports);
  store_actors(&tick, run);
  store_inputs(self, &tick, run->inputs);

  char state[LONGEST_STATE] = "";
  if (run->local) {
    store_local_reports(self, &tick, run->local);
    self->api->actor_state_text(run->local->world, run->local->actor, state, sizeof state);
  } else {
    infer_reports(self, &tick);
  }
  tick.state = text_copy(state);

  self->ticks = grow_array(self->ticks, self->count, sizeof tick);
  self->ticks[self->count++] = tick;
  forget_before(self, run->now - HISTORY_SECONDS - TIME_ROUNDING);
}

void history_mark(history *self, double time, mark_kind kind, const char *text) {
  if (self->mark_count == MOST_MARKS) drop_marks(self, MOST_MARKS / 8);
  self->marks = grow_array(self->marks, self->mark_count, sizeof *self->marks);
  self->marks[self->mark_count++] = (mark){time, kind, text_copy(text)};
}

const history_tick *history_at(const history *self, double time) {
  if (self->count == 0) return NULL;
  int low = 0, high = self->count - 1;
  while (low < high) {
    int middle = (low + high + 1) / 2;
    if (self->ticks[middle].time <= time) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return &self->ticks[low];
}

bool history_tick_shows(const history_tick *when, int leader) {
  for (int i = 0; i < when->part_count; i++) {
    if (when->reports[i].leader == leader && !when->reports[i].hidden) return true;
  }
  return false;
}
