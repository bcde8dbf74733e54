// Reloading. Everything new is built beside the old, and takes over only once all of it stands.
#include "world/world.h"

#include <math.h>

static bool is_moving(const actor_entry *at) {
  return at->actor && at->rules->proposed;
}

static bool propose_rules(md25_world *world, const md25_character *from, const md25_character *to) {
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    if (rules->running->script.character != from) continue;
    rules->proposed = mdi_open_edition(world, to, rules->path);
    if (!rules->proposed) return false;
  }
  return true;
}

static void ignore_cue(void *context, const char *name, const char *part_name, double time) {
  (void)context, (void)name, (void)part_name, (void)time;
}

// The tick is a little after the last, since rules may divide by the time that has passed.
static bool passes_trial(const md25_world *world, const actor_entry *at) {
  script *s = &at->rules->proposed->script;
  actor *copy = mdi_actor_carry(s, script_in(at), at->actor);
  if (!copy) return false;
  s->box.muted = true;
  s->take_cue = ignore_cue;
  bool passed = mdi_script_tick(s, copy, world->now + fmax(0.001, fmin(world->interval, 0.1)));
  s->box.muted = false;
  s->take_cue = mdi_take_cue;
  // The successor is left with the fields that only the old rules set, to put back on its next
  // tick.
  for (int i = 0; i < s->character->part_count; i++) {
    at->pending->anim.parts[i].written &= (uint16_t)~copy->anim.parts[i].written;
  }
  mdi_actor_delete(s, copy);
  return passed;
}

static bool propose_actors(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    actor_entry *at = &world->entries[i];
    if (!is_moving(at)) continue;
    catch_up(at, world->now);
    at->pending = mdi_actor_carry(&at->rules->proposed->script, script_in(at), at->actor);
    if (!at->pending || !passes_trial(world, at)) return false;
  }
  return true;
}

// Receivers with the same scenes need not notice. Any others are sent a whole record, and refuse
// it.
static void move_sender(md25_world *world, actor_entry *at) {
  const md25_character *to = at->pending->anim.character;
  if (to->wire.fingerprint == script_in(at)->character->wire.fingerprint) {
    mdi_sender_rebind(at->sender, to);
  } else {
    mdi_free(&world->host, at->sender);
    at->sender = NULL;
  }
}

// Exchanges the old and the new, so that it is the old which is then discarded.
static void take_over(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    actor_entry *at = &world->entries[i];
    if (!is_moving(at)) continue;
    if (at->sender) move_sender(world, at);
    actor *old = at->actor;
    at->actor = at->pending;
    at->pending = old;
    wake(at);
  }
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    if (!rules->proposed) continue;
    edition *old = rules->running;
    rules->running = rules->proposed;
    rules->proposed = old;
  }
  world->cue_count = world->early_count = 0;
}

static void discard_proposals(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    actor_entry *at = &world->entries[i];
    if (at->pending) mdi_actor_delete(&at->rules->proposed->script, at->pending);
    at->pending = NULL;
  }
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    mdi_close_edition(world, rules->proposed);
    rules->proposed = NULL;
  }
}

bool md25_world_reload(md25_world *world, const md25_character *from, const md25_character *to) {
  if (!world || !from || !to) return false;
  bool ready = propose_rules(world, from, to) && propose_actors(world);
  if (ready) take_over(world);
  discard_proposals(world);
  return ready;
}
