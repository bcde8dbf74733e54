// Reloading. Everything new is built beside the old, and replaces it only if all of it succeeds.
#include "actor/clock.h"
#include "actor/tick.h"
#include "save/migrate_actor.h"
#include "world/rules.h"

#include <math.h>

static bool is_reloading(const actor_entry *entry) {
  return entry->actor && entry->rules->pending;
}

static bool load_pending_rules(md25_world *world, const md25_character *from,
                               const md25_character *to) {
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    if (rules->program->context.character != from) continue;
    rules->pending = mdi_load_into_world(world, to, rules->path);
    if (!rules->pending) return false;
  }
  return true;
}

static void ignore_cue(void *context, const char *name, const char *part_name, double time) {
  (void)context, (void)name, (void)part_name, (void)time;
}

// Runs the new rules once on a copy of an actor, and gives the fields that they set in each part.
// The tick is a little after the last, since rules may divide by the time that has passed.
static bool passes_trial(const md25_world *world, const actor_entry *entry, uint16_t *written) {
  sandbox *box = &entry->rules->pending->context.box;
  actor *copy = mdi_migrate_actor(entry->rules->pending, entry->actor);
  if (!copy) return false;
  double time =
      mdi_advance_clock(copy, world->now + fmax(0.001, fmin(world->interval, 0.1)), false);
  box->muted = true;
  bool passed = mdi_tick(copy, time, (cue_output){ignore_cue, NULL});
  box->muted = false;
  for (int i = 0; i < copy->anim.character->part_count; i++)
    written[i] = copy->anim.parts[i].written;
  mdi_actor_delete(copy);
  return passed;
}

static bool make_pending_actors(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    actor_entry *entry = &world->entries[i];
    if (!is_reloading(entry)) continue;
    catch_up(entry, last_steps(world));
    uint16_t written[MD25_MAX_PARTS] = {0};
    if (!passes_trial(world, entry, written)) return false;
    entry->pending = mdi_migrate_actor(entry->rules->pending, entry->actor);
    if (!entry->pending) return false;
    // Only the fields that the new rules do not set stay marked, for the next tick to reset.
    const anim_state *anim = &entry->pending->anim;
    for (int k = 0; k < anim->character->part_count; k++)
      anim->parts[k].written &= (uint16_t)~written[k];
  }
  return true;
}

// If the scenes are the same, receivers carry on. Otherwise the sender starts again, and they
// refuse its whole record as MD25_OTHER_SCENES.
static void move_sender(md25_world *world, actor_entry *entry) {
  const md25_character *to = entry->pending->anim.character;
  if (to->wire.fingerprint == entry->actor->anim.character->wire.fingerprint) {
    mdi_sender_rebind(entry->sender, to);
  } else {
    mdi_sender_free(entry->sender, &world->host);
    entry->sender = NULL;
  }
}

// Swaps the old for the new, which leaves the old as `pending`, to be freed.
static void swap_in_pending(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    actor_entry *entry = &world->entries[i];
    if (!is_reloading(entry)) continue;
    if (entry->sender) move_sender(world, entry);
    actor *old = entry->actor;
    entry->actor = entry->pending;
    entry->pending = old;
    wake_entry(entry);
  }
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    if (!rules->pending) continue;
    program *old = rules->program;
    rules->program = rules->pending;
    rules->pending = old;
  }
  for (int i = 0; i < world->input_count; i++) world->inputs[i].is_checked = false;
  world->cues.count = world->early_cues.count = 0;
}

static void free_pending(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    actor_entry *entry = &world->entries[i];
    if (entry->pending) mdi_actor_delete(entry->pending);
    entry->pending = NULL;
  }
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    mdi_program_free(rules->pending);
    rules->pending = NULL;
  }
}

bool md25_world_reload(md25_world *world, const md25_character *from, const md25_character *to) {
  if (!world || !from || !to) return false;
  bool ready = load_pending_rules(world, from, to) && make_pending_actors(world);
  if (ready) swap_in_pending(world);
  free_pending(world);
  return ready;
}
