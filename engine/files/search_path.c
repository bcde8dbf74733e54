#include "files/search_path.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/file_type.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

static const char leads_outside[] =
    "a link leads out of its folder; to allow that, give the target's folder to --game";
static const char not_lent[] = "it is in a folder that you did not name, and is no part of a "
                               "character there; to allow it, give that folder to --game";

static bool caches(const search_path *search) {
  return search->record && search->record->caches;
}

// ---- Finding a name in any letter case ---------------------------------------------------------

static int by_folded_name(const void *a, const void *b) {
  const char *first = *(char *const *)a, *second = *(char *const *)b;
  int order = SDL_strcasecmp(first, second);
  return order != 0 ? order : strcmp(first, second);
}

// The result is sorted by_folded_name. It is `scratch` unless listings are cached.
static const name_set *entries_of(const search_path *search, const char *folder,
                                  name_set *scratch) {
  name_set *entries = scratch;
  if (caches(search)) {
    entries = path_map_find(&search->record->entries, folder);
    if (entries) return entries;
    entries = path_map_add(&search->record->entries, folder, allocate(1, sizeof *entries));
  }
  system_list_folder(folder, entries);
  if (entries->count > 1)
    qsort(entries->names, (size_t)entries->count, sizeof *entries->names, by_folded_name);
  return entries;
}

// The entry of a folder that has this name, exactly or else in another letter case.
static char *find_entry(const search_path *search, const char *folder, const char *name) {
  char *found = path_join(folder, name);
  if (system_path_kind(found) != PATH_MISSING) return found;
  free(found);

  name_set scratch = {0};
  const name_set *entries = entries_of(search, folder, &scratch);
  int low = 0;
  for (int high = entries->count; low < high;) {
    int middle = low + (high - low) / 2;
    if (SDL_strcasecmp(entries->names[middle], name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  bool matches = low < entries->count && SDL_strcasecmp(entries->names[low], name) == 0;
  found = matches ? path_join(folder, entries->names[low]) : NULL;
  name_set_clear(&scratch);
  return found;
}

static char *find_below(const search_path *search, const char *folder, const char *path) {
  char *found = path_join(folder, path);
  if (system_path_kind(found) != PATH_MISSING) return found;
  free(found);

  found = text_copy(folder);
  while (found && *path) {
    size_t length = strcspn(path, "/\\");
    char *name = text_slice(path, length), *parent = found;
    found = find_entry(search, parent, name);
    free(parent);
    free(name);
    path += length + (path[length] != '\0');
  }
  if (found && system_path_kind(found) != PATH_MISSING) return found;
  free(found);
  return NULL;
}

static char *find_on_disk(const search_path *search, const char *path) {
  if (system_path_kind(path) != PATH_MISSING) return text_copy(path);
  if (path[0] == '/') return find_below(search, "/", path + 1);
  return find_below(search, ".", path_for_display(path));
}

static char *find_in_root(const search_path *search, const search_root *root, const char *name) {
  if (root->packed || path_climbs(name) || !text_starts_with(name, root->prefix)) return NULL;
  const char *rest = name + strlen(root->prefix);
  if (*root->prefix && *rest != '\0' && *rest++ != '/') return NULL;
  return find_below(search, root->folder, rest);
}

// ---- Boundaries --------------------------------------------------------------------------------

// The innermost place that a path on disk starts with, or NULL.
static const search_place *place_of(const search_path *search, const char *path) {
  char *start = text_copy(path);
  const search_place *place = path_map_find(&search->places, start);
  for (char *slash = NULL; !place && (slash = strrchr(start, '/'));) {
    *slash = '\0';
    place = path_map_find(&search->places, start);
  }
  free(start);
  return place;
}

static bool is_in_named_game(const search_path *search, const char *on_disk) {
  for (int i = 0; i < search->count; i++) {
    boundary limit = search->roots[i].limit;
    if (limit.kind == BOUNDARY_GAME && boundary_holds(limit, on_disk)) return true;
  }
  return false;
}

// A name on the search path that the user typed may be a link, as a path on disk may.
static bool is_behind_typed_link(const search_path *search, const search_root *root,
                                 const char *name, const char *on_disk) {
  const name_set *typed = &search->typed_names;
  bool is_named = root->limit.kind == BOUNDARY_GAME ||
                  (root->limit.kind == BOUNDARY_FOLDER && system_same_file(root->folder, "."));
  bool behind = false;
  for (int i = 0; !behind && is_named && i < typed->count; i++) {
    char *link =
        path_below(typed->names[i], name) ? find_in_root(search, root, typed->names[i]) : NULL;
    char *real = link ? system_real_path(link) : NULL;
    behind = real && boundary_holds((boundary){BOUNDARY_FOLDER, real}, on_disk);
    free(real);
    free(link);
  }
  return behind;
}

static bool stays_in_its_folder(const char *on_disk) {
  char *folder = path_folder(on_disk), *real = system_real_path(folder);
  bool stays = real && boundary_holds((boundary){BOUNDARY_FOLDER, real}, on_disk);
  free(real);
  free(folder);
  return stays;
}

// ---- Lookups -----------------------------------------------------------------------------------

typedef struct location {
  path_kind kind;
  char *on_disk;           // for the caller to free; or NULL
  const search_root *root; // whose archive has the path; or NULL
  boundary limit;
  bool outside; // a link leads past the boundary
} location;

// Takes over `on_disk`, which may be NULL. `limit` is NULL for a path that no place covers.
static location judge(const search_path *search, char *on_disk, const boundary *limit) {
  if (!on_disk) return (location){0};
  location found = {.kind = system_path_kind(on_disk), .on_disk = on_disk};
  if (limit) found.limit = *limit;
  bool inside = limit && boundary_holds(*limit, on_disk);
  if (!inside && (!limit || limit->kind == BOUNDARY_BORROWED)) {
    // People link a character's folder into a game. A manifest could have named that folder itself,
    // so it is borrowed in its turn, wherever it is.
    inside = found.kind == PATH_FOLDER || stays_in_its_folder(on_disk);
    if (limit) found.limit.folder = "/";
  }
  found.outside = !inside && !is_in_named_game(search, on_disk);
  if (found.outside) found.kind = PATH_SPECIAL;
  return found;
}

static location locate_in_root(const search_path *search, const search_root *root,
                               const char *name) {
  if (!root->packed) {
    char *on_disk = find_in_root(search, root, name);
    location found = judge(search, on_disk, &root->limit);
    if (!found.outside || !is_behind_typed_link(search, root, name, on_disk)) return found;
    return judge(search, on_disk, &(boundary){0});
  }
  path_kind kind = archive_kind(root->packed, name);
  return (location){.kind = kind, .root = kind == PATH_MISSING ? NULL : root, .limit = root->limit};
}

static location locate(const search_path *search, const char *path) {
  if (path_is_on_disk(path)) {
    const search_place *place = place_of(search, path);
    return judge(search, find_on_disk(search, path), place ? &place->limit : NULL);
  }
  location found = {0};
  for (int i = search->count - 1; i >= 0 && !found.on_disk && !found.root; i--) {
    found = locate_in_root(search, &search->roots[i], path);
  }
  return found;
}

char *search_path_find(const search_path *search, const char *path) {
  location found = locate(search, path);
  if (!found.outside) return found.on_disk;
  free(found.on_disk);
  return NULL;
}

path_kind search_path_kind(const search_path *search, const char *path) {
  location found = locate(search, path);
  free(found.on_disk);
  return found.kind;
}

// Whether a mod, or a folder that the user typed, lies inside a boundary.
static bool surrounds_a_place(const search_path *search, boundary limit) {
  for (int i = 0; i < search->places.paths.count; i++) {
    boundary inner = ((const search_place *)search->places.values[i])->limit;
    if (inner.kind == BOUNDARY_FOLDER && path_below(limit.folder, inner.folder)) return true;
  }
  return false;
}

// Whether a file is the image that the user gave to --skin, with or without its ending.
static bool is_typed_skin(const search_path *search, const char *path) {
  const char *skin = search->typed_skin, *name = path_file_name(path);
  if (!skin || file_type_by_name(name) != FILE_IMAGE || !text_starts_with(name, skin)) return false;
  return name[strlen(skin)] == '\0' || name + strlen(skin) == strrchr(name, '.');
}

// A borrowed model lets its skins be borrowed too. But where a stranger's files are within the same
// boundary, the model may be the stranger's own.
static bool is_file_lent(const search_path *search, location found) {
  char *real = system_real_path(found.on_disk);
  if (!real) return false;
  name_set *models = &search->record->borrowed_models;
  bool is_image = file_type_by_name(real) == FILE_IMAGE;
  bool trusts_models = is_image && !surrounds_a_place(search, found.limit);
  bool lent = boundary_lends_file(found.limit, real, trusts_models ? models : &(name_set){0});
  if (lent && !is_image) name_set_add(models, real);
  lent = lent || is_typed_skin(search, real);
  free(real);
  return lent || is_in_named_game(search, found.on_disk);
}

static bool is_entry_lent(location found, const char *path) {
  char *folder = path_folder(path);
  name_set beside = {0};
  archive_list(found.root->packed, folder, PATH_FILE, &beside);
  bool described = false;
  for (const char *end = path; end && !described; end = strchr(end + 1, '/')) {
    char *description = text_format("./%.*s/character.lua", (int)(end - path), path);
    described = archive_kind(found.root->packed, description) == PATH_FILE;
    free(description);
  }
  bool lent = boundary_lends_entry(found.limit, path, &beside, described);
  name_set_clear(&beside);
  free(folder);
  return lent;
}

// Why a path must not be read, or NULL.
static const char *objection(const search_path *search, location found, const char *path) {
  if (found.kind == PATH_MISSING) return "there is no such file";
  if (found.kind == PATH_FOLDER) return "it is a folder";
  if (found.outside) return leads_outside;
  if (found.kind == PATH_SPECIAL)
    return "it is not an ordinary file"; // a pipe could block for ever
  if (found.limit.kind != BOUNDARY_BORROWED) return NULL;
  bool lent = found.root ? is_entry_lent(found, path) : is_file_lent(search, found);
  return lent ? NULL : not_lent;
}

input_file search_path_read(const search_path *search, const char *path) {
  location found = locate(search, path);
  input_file file = {.problem = objection(search, found, path)};
  if (!file.problem) {
    file = found.root ? archive_read(found.root->packed, path) : input_file_read(found.on_disk);
    if (search->record) name_set_add(&search->record->files_read, path);
  }
  free(found.on_disk);
  return file;
}

input_file search_path_read_or_pipe(const search_path *search, const char *path) {
  const search_place *place = path_map_find(&search->places, path);
  bool is_typed_pipe = place && place->typed && system_path_kind(path) == PATH_SPECIAL;
  return is_typed_pipe ? input_file_read(path) : search_path_read(search, path);
}

char *search_path_describe(const search_path *search, const char *path) {
  location found = *path ? locate(search, path) : (location){0};
  if (found.root) {
    const char *inside = path + strlen(found.root->prefix);
    return path_join(path_for_display(found.root->folder), inside + (*inside == '/'));
  }
  char *description = text_copy(path_for_display(found.on_disk ? found.on_disk : path));
  free(found.on_disk);
  return description;
}

// ---- Listing -----------------------------------------------------------------------------------

// Frees the location. A link that leads outside is listed, so that its use is an error and not a
// file that is silently missing.
static bool list_location(const search_path *search, location folder, path_kind kind,
                          name_set *names) {
  if (folder.outside && search->record &&
      name_set_add(&search->record->links_refused, folder.on_disk)) {
    report(MD25_WARNING, path_for_display(folder.on_disk), 0, "it is left out: %s", leads_outside);
  }
  name_set entries = {0};
  bool listed = folder.kind != PATH_FOLDER || system_list_folder(folder.on_disk, &entries);
  for (int i = 0; i < entries.count; i++) {
    char *path = path_join(folder.on_disk, entries.names[i]);
    if (system_path_kind(path) == kind) name_set_append(names, entries.names[i]);
    free(path);
  }
  if (entries.count > 0) name_set_sort(names);
  name_set_clear(&entries);
  free(folder.on_disk);
  return listed;
}

bool search_path_list(const search_path *search, const char *folder, path_kind kind,
                      name_set *names) {
  if (search->record) name_set_add(&search->record->folders_listed, folder);
  if (path_is_on_disk(folder)) return list_location(search, locate(search, folder), kind, names);
  bool listed = true;
  for (const search_root *root = search->roots; root < search->roots + search->count; root++) {
    if (root->packed) {
      archive_list(root->packed, folder, kind, names);
    } else {
      listed = list_location(search, locate_in_root(search, root, folder), kind, names) && listed;
    }
  }
  return listed;
}

const name_set *search_path_files(const search_path *search, const char *folder,
                                  name_set *scratch) {
  name_set *files = scratch;
  if (caches(search)) {
    files = path_map_find(&search->record->files, folder);
    if (files) return files;
    files = path_map_add(&search->record->files, folder, allocate(1, sizeof *files));
  }
  search_path_list(search, folder, PATH_FILE, files);
  return files;
}

// ---- What the user typed -----------------------------------------------------------------------

// Whether a name that is both on disk and on the search path is the same thing in both, with other
// roots laid over it. Only a character is sought through a borrowed root, which would refuse the
// user's scenario or rules.
static bool is_overlaid(const search_path *search, const char *on_disk) {
  bool is_character =
      system_path_kind(on_disk) == PATH_FOLDER || file_type_by_name(on_disk) == FILE_MODEL;
  for (const search_root *root = search->roots; root < search->roots + search->count; root++) {
    bool counts = !*root->prefix && (is_character || root->limit.kind != BOUNDARY_BORROWED);
    if (counts && system_same_file(root->folder, ".")) return true;
  }
  return false;
}

char *search_path_interpret(const search_path *search, const char *typed) {
  size_t length = strlen(typed);
  if (length == 0) return NULL;
  while (length > 1 && typed[length - 1] == '/') length--;
  char *name = text_slice(typed, length);
  bool as_typed = system_path_kind(name) != PATH_MISSING;
  for (char *c = name; !as_typed && (c = strchr(c, '\\'));) *c = '/';
  char *local = path_on_disk(name);
  char *on_disk = find_on_disk(search, local);
  free(local);

  // Inside a mod, "players/demo" is on disk too, but holds only what the mod changes.
  bool searched = !path_is_on_disk(name) && search_path_kind(search, name) != PATH_MISSING;
  if (searched && (!on_disk || is_overlaid(search, on_disk))) {
    free(on_disk);
    return name;
  }
  free(name);
  return on_disk;
}
