#include "search_path.h"

#include "context.h"
#include "file_type.h"
#include "memory.h"
#include "path.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static const char leads_outside[] =
    "a link leads out of its folder; to allow that, give the target's folder to --game";
static const char not_lent[] = "it is in a folder that you did not name, and is no part of a "
                               "character there; to allow it, give that folder to --game";

static char *joined(const search_path *search, const char *folder, const char *name) {
  return checked(search->context, path_join(folder, name));
}

static char *copied(const search_path *search, const char *text) {
  return checked(search->context, text_copy(text));
}

// Only the program caches listings, so no allocation for them fails.
static bool caches(const search_path *search) {
  return search->record && search->record->caches;
}

// ---- Finding a name in any letter case ---------------------------------------------------------

static int by_folded_name(const void *a, const void *b) {
  const char *first = *(char *const *)a, *second = *(char *const *)b;
  int order = text_compare(first, second);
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
  check_names(search->context, entries);
  if (entries->count > 1)
    qsort(entries->names, (size_t)entries->count, sizeof *entries->names, by_folded_name);
  return entries;
}

// The entry of a folder that has this name, exactly or else in another letter case.
static char *find_entry(const search_path *search, const char *folder, const char *name) {
  char *found = joined(search, folder, name);
  if (!found || system_path_kind(found) != PATH_MISSING) return found;
  free(found);

  name_set scratch = {0};
  const name_set *entries = entries_of(search, folder, &scratch);
  int low = 0;
  for (int high = entries->count; low < high;) {
    int middle = low + (high - low) / 2;
    if (text_compare(entries->names[middle], name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  bool matches = low < entries->count && text_compare(entries->names[low], name) == 0;
  found = matches ? joined(search, folder, entries->names[low]) : NULL;
  name_set_clear(&scratch);
  return found;
}

static char *find_below(const search_path *search, const char *folder, const char *path) {
  char *found = joined(search, folder, path);
  if (!found || system_path_kind(found) != PATH_MISSING) return found;
  free(found);

  found = copied(search, folder);
  while (found && *path) {
    size_t length = strcspn(path, "/\\");
    char *name = checked(search->context, text_slice(path, length)), *parent = found;
    found = name ? find_entry(search, parent, name) : NULL;
    free(parent);
    free(name);
    path += length + (path[length] != '\0');
  }
  if (found && system_path_kind(found) != PATH_MISSING) return found;
  free(found);
  return NULL;
}

char *search_path_spell(const search_path *search, const char *path) {
  if (system_path_kind(path) != PATH_MISSING) return copied(search, path);
  size_t length = system_root_length(path);
  if (length == 0) return find_below(search, ".", path_for_display(path));
  char *root = checked(search->context, text_slice(path, length));
  char *found = root ? find_below(search, root, path + length) : NULL;
  free(root);
  return found;
}

// A name's path below a root's folder, or NULL if the root cannot have it.
static const char *path_in_root(const search_root *root, const char *name) {
  if (path_climbs(name) || !text_starts_with(name, root->prefix)) return NULL;
  const char *rest = name + strlen(root->prefix);
  return *root->prefix && *rest != '\0' && *rest++ != '/' ? NULL : rest;
}

static char *find_in_root(const search_path *search, const search_root *root, const char *name) {
  const char *rest = path_in_root(root, name);
  return rest ? find_below(search, root->folder, rest) : NULL;
}

// ---- Mounted archives --------------------------------------------------------------------------

archive *search_path_mounted(const search_path *search, const char *path, const char **name) {
  for (int i = 0; i < search->mounts.paths.count; i++) {
    *name = path_below(search->mounts.paths.names[i], path);
    if (*name) return search->mounts.values[i];
  }
  return NULL;
}

path_kind search_path_plain_kind(const search_path *search, const char *path) {
  const char *name = NULL;
  const archive *packed = search_path_mounted(search, path, &name);
  return packed ? archive_kind(packed, name) : system_path_kind(path);
}

// ---- Boundaries --------------------------------------------------------------------------------

// The innermost place that a path on disk starts with, or NULL.
static const search_place *place_of(const search_path *search, const char *path) {
  char *start = copied(search, path);
  if (!start) return NULL;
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

static bool is_within(const char *folder, const char *on_disk) {
  path_buffer real;
  return system_resolve(folder, real) && boundary_holds((boundary){BOUNDARY_FOLDER, real}, on_disk);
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
    behind = link && is_within(link, on_disk);
    free(link);
  }
  return behind;
}

static bool stays_in_its_folder(const search_path *search, const char *on_disk) {
  char *folder = checked(search->context, path_folder(on_disk));
  bool stays = folder && is_within(folder, on_disk);
  free(folder);
  return stays;
}

// ---- Lookups -----------------------------------------------------------------------------------

// Takes over `on_disk`, which may be NULL. `limit` is NULL for a path that no place covers.
static location judge(const search_path *search, char *on_disk, const boundary *limit) {
  if (!on_disk) return (location){0};
  location found = {.kind = system_path_kind(on_disk), .path = on_disk};
  if (limit) found.limit = *limit;
  bool inside = limit && boundary_holds(*limit, on_disk);
  if (!inside && (!limit || limit->kind == BOUNDARY_BORROWED)) {
    // People link a character's folder into a game. A manifest could have named that folder itself,
    // so it is borrowed in its turn, wherever it is.
    inside = found.kind == PATH_FOLDER || stays_in_its_folder(search, on_disk);
    if (limit) found.limit.folder = "/";
  }
  found.outside = !inside && !is_in_named_game(search, on_disk);
  if (found.outside) found.kind = PATH_SPECIAL;
  return found;
}

static location locate_entry(const search_path *search, archive *packed, const char *name,
                             boundary limit) {
  path_kind kind = archive_kind(packed, name);
  char *path = kind == PATH_MISSING ? NULL : copied(search, name);
  return path ? (location){.kind = kind, .path = path, .packed = packed, .limit = limit}
              : (location){0};
}

// For a root that is a folder of a mounted archive, which has no links to bound.
static location locate_below(const search_path *search, archive *packed, const char *folder,
                             const char *rest) {
  char *name = rest ? joined(search, folder, rest) : NULL;
  location found = name ? locate_entry(search, packed, name, (boundary){0}) : (location){0};
  free(name);
  return found;
}

// People pack a mod into its own folder. That copy would bring back files that they have deleted.
static bool is_packed_copy(const search_root *root) {
  return root->is_pack && root->limit.kind == BOUNDARY_FOLDER &&
         archive_kind(root->packed, MANIFEST_NAME) == PATH_FILE;
}

static location locate_in_root(const search_path *search, const search_root *root,
                               const char *name) {
  if (root->packed && is_packed_copy(root)) return (location){0};
  if (root->packed) return locate_entry(search, root->packed, name, root->limit);
  const char *folder = NULL;
  archive *mounted = search_path_mounted(search, root->folder, &folder);
  if (mounted) return locate_below(search, mounted, folder, path_in_root(root, name));
  char *on_disk = find_in_root(search, root, name);
  location found = judge(search, on_disk, &root->limit);
  if (!found.outside || !is_behind_typed_link(search, root, name, on_disk)) return found;
  return judge(search, on_disk, &(boundary){0});
}

static location locate_on_disk(const search_path *search, const char *path) {
  const char *name = NULL;
  archive *mounted = search_path_mounted(search, path, &name);
  if (mounted) return locate_entry(search, mounted, name, (boundary){0});
  const search_place *place = place_of(search, path);
  return judge(search, search_path_spell(search, path), place ? &place->limit : NULL);
}

location search_path_locate(const search_path *search, const char *path) {
  if (path_is_on_disk(path)) return locate_on_disk(search, path);
  location found = {0};
  for (int i = search->count - 1; i >= 0 && !found.path; i--) {
    found = locate_in_root(search, &search->roots[i], path);
  }
  return found;
}

char *search_path_find(const search_path *search, const char *path) {
  location found = search_path_locate(search, path);
  if (!found.outside && !found.packed) return found.path;
  free(found.path);
  return NULL;
}

path_kind search_path_kind(const search_path *search, const char *path) {
  location found = search_path_locate(search, path);
  free(found.path);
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
  path_buffer real;
  if (!system_resolve(found.path, real)) return false;
  name_set *models = &search->record->borrowed_models;
  bool is_named_by_model = file_type_by_name(real) == FILE_IMAGE || text_ends_with(real, ".bin");
  bool trusts_models = is_named_by_model && !surrounds_a_place(search, found.limit);
  bool lent = boundary_lends_file(search->context, found.limit, real,
                                  trusts_models ? models : &(name_set){0});
  if (lent && !is_named_by_model) name_set_add(models, real);
  if (models->incomplete) search->context->out_of_memory = true;
  models->incomplete = false;
  return lent || is_typed_skin(search, real) || is_in_named_game(search, found.path);
}

static bool is_entry_lent(const search_path *search, location found) {
  const char *path = found.path;
  char *folder = checked(search->context, path_folder(path));
  name_set beside = {0};
  if (folder) archive_list(found.packed, folder, PATH_FILE, &beside);
  check_names(search->context, &beside);
  bool described = false;
  for (const char *end = path; end && !described; end = strchr(end + 1, '/')) {
    char *description =
        checked(search->context, text_format("./%.*s/character.lua", (int)(end - path), path));
    described = description && archive_kind(found.packed, description) == PATH_FILE;
    free(description);
  }
  bool lent = boundary_lends_entry(found.limit, path, &beside, described);
  name_set_clear(&beside);
  free(folder);
  return lent;
}

// Why a path must not be read, or NULL.
static const char *objection(const search_path *search, location found) {
  if (found.kind == PATH_MISSING) return "there is no such file";
  if (found.kind == PATH_FOLDER) return "it is a folder";
  if (found.outside) return leads_outside;
  if (found.kind == PATH_SPECIAL)
    return "it is not an ordinary file"; // a pipe could block for ever
  if (found.limit.kind != BOUNDARY_BORROWED) return NULL;
  bool lent = found.packed ? is_entry_lent(search, found) : is_file_lent(search, found);
  return lent ? NULL : not_lent;
}

input_file search_path_read(const search_path *search, const char *path) {
  location found = search_path_locate(search, path);
  input_file file = {.problem = objection(search, found)};
  if (search->context->out_of_memory) file.problem = input_file_no_memory; // the lookup is in doubt
  if (!file.problem) {
    file = found.packed ? archive_read(found.packed, found.path) : input_file_read(found.path);
    if (search->record) name_set_add(&search->record->files_read, path);
  }
  if (file.problem == input_file_no_memory) search->context->out_of_memory = true;
  free(found.path);
  return file;
}

input_file search_path_read_or_pipe(const search_path *search, const char *path) {
  const search_place *place = path_map_find(&search->places, path);
  bool is_typed_pipe = place && place->typed && system_path_kind(path) == PATH_SPECIAL;
  return is_typed_pipe ? input_file_read(path) : search_path_read(search, path);
}

char *search_path_describe(const search_path *search, const char *path) {
  location found = *path ? search_path_locate(search, path) : (location){0};
  char *description = found.packed
                          ? joined(search, path_for_display(archive_path(found.packed)), found.path)
                          : copied(search, path_for_display(found.path ? found.path : path));
  free(found.path);
  return description;
}

// ---- Listing -----------------------------------------------------------------------------------

static bool list_on_disk(const search_path *search, const char *folder, path_kind kind,
                         name_set *names) {
  name_set entries = {0};
  bool listed = system_list_folder(folder, &entries);
  check_names(search->context, &entries);
  for (int i = 0; i < entries.count; i++) {
    char *path = joined(search, folder, entries.names[i]);
    if (path && system_path_kind(path) == kind) name_set_append(names, entries.names[i]);
    free(path);
  }
  if (entries.count > 0) name_set_sort(names);
  name_set_clear(&entries);
  return listed;
}

// Frees the location. A link that leads outside is listed, so that its use is an error and not a
// file that is silently missing.
static bool list_location(const search_path *search, location folder, path_kind kind,
                          name_set *names) {
  if (folder.outside && search->record &&
      name_set_add(&search->record->links_refused, folder.path)) {
    context_report(search->context, MD25_WARNING, path_for_display(folder.path), 0,
                   "it is left out: %s", leads_outside);
  }
  bool listed = true;
  if (folder.packed) {
    archive_list(folder.packed, folder.path, kind, names);
  } else if (folder.kind == PATH_FOLDER) {
    listed = list_on_disk(search, folder.path, kind, names);
  }
  check_names(search->context, names);
  free(folder.path);
  return listed;
}

bool search_path_list(const search_path *search, const char *folder, path_kind kind,
                      name_set *names) {
  if (search->record) name_set_add(&search->record->folders_listed, folder);
  if (path_is_on_disk(folder))
    return list_location(search, locate_on_disk(search, folder), kind, names);
  bool listed = true;
  for (int i = 0; i < search->count; i++) {
    location found = locate_in_root(search, &search->roots[i], folder);
    listed = list_location(search, found, kind, names) && listed;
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
