// Creating and destroying a world.
#include "world/world.h"

// Handles have no room to name their world, and there is no global to count worlds with. So each
// world numbers its handles from a place of its own, from 1 to 2^31, which its address picks.
// Multiplying by the golden ratio puts neighbouring addresses far apart.
static uint32_t first_id_of(const md25_world *world) {
  return (uint32_t)((uint64_t)((uintptr_t)world / sizeof *world) * 0x9E3779B97F4A7C15 >> 33) + 1;
}

md25_world *md25_world_create(const md25_host *host) {
  md25_host copy;
  if (!mdi_host_copy(&copy, host)) return NULL;
  md25_world *world = mdi_allocate(&copy, sizeof *world);
  if (!world) {
    report_no_memory(&copy);
    return NULL;
  }
  world->host = copy;
  world->first_id = first_id_of(world);
  return world;
}

void md25_world_destroy(md25_world *world) {
  if (!world) return;
  for (int i = 0; i < world->entry_count; i++) {
    md25_actor_destroy(world, (md25_actor){(uint32_t)i, world->entries[i].generation});
  }
  for (md25_rules *rules = world->rules; rules; rules = rules->next) {
    mdi_program_free(rules->program);
  }
  md25_host host = world->host;
  mdi_arena_free(&world->memory, &host);
  mdi_free(&host, world->inputs);
  mdi_free(&host, world->entries);
  mdi_free(&host, world->cues.items);
  mdi_free(&host, world->early_cues.items);
  mdi_free(&host, world);
}
