#include "world/step_cues.h"

#include <stdio.h>
#include <stdlib.h>

// Returns the new record, or NULL if memory has run out.
static cue_record *append(md25_world *world, cue_array *cues) {
  cue_record *items =
      mdi_grow(&world->host, cues->items, cues->count, &cues->capacity, sizeof *items);
  world->lost_cues |= !items;
  if (!items) return NULL;
  cues->items = items;
  return &items[cues->count++];
}

// ---- Early cues --------------------------------------------------------------------------------

// A host may step an actor several times before it first encodes it, so its cues are kept for 1 s.
static bool may_soon_be_sent(const md25_world *world, const cue_record *record) {
  const actor_entry *entry = entry_of(world, record->cue.actor);
  return entry && !entry->sender && world->now >= entry->first_step &&
         world->now < entry->first_step + 1;
}

static void keep_early_cues(md25_world *world) {
  cue_array *early = &world->early_cues;
  int kept = 0;
  for (int i = 0; i < early->count; i++) {
    if (may_soon_be_sent(world, &early->items[i])) early->items[kept++] = early->items[i];
  }
  early->count = kept;
  if (kept == 0) {
    mdi_free(&world->host, early->items);
    *early = (cue_array){0};
  }
  for (int i = 0; i < world->cues.count; i++) {
    if (!may_soon_be_sent(world, &world->cues.items[i])) continue;
    cue_record *copy = append(world, early);
    if (copy) *copy = world->cues.items[i];
  }
}

static void send_cues_of(md25_actor id, const cue_array *cues, sender *to) {
  for (int i = 0; i < cues->count; i++) {
    md25_cue cue = cues->items[i].cue;
    if (!cue.part) cue.name = cues->items[i].name;
    if (cue.actor.index == id.index && cue.actor.generation == id.generation)
      mdi_sender_note_cue(to, &cue);
  }
}

void mdi_send_early_cues(const md25_world *world, md25_actor id, sender *to) {
  send_cues_of(id, &world->early_cues, to);
  send_cues_of(id, &world->cues, to);
}

// ---- A step's cues -----------------------------------------------------------------------------

void mdi_begin_step_cues(md25_world *world) {
  world->lost_cues = false;
  keep_early_cues(world);
  world->cues.count = 0;
}

static void add_cue(void *user, const char *name, const char *part_name, double time) {
  md25_world *world = user;
  cue_record *added = append(world, &world->cues);
  if (!added) return;
  double offset = world->entries[world->stepping.index].actor->anim.clock_offset;
  time = fmin(time - offset, world->now);
  added->cue = (md25_cue){sizeof(md25_cue), world->stepping, name, part_name, time};
  added->order = world->cues.count;
  if (part_name) return;
  snprintf(added->name, sizeof added->name, "%s", name);
  mdi_make_printable(added->name);
}

cue_output mdi_begin_actor_cues(md25_world *world, md25_actor id) {
  world->stepping = id;
  return (cue_output){add_cue, world};
}

static int by_time(const void *a, const void *b) {
  const cue_record *first = a, *second = b;
  if (first->cue.time != second->cue.time) return first->cue.time < second->cue.time ? -1 : 1;
  return first->order - second->order;
}

// A tick that failed is undone, and so are the cues that its rules raised.
void mdi_end_actor_cues(md25_world *world, int first, bool tick_succeeded) {
  cue_record *items = world->cues.items;
  if (!tick_succeeded) {
    int kept = first;
    for (int i = first; i < world->cues.count; i++) {
      if (items[i].cue.part) items[kept++] = items[i];
    }
    world->cues.count = kept;
  }
  int count = world->cues.count - first;
  if (count > 1) qsort(items + first, (size_t)count, sizeof *items, by_time);
}

// Only now that the records have stopped moving can a raised cue's name point into its record.
void mdi_end_step_cues(md25_world *world) {
  for (int i = 0; i < world->cues.count; i++) {
    md25_cue *cue = &world->cues.items[i].cue;
    if (!cue->part) cue->name = world->cues.items[i].name;
    const actor_entry *entry = &world->entries[cue->actor.index];
    if (entry->sender) mdi_sender_note_cue(entry->sender, cue);
  }
  if (world->lost_cues) report_no_memory(&world->host);
}

const md25_cue *md25_world_cue(const md25_world *world, int index) {
  return world && index >= 0 && index < world->cues.count ? &world->cues.items[index].cue : NULL;
}
