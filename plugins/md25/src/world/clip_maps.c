// Clip maps that a host loads by themselves.
#include "load/parts/shapes.h"

static void load_map(loader *load, void *result) {
  *(clip_map **)result = mdi_load_clip_map(load, load->subject);
}

md25_clip_map *md25_clip_map_load(const md25_host *host, const char *path) {
  md25_host copy;
  arena memory;
  clip_map *map = NULL;
  if (!mdi_host_copy(&copy, host)) return NULL;
  if (!mdi_run_loader(&copy, path, load_map, (void *)&map, &memory)) return NULL;
  map->host = copy;
  map->memory = memory;
  return &map->info;
}

void md25_clip_map_free(md25_clip_map *info) {
  if (!info) return;
  clip_map *map = (clip_map *)info;
  md25_host host = map->host;
  arena memory = map->memory;
  mdi_arena_free(&memory, &host);
}
