// Building a search path. search_path.c looks things up in it.
#include "files/search_path.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

void search_path_add(search_path *search, const char *folder, const char *prefix) {
  search->roots = grow_array(search->roots, search->count, sizeof *search->roots);
  search->roots[search->count++] = (search_root){.folder = text_copy(folder), .prefix = prefix};
}

void search_path_add_beneath(search_path *search, const char *folder) {
  search_path_add(search, folder, "");
  search_root added = search->roots[search->count - 1];
  memmove(search->roots + 1, search->roots, (size_t)(search->count - 1) * sizeof added);
  search->roots[0] = added;
}

bool search_path_add_archive(search_path *search, const char *file) {
  archive *packed = archive_open(file);
  if (!packed) return false;
  search_path_add(search, file, "");
  search->roots[search->count - 1].packed = packed;
  return true;
}

// Every .pak comes before every .pk3, and each kind goes by name.
static int by_rank(const void *a, const void *b) {
  const char *first = *(char *const *)a, *second = *(char *const *)b;
  int order = text_ends_with(second, ".pak") - text_ends_with(first, ".pak");
  if (order == 0) order = SDL_strcasecmp(first, second);
  return order != 0 ? order : strcmp(first, second);
}

void search_path_add_game(search_path *search, const char *folder) {
  name_set entries = {0};
  system_list_folder(folder, &entries);
  if (entries.count > 1)
    qsort(entries.names, (size_t)entries.count, sizeof *entries.names, by_rank);
  for (int i = 0; i < entries.count; i++) {
    char *path = path_join(folder, entries.names[i]);
    bool packed = text_ends_with(path, ".pak") || text_ends_with(path, ".pk3");
    if (packed && system_path_kind(path) == PATH_FILE) search_path_add_archive(search, path);
    if (text_ends_with(path, ".pk3dir")) search_path_add(search, path, "");
    free(path);
  }
  name_set_clear(&entries);
  search_path_add(search, folder, "");
}

void search_path_truncate(search_path *search, int count) {
  while (search->count > count) {
    search_root *root = &search->roots[--search->count];
    archive_close(root->packed);
    free(root->folder);
  }
}

void search_path_free(search_path *search) {
  search_path_truncate(search, 0);
  free(search->roots);
  *search = (search_path){0};
}
