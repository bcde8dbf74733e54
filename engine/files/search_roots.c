// Building a search path. search_path.c looks things up in it.
#include "files/search_path.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/file_type.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

static search_record *record_of(search_path *search) {
  if (!search->record) search->record = allocate(1, sizeof *search->record);
  return search->record;
}

static void free_listing(void *names) {
  name_set_clear(names);
  free(names);
}

static void note_new_roots(search_path *search) {
  path_map_clear(&record_of(search)->files, free_listing);
}

void search_path_cache_listings(search_path *search) {
  record_of(search)->caches = true;
}

boundary search_path_boundary(search_path *search, const char *folder, boundary_kind kind) {
  char *real = system_real_path(folder);
  boundary limit = {kind, name_set_keep(&search->real_folders, real ? real : folder)};
  free(real);
  return limit;
}

// ---- Roots -------------------------------------------------------------------------------------

void search_path_add_within(search_path *search, const char *folder, const char *prefix,
                            boundary limit) {
  search->roots = grow_array(search->roots, search->count, sizeof *search->roots);
  search->roots[search->count++] =
      (search_root){.folder = text_copy(folder), .prefix = prefix, .limit = limit};
  note_new_roots(search);
}

void search_path_add(search_path *search, const char *folder, const char *prefix) {
  search_path_add_within(search, folder, prefix, (boundary){0});
}

void search_path_set_base(search_path *search, const char *folder) {
  if (search->has_base && strcmp(search->roots[0].folder, folder) == 0) return;
  search_path_add_within(search, folder, "",
                         search_path_boundary(search, folder, BOUNDARY_BORROWED));
  search_root base = search->roots[search->count - 1];
  if (search->has_base) {
    free(search->roots[0].folder);
    search->count--;
  } else {
    memmove(search->roots + 1, search->roots, (size_t)(search->count - 1) * sizeof base);
  }
  search->roots[0] = base;
  search->has_base = true;
}

void search_path_add_archive(search_path *search, const char *name, archive *packed,
                             const char *prefix) {
  search_path_add(search, name, prefix);
  search->roots[search->count - 1].packed = packed;
}

static bool is_pack(const char *path) {
  return text_ends_with(path, ".pak") || text_ends_with(path, ".pk3") ||
         text_ends_with(path, ".pk3dir");
}

// Distributions fill a game's folder with links to packs elsewhere, so those are borrowed. A mod's
// must be its own.
static bool add_pack(search_path *search, const char *path, boundary limit) {
  boundary own = search_path_boundary(search, path, BOUNDARY_BORROWED);
  bool inside = boundary_holds(limit, path);
  if (!inside && (limit.kind == BOUNDARY_FOLDER || !is_pack(own.folder))) {
    return FAIL(path_for_display(path), 0,
                "it is a link that leads out of its folder; give its target to --game instead");
  }
  if (!inside || limit.kind == BOUNDARY_BORROWED) limit = own;
  bool is_file = system_path_kind(path) == PATH_FILE;
  archive *packed = is_file ? archive_open(path) : NULL;
  if (is_file && !packed) return false;
  search_path_add_within(search, path, "", limit);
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

bool search_path_add_game(search_path *search, const char *game, boundary limit) {
  if (system_path_kind(game) == PATH_FILE) return add_pack(search, game, limit);
  name_set entries = {0};
  system_list_folder(game, &entries);
  if (entries.count > 1)
    qsort(entries.names, (size_t)entries.count, sizeof *entries.names, by_rank);
  for (int i = 0; i < entries.count; i++) {
    char *path = path_join(game, entries.names[i]);
    path_kind wanted = text_ends_with(path, ".pk3dir") ? PATH_FOLDER : PATH_FILE;
    if (is_pack(path) && system_path_kind(path) == wanted) add_pack(search, path, limit);
    free(path);
  }
  name_set_clear(&entries);
  search_path_add_within(search, game, "", limit);
  return true;
}

void search_path_truncate(search_path *search, int count) {
  while (search->count > count) {
    search_root *root = &search->roots[--search->count];
    archive_close(root->packed);
    free(root->folder);
  }
  note_new_roots(search);
}

// ---- Places on disk ----------------------------------------------------------------------------

// What the user typed overrides an earlier place of the same path. Nothing else does.
static void add_place(search_path *search, const char *path, search_place place) {
  record_of(search);
  size_t length = strlen(path);
  while (length > 0 && path[length - 1] == '/') length--;
  char *key = text_slice(path, length);
  search_place *kept = path_map_find(&search->places, key);
  bool is_new = !kept;
  if (is_new) kept = path_map_add(&search->places, key, allocate(1, sizeof *kept));
  if (is_new || place.typed) *kept = place;
  free(key);
}

void search_path_add_place(search_path *search, const char *folder, boundary limit) {
  add_place(search, folder, (search_place){.limit = limit});
}

// A user who names mod/expected.tsv means the mod's file, and not a pipe or a link's target that
// the mod's author put in its place.
static search_place place_of_file(search_path *search, const char *path) {
  bool is_model = file_type_by_name(path) == FILE_MODEL; // no message quotes one
  char *mod = is_model ? NULL : boundary_find_above(path, boundary_has_manifest, NULL);
  search_place place = {.typed = !mod};
  if (mod) place.limit = search_path_boundary(search, mod, BOUNDARY_FOLDER);
  free(mod);
  return place;
}

void search_path_add_typed(search_path *search, const char *typed) {
  char *path = search_path_interpret(search, typed);
  if (path && path_is_on_disk(path)) {
    bool is_folder = system_path_kind(path) == PATH_FOLDER;
    if (!is_folder && file_type_by_name(path) != FILE_OTHER) { // a scenario needs nothing beside it
      char *folder = path_folder(path);
      search_path_add_place(search, folder, search_path_boundary(search, folder, BOUNDARY_FOLDER));
      free(folder);
    }
    add_place(search, path,
              is_folder ? (search_place){search_path_boundary(search, path, BOUNDARY_FOLDER), true}
                        : place_of_file(search, path));
  } else if (path) {
    name_set_add(&search->typed_names, path);
  }
  free(path);
}

void search_path_free(search_path *search) {
  search_path_truncate(search, 0);
  search_record *record = record_of(search);
  name_set_clear(&record->files_read);
  name_set_clear(&record->folders_listed);
  name_set_clear(&record->borrowed_models);
  name_set_clear(&record->links_refused);
  path_map_clear(&record->entries, free_listing);
  free(record);
  path_map_clear(&search->places, free);
  name_set_clear(&search->typed_names);
  name_set_clear(&search->real_folders);
  free(search->roots);
  *search = (search_path){0};
}
