#include "files/search_path.h"

#include "base/text.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

// The entry of a folder that has this name, exactly or else in another letter case.
static char *find_entry(const char *folder, const char *name) {
  char *found = path_join(folder, name);
  if (system_path_kind(found) != PATH_MISSING) return found;
  free(found);
  found = NULL;

  name_set entries = {0};
  system_list_folder(folder, &entries);
  for (int i = 0; i < entries.count && !found; i++) {
    if (SDL_strcasecmp(entries.names[i], name) == 0) found = path_join(folder, entries.names[i]);
  }
  name_set_clear(&entries);
  return found;
}

static char *find_below(const char *folder, const char *path) {
  char *found = path_join(folder, path);
  if (system_path_kind(found) != PATH_MISSING) return found;
  free(found);

  found = text_copy(folder);
  while (found && *path) {
    size_t length = strcspn(path, "/\\");
    char *name = text_slice(path, length), *parent = found;
    found = find_entry(parent, name);
    free(parent);
    free(name);
    path += length + (path[length] != '\0');
  }
  if (found && system_path_kind(found) != PATH_MISSING) return found;
  free(found);
  return NULL;
}

static char *find_on_disk(const char *path) {
  if (system_path_kind(path) != PATH_MISSING) return text_copy(path);
  return path[0] == '/' ? find_below("/", path + 1) : find_below(".", path_for_display(path));
}

static bool climbs(const char *name) {
  for (const char *dots = strstr(name, ".."); dots; dots = strstr(dots + 1, "..")) {
    if ((dots == name || strchr("/\\", dots[-1])) && strchr("/\\", dots[2])) return true;
  }
  return false;
}

static char *find_in_root(const search_root *root, const char *name) {
  if (root->packed || climbs(name) || !text_starts_with(name, root->prefix)) return NULL;
  const char *rest = name + strlen(root->prefix);
  if (*root->prefix && *rest != '\0' && *rest++ != '/') return NULL;
  return find_below(root->folder, rest);
}

// A place on disk, for the caller to free, or else the root whose archive has the path.
typedef struct location {
  char *on_disk;
  const search_root *root;
  path_kind kind;
} location;

static location locate(const search_path *search, const char *path) {
  location found = {0};
  if (path_is_on_disk(path)) found.on_disk = find_on_disk(path);
  for (int i = search->count - 1; i >= 0 && !path_is_on_disk(path) && !found.on_disk; i--) {
    const search_root *root = &search->roots[i];
    found.kind = root->packed ? archive_kind(root->packed, path) : PATH_MISSING;
    if (found.kind != PATH_MISSING) return (location){NULL, root, found.kind};
    found.on_disk = find_in_root(root, path);
  }
  if (found.on_disk) found.kind = system_path_kind(found.on_disk);
  return found;
}

char *search_path_find(const search_path *search, const char *path) {
  return locate(search, path).on_disk;
}

path_kind search_path_kind(const search_path *search, const char *path) {
  location found = locate(search, path);
  free(found.on_disk);
  return found.kind;
}

input_file search_path_read(const search_path *search, const char *path) {
  location found = locate(search, path);
  input_file file = {.problem = "it is not an ordinary file"}; // a pipe could block for ever
  if (found.kind == PATH_MISSING) file.problem = "there is no such file";
  if (found.kind == PATH_FILE) {
    file = found.on_disk ? input_file_read(found.on_disk) : archive_read(found.root->packed, path);
  }
  free(found.on_disk);
  return file;
}

char *search_path_describe(const search_path *search, const char *path) {
  location found = *path ? locate(search, path) : (location){0};
  if (found.root) return path_join(path_for_display(found.root->folder), path);
  char *description = text_copy(path_for_display(found.on_disk ? found.on_disk : path));
  free(found.on_disk);
  return description;
}

// Takes over `folder`, which may be NULL.
static bool list_found(char *folder, path_kind kind, name_set *names) {
  name_set entries = {0};
  bool listed =
      !folder || system_path_kind(folder) != PATH_FOLDER || system_list_folder(folder, &entries);
  for (int i = 0; i < entries.count; i++) {
    char *path = path_join(folder, entries.names[i]);
    if (system_path_kind(path) == kind) name_set_append(names, entries.names[i]);
    free(path);
  }
  if (entries.count > 0) name_set_sort(names);
  name_set_clear(&entries);
  free(folder);
  return listed;
}

bool search_path_list(const search_path *search, const char *folder, path_kind kind,
                      name_set *names) {
  if (path_is_on_disk(folder)) return list_found(find_on_disk(folder), kind, names);
  bool listed = true;
  for (int i = 0; i < search->count; i++) {
    if (search->roots[i].packed) archive_list(search->roots[i].packed, folder, kind, names);
    listed = list_found(find_in_root(&search->roots[i], folder), kind, names) && listed;
  }
  return listed;
}

static bool working_folder_is_root(const search_path *search) {
  char *here = system_real_path(".");
  bool found = false;
  for (int i = 0; here && i < search->count && !found; i++) {
    char *root = system_real_path(search->roots[i].folder);
    found = root && !*search->roots[i].prefix && strcmp(root, here) == 0;
    free(root);
  }
  free(here);
  return found;
}

char *search_path_interpret(const search_path *search, const char *typed) {
  size_t length = strlen(typed);
  if (length == 0) return NULL;
  while (length > 1 && typed[length - 1] == '/') length--;
  char *name = text_slice(typed, length);
  bool as_typed = system_path_kind(name) != PATH_MISSING;
  for (char *c = name; !as_typed && (c = strchr(c, '\\'));) *c = '/';
  char *local = path_join(path_is_on_disk(name) ? "" : ".", name);
  char *on_disk = find_on_disk(local);
  free(local);

  // Inside a mod, "players/demo" is on disk too, but holds only what the mod changes.
  bool searched = !path_is_on_disk(name) && search_path_kind(search, name) != PATH_MISSING;
  if (searched && (!on_disk || working_folder_is_root(search))) {
    free(on_disk);
    return name;
  }
  free(name);
  return on_disk;
}
