#include "pack/target.h"

#include "base/report.h"
#include "base/text.h"
#include "files/home.h"
#include "pack/merged_sidecars.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

static const pack_target *const targets[] = {
    &darkplaces_target,
    &quake2_target,
    &quake3_target,
    NULL,
};

const pack_target *target_find(const char *name) {
  const pack_target *const *target = targets;
  while (*target && strcmp((*target)->name, name) != 0) target++;
  return *target;
}

static bool still_loads(const package *packed) {
  const md25_api *api = packed->api;
  md25_character *character =
      api->character_load(&packed->callbacks, packed->names.character, NULL);
  bool loaded = character != NULL;
  api->character_free(character);
  return loaded;
}

bool target_convert(const pack_target *target, package *packed) {
  int errors = report_count(MD25_ERROR);
  if (!merge_sidecars(packed, target->wrapper_folder != NULL)) return false;
  target->convert(packed);
  return report_count(MD25_ERROR) == errors && still_loads(packed);
}

// ---- Wrappers ----------------------------------------------------------------------------------

// The caller frees the result.
static char *find_wrapper_folder(const pack_target *target) {
  char *built = path_join("games", target->name);
  char *installed = path_join(MD25_INSTALLED_WRAPPERS, target->name);
  char *folder = home_find(built, installed);
  free(installed);
  free(built);
  return folder;
}

static bool add_file(const pack_target *target, package *packed, const char *path,
                     const char *file_name) {
  char *name = path_join(target->wrapper_folder, file_name);
  input_file file = input_file_read(path);
  bool read = file.bytes || FAIL(path, 0, "cannot read it: %s", file.problem);
  if (read) package_put(packed, name, (buffer){(uint8_t *)file.bytes, file.size, file.size});
  free(name);
  return read;
}

static bool add_library(const pack_target *target, package *packed, const char *folder,
                        const char *library) {
  char *path = path_join(folder, library);
  bool added = add_file(target, packed, path, library);
  for (const wrapper_copy *copy = target->wrapper_copies; added && copy && copy->library; copy++) {
    if (strcmp(copy->library, library) == 0) added = add_file(target, packed, path, copy->name);
  }
  free(path);
  return added;
}

// There is a library for each processor, and its name may follow that. So each is known by its
// ending.
bool target_add_wrapper(const pack_target *target, package *packed) {
  if (!target->wrapper_folder) return true;
  char *folder = find_wrapper_folder(target);
  name_set names = {0};
  system_list_folder(folder, &names);
  bool found = false, added = true;
  for (int i = 0; added && i < names.count; i++) {
    if (!text_ends_with(names.names[i], MD25_MODULE_ENDING)) continue;
    found = true;
    added = add_library(target, packed, folder, names.names[i]);
  }
  if (!found)
    report(MD25_ERROR, folder, 0, "the wrapper for %s is not here; unpack or install all of md25",
           target->name);
  name_set_clear(&names);
  free(folder);
  return found && added;
}
