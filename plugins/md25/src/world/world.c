// Creating and destroying a world.
#include "world/world.h"

md25_world *md25_world_create(const md25_host *host) {
  md25_host copy;
  if (!mdi_host_copy(&copy, host)) return NULL;
  md25_world *world = mdi_allocate(&copy, sizeof *world);
  if (!world) report_no_memory(&copy);
  if (world) world->host = copy;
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
  mdi_free(&host, (void *)world->input_names);
  mdi_free(&host, world->entries);
  mdi_free(&host, world->cues.items);
  mdi_free(&host, world->early_cues.items);
  mdi_free(&host, world);
}
