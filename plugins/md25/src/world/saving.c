// Saving actors, and restoring them.
#include "save/saved_actor.h"
#include "world/world.h"

int md25_actor_save(md25_world *world, md25_actor id, void *bytes, int capacity) {
  const actor_entry *entry = entry_of(world, id);
  if (!entry) return -1;
  catch_up(entry, last_steps(world));
  return mdi_save_actor(entry->actor, bytes, bytes && capacity > 0 ? (size_t)capacity : 0);
}

bool md25_actor_restore(md25_world *world, md25_actor id, const void *bytes, int size) {
  actor_entry *entry = entry_of(world, id);
  if (!entry) return false;
  actor *saved =
      mdi_restore_actor(entry->rules->program, bytes, bytes && size > 0 ? (size_t)size : 0);
  if (!saved) return false;
  saved->inspected = entry->actor->inspected;
  mdi_actor_delete(entry->actor);
  entry->actor = saved;
  entry->first_step = NAN; // the last step's time and cues were not this actor's
  if (entry->sender) mdi_sender_rewind(entry->sender, saved->last_tick - saved->anim.clock_offset);
  world->has_restored = true;
  wake_entry(entry);
  return true;
}
