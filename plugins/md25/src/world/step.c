// Stepping a world: each actor that is due gets a tick, or skips it if it is asleep.
#include "actor/clock.h"
#include "actor/previous_step.h"
#include "actor/tick.h"
#include "base/number_text.h"
#include "save/savable_state.h"
#include "world/step_cues.h"

// A step does no more than this for an actor that sleeps. But once other actors have run the same
// rules, the variables that they share must be checked.
static bool needs_a_visit(const actor_entry *entry, double now) {
  if (now >= entry->due) return true;
  program *rules = entry->rules->program;
  return !rules->upvalues.verified &&
         !mdi_upvalues_unchanged(&rules->context.box, &rules->upvalues);
}

// Converting to the host's clock may round either way, and a visit must not be late.
static double host_time_due(const actor *a, double now) {
  double offset = a->anim.clock_offset;
  return mdi_next_tick_due(a, now) - offset - 1e-12 * (offset + fabs(now));
}

static bool step_actor(md25_world *world, int index, step_times before) {
  actor_entry *entry = &world->entries[index];
  actor *a = entry->actor;
  catch_up(entry, before);
  if (entry->sender) mdi_sender_note_change(entry->sender);
  if (!a->started) a->last_tick = before.last; // so that it too sees the host's clock go back
  if (!has_stepped(entry)) entry->first_step = world->now;
  double offset = a->anim.clock_offset;
  double now = mdi_advance_clock(a, world->now, world->has_restored);
  mdi_keep_previous_step(a, now);
  if (a->anim.clock_offset != offset) forget_previous_step(a); // it was on the host's old clock
  int first_cue = world->cues.count;
  cue_output cues = mdi_begin_actor_cues(world, (md25_actor){(uint32_t)index, entry->generation});
  bool succeeded = true;
  if (mdi_is_asleep(&a->sleep, a->program, now)) {
    mdi_skip_tick(a, now, cues);
  } else {
    world->awake_count++;
    succeeded = mdi_tick(a, now, cues);
    if (a->inspected) mdi_watch_savable(a);
  }
  entry->due = host_time_due(a, now);
  mdi_end_actor_cues(world, first_cue, succeeded);
  return succeeded;
}

static void wake_all(md25_world *world) {
  for (int i = 0; i < world->entry_count; i++) {
    if (world->entries[i].actor) wake_entry(&world->entries[i]);
  }
}

bool md25_world_step(md25_world *world, double now) {
  if (!world) return false;
  mdi_begin_step_cues(world);
  if (!(fabs(now) <= LARGEST_NUMBER)) {
    mdi_report(&world->host, MD25_ERROR, NO_FILE, "cannot step to the time %s; give seconds",
               mdi_number_text(now).text);
    return false;
  }
  step_times before = last_steps(world);
  if (now < before.last) wake_all(world);
  if (now != before.last) world->previous_step = fmin(before.last, now);
  world->interval = now - before.last;
  world->now = now;
  world->awake_count = 0;
  for (md25_rules *rules = world->rules; rules; rules = rules->next)
    mdi_sandbox_begin_step(&rules->program->context.box, rules->program->actor_count);
  bool succeeded = true;
  for (int i = 0; i < world->entry_count; i++) {
    const actor_entry *entry = &world->entries[i];
    if (entry->actor && needs_a_visit(entry, now) && !step_actor(world, i, before))
      succeeded = false;
  }
  for (md25_rules *rules = world->rules; rules; rules = rules->next)
    mdi_warn_of_changed_upvalues(&rules->program->context.box, &rules->program->upvalues);
  world->has_restored = false;
  mdi_end_step_cues(world);
  return succeeded && !world->lost_cues;
}

int md25_world_awake(const md25_world *world) {
  return world ? world->awake_count : 0;
}
