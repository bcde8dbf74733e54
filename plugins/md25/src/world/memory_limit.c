// When rules run out of memory, the actors that hold it are stopped, and not whichever was running.
#include "world/world.h"

typedef struct roll_call {
  md25_world *world;
  const md25_rules *rules;
  int next_entry;
} roll_call;

// Gives the actors of those rules that still run.
static actor *next_actor(void *context) {
  roll_call *call = context;
  while (call->next_entry < call->world->entry_count) {
    const actor_entry *at = &call->world->entries[call->next_entry++];
    if (at->actor && at->rules == call->rules && !at->actor->halted) return at->actor;
  }
  return NULL;
}

// Stops every actor that holds at least half as much as the worst. Returns false if none is left.
static bool stop_the_worst(roll_call all) {
  size_t most = 0;
  roll_call call = all;
  for (const actor *a; (a = next_actor(&call));)
    most = a->state_bytes > most ? a->state_bytes : most;
  bool stopped = false;
  call = all;
  for (actor *a; (a = next_actor(&call));) {
    if (a->state_bytes < most / 2) continue;
    actor_entry *at = &all.world->entries[call.next_entry - 1];
    mdi_halt(script_in(at), a);
    wake(at);
    stopped = true;
  }
  return stopped;
}

// If the rules' own variables hold the memory, this ends by stopping all of their actors.
void mdi_stop_hoarders(md25_world *world, const md25_rules *rules) {
  script *s = &rules->running->script;
  s->crowded = false;
  mdi_weigh_states(s, next_actor, &(roll_call){world, rules, 0});
  bool more = true;
  while (more) more = stop_the_worst((roll_call){world, rules, 0}) && mdi_is_short_of_memory(s);
}
