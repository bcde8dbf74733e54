#include "path_map.h"

#include "memory.h"

#include <stdlib.h>
#include <string.h>

void *path_map_find(const path_map *map, const char *path) {
  int at = name_set_index(&map->paths, path);
  return at < 0 ? NULL : map->values[at];
}

void *path_map_add(path_map *map, const char *path, void *value) {
  int count = map->paths.count;
  void **values = grow_array(map->values, count, sizeof value);
  if (values) map->values = values;
  if (!values || !name_set_add(&map->paths, path)) return NULL;
  int at = name_set_index(&map->paths, path);
  memmove(map->values + at + 1, map->values + at, (size_t)(count - at) * sizeof value);
  return map->values[at] = value;
}

void path_map_clear(path_map *map, void (*release)(void *)) {
  for (int i = 0; release && i < map->paths.count; i++) release(map->values[i]);
  name_set_clear(&map->paths);
  free(map->values);
  map->values = NULL;
}
