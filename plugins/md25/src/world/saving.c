// Saving actors, and restoring them.
#include "world/world.h"

int md25_actor_save(md25_world *world, md25_actor id, void *bytes, int capacity) {
  const actor_entry *at = entry_of(world, id);
  if (!at) return -1;
  catch_up(at, world->now);
  return mdi_save_actor(script_in(at), at->actor, bytes,
                        bytes && capacity > 0 ? (size_t)capacity : 0);
}

bool md25_actor_restore(md25_world *world, md25_actor id, const void *bytes, int size) {
  actor_entry *at = entry_of(world, id);
  if (!at) return false;
  actor *saved = mdi_restore_actor(script_in(at), bytes, bytes && size > 0 ? (size_t)size : 0);
  if (!saved) return false;
  saved->inspected = at->actor->inspected;
  mdi_actor_delete(script_in(at), at->actor);
  at->actor = saved;
  at->first_step = NAN; // the world's clock and cues are not its own until it steps
  if (at->sender) mdi_sender_rewind(at->sender, saved->last_tick);
  wake(at);
  return true;
}
