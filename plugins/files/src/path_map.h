// A map from paths to pointers. A zeroed one is empty.
#ifndef MD25_FILES_PATH_MAP_H
#define MD25_FILES_PATH_MAP_H

#include "name_set.h"

typedef struct path_map {
  name_set paths;
  void **values; // in the order of `paths`
} path_map;

// Returns NULL if the path is not there.
void *path_map_find(const path_map *map, const char *path);

// The path must be new. Returns `value`, or NULL if memory ran out.
void *path_map_add(path_map *map, const char *path, void *value);

// Gives each value to `release`, unless that is NULL, and leaves the map empty.
void path_map_clear(path_map *map, void (*release)(void *));

#endif
