#include "session/checkpoints.h"

#include "base/memory.h"
#include "base/text.h"
#include "session/tick_history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double interval = 10; // seconds between saves

// Seconds that a run again starts before the history does, at least. Fades that the old files began
// end in that time, and a simulated link fills.
static const double lead_in = 5;

static void free_checkpoint(checkpoint *saved) {
  for (int i = 0; i < saved->input_count; i++) free(saved->names[i]);
  free(saved->names);
  free(saved->inputs);
  free(saved->actor);
}

void checkpoints_free(checkpoints *self) {
  for (int i = 0; i < self->count; i++) free_checkpoint(&self->items[i]);
  free(self->items);
  *self = (checkpoints){0};
}

static void append(checkpoints *self, checkpoint saved) {
  self->items = grow_array(self->items, self->count, sizeof saved);
  self->items[self->count++] = saved;
}

static void save_inputs(checkpoint *saved, const inputs *current) {
  saved->inputs = allocate((size_t)current->count, sizeof *saved->inputs);
  saved->names = allocate((size_t)current->count, sizeof *saved->names);
  for (int i = 0; i < current->count; i++) {
    const input *item = &current->items[i];
    if (!item->given) continue;
    saved->names[saved->input_count] = text_copy(item->info->name);
    saved->inputs[saved->input_count] = *item;
    saved->inputs[saved->input_count++].info = NULL;
  }
}

static void forget_unneeded(checkpoints *self, const session *run) {
  const checkpoint *start = checkpoints_start(self, run);
  if (!start) return;
  int unneeded = (int)(start - self->items);
  for (int i = 0; i < unneeded; i++) free_checkpoint(&self->items[i]);
  self->count -= unneeded;
  memmove(self->items, start, (size_t)self->count * sizeof *start);
}

void checkpoints_take(checkpoints *self, const session *run) {
  if (run->ticks % (int64_t)ceil(interval * run->hz) != 0) return;
  const simulation *local = run->local;
  checkpoint saved = {.ticks = run->ticks,
                      .size = run->api->actor_save(local->world, local->actor, NULL, 0)};
  if (saved.size < 0) return;
  saved.actor = allocate((size_t)saved.size, 1);
  run->api->actor_save(local->world, local->actor, saved.actor, saved.size);
  save_inputs(&saved, run->inputs);
  append(self, saved);
  forget_unneeded(self, run);
}

const checkpoint *checkpoints_start(const checkpoints *self, const session *run) {
  for (int i = self->count - 1; i >= 0; i--) {
    double next_tick = (double)self->items[i].ticks / run->hz;
    if (next_tick <= run->now - HISTORY_SECONDS - lead_in) return &self->items[i];
  }
  return NULL;
}

void checkpoints_replace_after(checkpoints *self, int64_t ticks, checkpoints *later) {
  while (self->count > 0 && self->items[self->count - 1].ticks > ticks)
    free_checkpoint(&self->items[--self->count]);
  for (int i = 0; i < later->count; i++) append(self, later->items[i]);
  later->count = 0;
}

// The inputs' values were not changed just now, so their observer is not told.
bool checkpoint_restore(const checkpoint *saved, session *run) {
  simulation *local = run->local;
  if (!run->api->actor_restore(local->world, local->actor, saved->actor, saved->size)) return false;
  run->ticks = local->ticks = saved->ticks;
  input_observer *observer = run->inputs->observer;
  run->inputs->observer = NULL;
  for (int i = 0; i < saved->input_count; i++) {
    input *target = inputs_find(run->inputs, saved->names[i]);
    if (target) inputs_migrate(run->inputs, target, &saved->inputs[i]);
  }
  run->inputs->observer = observer;
  return true;
}
