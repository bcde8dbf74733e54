// Worlds, and stepping.
#include "world/world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const place no_file = {"md25", 0};

void mdi_report_no_memory(const md25_host *host) {
  mdi_report(host, MD25_ERROR, no_file, "out of memory");
}

md25_world *md25_world_create(const md25_host *host) {
  md25_host copy;
  if (!mdi_host_copy(&copy, host)) return NULL;
  md25_world *world = mdi_allocate(&copy, sizeof *world);
  if (!world) mdi_report_no_memory(&copy);
  if (world) world->host = copy;
  return world;
}

void md25_world_destroy(md25_world *world) {
  if (!world) return;
  for (int i = 0; i < world->entry_count; i++) {
    md25_actor_destroy(world, (md25_actor){(uint32_t)i, world->entries[i].generation});
  }
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    mdi_close_edition(world, rules->running);
  }
  md25_host host = world->host;
  mdi_arena_free(&world->memory, &host);
  mdi_free(&host, (void *)world->input_names);
  mdi_free(&host, world->entries);
  mdi_free(&host, world->cues);
  mdi_free(&host, world->early_cues);
  mdi_free(&host, world);
}

// ---- Stepping ----------------------------------------------------------------------------------

void mdi_take_cue(void *context, const char *name, const char *part_name, double time) {
  md25_world *world = context;
  cue_record *cues =
      mdi_grow(&world->host, world->cues, world->cue_count, &world->cue_capacity, sizeof *cues);
  world->lost_cues |= !cues;
  if (!cues) return;
  world->cues = cues;
  cue_record *added = &cues[world->cue_count];
  added->cue = (md25_cue){sizeof(md25_cue), world->stepping, name, part_name, time};
  added->order = world->cue_count++;
  if (part_name) return;
  snprintf(added->name, sizeof added->name, "%s", name);
  mdi_make_printable(added->name);
}

static int by_time(const void *a, const void *b) {
  const cue_record *first = a, *second = b;
  if (first->cue.time != second->cue.time) return first->cue.time < second->cue.time ? -1 : 1;
  return first->order - second->order;
}

// A tick that failed is undone, and so are the cues that its rules raised.
static void drop_raised_cues(md25_world *world, int from) {
  int kept = from;
  for (int i = from; i < world->cue_count; i++) {
    if (world->cues[i].cue.part) world->cues[kept++] = world->cues[i];
  }
  world->cue_count = kept;
}

static bool tick_or_coast(md25_world *world, actor_entry *at, double last) {
  actor *a = at->actor;
  bool succeeded = true;
  catch_up(at, last);
  if (world->now < a->rest.until) {
    mdi_script_coast(script_in(at), a, world->now);
  } else {
    world->awake_count++;
    succeeded = mdi_script_tick(script_in(at), a, world->now);
  }
  a->rest.skipped = world->now < a->rest.until;
  at->due = a->rest.skipped ? fmin(a->rest.until, mdi_next_cue_time(a, world->now)) : -HUGE_VAL;
  return succeeded;
}

static bool step_actor(md25_world *world, int index, double last) {
  actor_entry *at = &world->entries[index];
  if (!has_stepped(at)) at->first_step = world->now;
  int first_cue = world->cue_count;
  world->stepping = (md25_actor){(uint32_t)index, at->generation};
  bool succeeded = tick_or_coast(world, at, last);
  if (!succeeded) drop_raised_cues(world, first_cue);
  if (!succeeded && script_in(at)->crowded) mdi_stop_hoarders(world, at->rules);
  if (world->cue_count - first_cue > 1) {
    qsort(world->cues + first_cue, (size_t)(world->cue_count - first_cue), sizeof *world->cues,
          by_time);
  }
  return succeeded;
}

// The records have stopped moving, so their names can be pointed at.
static void publish_cues(md25_world *world) {
  for (int i = 0; i < world->cue_count; i++) {
    md25_cue *cue = &world->cues[i].cue;
    if (!cue->part) cue->name = world->cues[i].name;
    const actor_entry *at = &world->entries[cue->actor.index];
    if (at->sender) mdi_sender_note_cue(at->sender, cue);
  }
}

static bool is_new(const md25_world *world, const actor_entry *at) {
  return at && !at->sender && world->now >= at->first_step && world->now < at->first_step + 1;
}

// A host may step an actor several times before it first sends it.
static void keep_early_cues(md25_world *world) {
  int kept = 0;
  for (int i = 0; i < world->early_count; i++) {
    if (is_new(world, entry_of(world, world->early_cues[i].cue.actor)))
      world->early_cues[kept++] = world->early_cues[i];
  }
  world->early_count = kept;
  if (kept == 0) {
    mdi_free(&world->host, world->early_cues);
    world->early_cues = NULL;
    world->early_capacity = 0;
  }
  for (int i = 0; i < world->cue_count; i++) {
    if (!is_new(world, entry_of(world, world->cues[i].cue.actor))) continue;
    cue_record *early = mdi_grow(&world->host, world->early_cues, world->early_count,
                                 &world->early_capacity, sizeof *early);
    world->lost_cues |= !early;
    if (!early) return;
    world->early_cues = early;
    early[world->early_count++] = world->cues[i];
  }
}

static void wake_all(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    if (world->entries[i].actor) wake(&world->entries[i]);
  }
}

static void watch_modules(md25_world *world) {
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    script *s = &rules->running->script;
    bool known = s->watch.found;
    mdi_watch_look(&s->box, &s->watch);
    if (s->watch.found && !known) wake_all(world);
  }
}

bool md25_world_step(md25_world *world, double now) {
  if (!world) return false;
  world->lost_cues = false;
  keep_early_cues(world);
  world->cue_count = 0;
  if (!(fabs(now) <= LARGEST_NUMBER)) {
    mdi_report(&world->host, MD25_ERROR, no_file, "cannot step to the time %g; give seconds", now);
    return false;
  }
  double last = world->now;
  if (now < last) wake_all(world);
  world->interval = now - last;
  world->now = now;
  world->awake_count = 0;
  bool succeeded = true;
  for (int i = 0; i < world->entry_count; i++) {
    if (now >= world->entries[i].due && !step_actor(world, i, last)) succeeded = false;
  }
  watch_modules(world);
  publish_cues(world);
  if (world->lost_cues) mdi_report_no_memory(&world->host);
  return succeeded && !world->lost_cues;
}

int md25_world_awake(const md25_world *world) {
  return world ? world->awake_count : 0;
}

const md25_cue *md25_world_cue(const md25_world *world, int index) {
  return world && index >= 0 && index < world->cue_count ? &world->cues[index].cue : NULL;
}
