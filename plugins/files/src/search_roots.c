// Building a search path. search_games.c adds games to it, and search_path.c looks things up.
#include "search_path.h"

#include "memory.h"
#include "path.h"

#include <stdlib.h>
#include <string.h>

static bool make_record(search_path *search) {
  if (!search->record) search->record = allocate(1, sizeof *search->record);
  return checked(search->context, search->record);
}

static void free_listing(void *names) {
  name_set_clear(names);
  free(names);
}

void search_path_cache_listings(search_path *search) {
  if (make_record(search)) search->record->caches = true;
}

// If memory runs out, the boundary holds nothing: no real path starts with "?".
boundary search_path_boundary(search_path *search, const char *folder, boundary_kind kind) {
  path_buffer real;
  const char *kept =
      name_set_keep(&search->real_folders, system_resolve(folder, real) ? real : folder);
  if (!kept) search->context->out_of_memory = true;
  return (boundary){kind, kept ? kept : "?"};
}

// ---- Roots -------------------------------------------------------------------------------------

static void free_root(search_root root) {
  archive_close(root.packed);
  free((char *)root.folder);
  free((char *)root.prefix);
}

bool search_path_insert(search_path *search, int index, search_root root) {
  root.folder = text_copy(root.folder);
  root.prefix = text_copy(root.prefix ? root.prefix : "");
  bool ready = root.folder && root.prefix && make_record(search);
  search_root *roots = checked(
      search->context, ready ? grow_array(search->roots, search->count, sizeof root) : NULL);
  if (!roots) {
    free_root(root);
    return false;
  }
  memmove(roots + index + 1, roots + index, (size_t)(search->count++ - index) * sizeof root);
  roots[index] = root;
  search->roots = roots;
  path_map_clear(&search->record->files, free_listing);
  return true;
}

void search_path_remove(search_path *search, int index) {
  search_root *root = &search->roots[index];
  free_root(*root);
  memmove(root, root + 1, (size_t)(--search->count - index) * sizeof *root);
  path_map_clear(&search->record->files, free_listing);
}

void search_path_truncate(search_path *search, int count) {
  while (search->count > count) search_path_remove(search, search->count - 1);
}

void search_path_add_within(search_path *search, const char *folder, const char *prefix,
                            boundary limit) {
  search_path_insert(search, search->count,
                     (search_root){.folder = folder, .prefix = prefix, .limit = limit});
}

void search_path_add(search_path *search, const char *folder, const char *prefix) {
  search_path_add_within(search, folder, prefix, (boundary){0});
}

void search_path_add_archive(search_path *search, archive *packed) {
  search_path_insert(search, search->count,
                     (search_root){.folder = archive_path(packed), .packed = packed});
}

// ---- Places on disk ----------------------------------------------------------------------------

void search_path_mount(search_path *search, archive *packed) {
  int at = name_set_index(&search->mounts.paths, archive_path(packed));
  if (at >= 0) search->mounts.values[at] = packed;
  if (at < 0) checked(search->context, path_map_add(&search->mounts, archive_path(packed), packed));
}

// Returns NULL if memory ran out.
static search_place *add_place(search_path *search, const char *path, search_place place) {
  search_place *kept = path_map_find(&search->places, path);
  if (kept) return kept;
  kept = allocate(1, sizeof *kept);
  if (kept) *kept = place;
  if (kept && path_map_add(&search->places, path, kept)) return kept;
  free(kept);
  return NULL;
}

void search_path_set_place(search_path *search, const char *path, search_place place) {
  size_t length = strlen(path);
  while (length > 0 && path[length - 1] == '/') length--;
  char *key = make_record(search) ? text_slice(path, length) : NULL;
  search_place *kept = checked(search->context, key ? add_place(search, key, place) : NULL);
  if (kept && place.typed) *kept = place;
  free(key);
}

void search_path_add_place(search_path *search, const char *folder, boundary limit) {
  search_path_set_place(search, folder, (search_place){.limit = limit});
}

static void free_record(search_record *record) {
  name_set_clear(&record->files_read);
  name_set_clear(&record->folders_listed);
  name_set_clear(&record->borrowed_models);
  name_set_clear(&record->links_refused);
  path_map_clear(&record->entries, free_listing);
  path_map_clear(&record->files, free_listing);
  free(record);
}

void search_path_free(search_path *search) {
  search_path_truncate(search, 0);
  if (search->record) free_record(search->record);
  path_map_clear(&search->places, free);
  path_map_clear(&search->mounts, NULL);
  name_set_clear(&search->typed_names);
  name_set_clear(&search->real_folders);
  free(search->roots);
  *search = (search_path){.context = search->context};
}
