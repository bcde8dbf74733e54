// Creating, posing and destroying actors.
#include "actor/previous_step.h"
#include "pose/actor_bounds.h"
#include "world/world.h"

// Returns the index of a free entry, or -1.
static int take_entry(md25_world *world) {
  int index = world->first_free - 1;
  if (index >= 0) {
    world->first_free = world->entries[index].next_free;
    return index;
  }
  actor_entry *entries = mdi_grow(&world->host, world->entries, world->entry_count,
                                  &world->entry_capacity, sizeof *entries);
  if (!entries) return -1;
  world->entries = entries;
  entries[world->entry_count] = (actor_entry){.generation = world->first_id - 1};
  return world->entry_count++;
}

md25_actor md25_actor_create(md25_world *world, md25_rules *rules, uint64_t seed) {
  if (!world || !rules) return (md25_actor){0, 0};
  if (rules->world != world) {
    mdi_report(&world->host, MD25_ERROR, rules->program->context.box.subject,
               "these rules belong to another world; load them in this one too");
    return (md25_actor){0, 0};
  }
  actor *created = mdi_actor_new(rules->program, seed);
  if (!created) return (md25_actor){0, 0};
  int index = take_entry(world);
  if (index < 0) {
    mdi_actor_delete(created);
    report_no_memory(&world->host);
    return (md25_actor){0, 0};
  }
  actor_entry *entry = &world->entries[index];
  *entry = (actor_entry){.due = -HUGE_VAL,
                         .first_step = NAN,
                         .actor = created,
                         .rules = rules,
                         .generation = entry->generation % UINT32_MAX + 1};
  return (md25_actor){(uint32_t)index, entry->generation};
}

bool md25_actor_destroy(md25_world *world, md25_actor id) {
  actor_entry *entry = entry_of(world, id);
  if (!entry) return false;
  mdi_actor_delete(entry->actor);
  mdi_sender_free(entry->sender, &world->host);
  entry->actor = NULL;
  entry->due = HUGE_VAL;
  entry->next_free = world->first_free;
  world->first_free = (int)id.index + 1;
  return true;
}

bool md25_actor_set_user(md25_world *world, md25_actor id, void *user) {
  actor_entry *entry = entry_of(world, id);
  if (entry) entry->user = user;
  return entry != NULL;
}

void *md25_actor_user(const md25_world *world, md25_actor id) {
  const actor_entry *entry = entry_of(world, id);
  return entry ? entry->user : NULL;
}

bool md25_actor_pose(const md25_world *world, md25_actor id, double time, md25_view view,
                     md25_pose *pose) {
  const actor_entry *entry = entry_of(world, id);
  pose->part_count = 0;
  return entry && HAS_SIZE(&world->host, md25_pose, pose) &&
         mdi_pose_actor(entry->actor, time, view, pose);
}

bool md25_actor_bounds(const md25_world *world, md25_actor id, md25_box *box) {
  const actor_entry *entry = entry_of(world, id);
  if (!entry) return false;
  const actor *a = entry->actor;
  step_pair steps = mdi_last_two_steps(a);
  if (was_passed_over(entry, last_steps(world))) { // scenes may have faded out while it slept
    steps = (step_pair){&a->anim, &a->anim, actor_time(&a->anim, world->previous_step),
                        actor_time(&a->anim, world->now)};
  }
  *box = mdi_actor_bounds(&steps);
  return true;
}
