#include "files/output_file.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/outer_folder.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINKS = 40 }; // in one path, as in Linux

static bool cannot_write(const char *path) {
  return FAIL(path_for_display(path), 0, "cannot write it: %s", system_failure(errno));
}

// ---- Links -------------------------------------------------------------------------------------

// Where a link leads in one step, for the caller to free; NULL if the path is none or a descriptor.
static char *follow_link(const char *path) {
  char *target = system_descriptor_named(path) < 0 ? system_link_target(path) : NULL;
  if (!target || path_is_absolute(target)) return target;
  char *folder = path_folder(path), *joined = path_join(folder, target);
  free(folder);
  free(target);
  return joined;
}

// The end of a chain of links, which need not exist. The caller frees it. If they loop, returns
// NULL and errno says so.
static char *follow_links(const char *path) {
  char *end = text_copy(path);
  for (int i = 0; i < MOST_LINKS; i++) {
    char *next = follow_link(end);
    if (!next) return end;
    free(end);
    end = next;
  }
  free(end);
  errno = ELOOP;
  return NULL;
}

static bool ends_at_descriptor(const char *path) {
  char *end = follow_links(path);
  bool found = end && system_descriptor_named(end) >= 0;
  free(end);
  return found;
}

// Whether a folder is a mod, a game, or that of a character that was named. The working folder is
// the user's own, even with a model in it, unless it was named itself.
static bool is_untrusted(const char *real, const void *user) {
  const search_path *inputs = user;
  bool found = boundary_has_manifest(real, NULL);
  for (int i = 0; !found && i < inputs->count; i++) {
    boundary limit = inputs->roots[i].limit;
    found = limit.kind == BOUNDARY_GAME && strcmp(limit.folder, real) == 0;
  }
  for (int i = 0; !found && i < inputs->places.paths.count; i++) {
    const search_place *place = inputs->places.values[i];
    found = place->limit.kind == BOUNDARY_FOLDER && strcmp(place->limit.folder, real) == 0 &&
            (place->typed || !system_same_file(real, "."));
  }
  return found;
}

// Whether writing to a path, which need not exist, writes inside a folder.
static bool lands_in(const char *real_folder, const char *path) {
  char *parent = path_folder(path);
  bool inside = boundary_holds((boundary){BOUNDARY_FOLDER, real_folder},
                               system_path_kind(path) == PATH_FOLDER ? path : parent);
  free(parent);
  return inside;
}

static bool check_path(const char *path, const search_path *inputs, int *links_left);

// Checks only the last name in the path, and what that leads to.
static bool check_step(const char *path, const search_path *inputs, int *links_left) {
  char *folder = ends_at_descriptor(path) ? NULL : boundary_find_above(path, is_untrusted, inputs);
  char *target = follow_link(path);
  const char *problem = NULL;
  if (target && --*links_left < 0) {
    problem = system_failure(ELOOP);
  } else if (folder && target && !lands_in(folder, target)) {
    problem = "it is a link that leads out of its folder; remove it, or name its target";
  } else if (folder && system_path_kind(path) == PATH_SPECIAL) {
    problem = "it is not an ordinary file; remove it";
  }
  bool safe = problem ? FAIL(path_for_display(path), 0, "cannot write it: %s", problem)
                      : !target || check_path(target, inputs, links_left);
  free(target);
  free(folder);
  return safe;
}

static bool check_path(const char *path, const search_path *inputs, int *links_left) {
  bool safe = true;
  for (size_t end = system_root_length(path) + 1; safe && path[end - 1] != '\0'; end++) {
    if (path[end] != '/' && path[end] != '\0') continue;
    char *start = text_slice(path, end);
    safe = check_step(start, inputs, links_left);
    free(start);
  }
  return safe;
}

bool output_check_links(const char *path, const search_path *inputs) {
  int links_left = MOST_LINKS;
  return check_path(path, inputs, &links_left);
}

// ---- Inputs ------------------------------------------------------------------------------------

static bool leads_to(const search_path *inputs, const char *input, const char *file) {
  char *on_disk = search_path_find(inputs, input);
  bool same = on_disk && system_same_file(on_disk, file);
  free(on_disk);
  return same;
}

static bool was_read(const char *file, const search_path *inputs) {
  const name_set *read = &inputs->record->files_read, *mounts = &inputs->mounts.paths;
  for (int i = 0; i < mounts->count; i++) {
    if (system_same_file(mounts->names[i], file)) return true;
  }
  for (int i = 0; i < read->count; i++) {
    if (leads_to(inputs, read->names[i], file)) return true;
  }
  return false;
}

static bool is_in_listed_folder(const char *file, const search_path *inputs) {
  const name_set *listed = &inputs->record->folders_listed;
  bool found = false;
  for (int i = 0; !found && i < listed->count; i++) {
    char *path = path_join(listed->names[i], path_file_name(file));
    found = leads_to(inputs, path, file);
    free(path);
  }
  return found;
}

// A skin is read only when it is drawn, so one that is not worn just now needs this check.
static bool is_named_skin(const char *file, const search_path *inputs) {
  if (file_type_by_name(file) != FILE_IMAGE || !is_in_listed_folder(file, inputs)) return false;
  const name_set *read = &inputs->record->files_read;
  bool named = false;
  for (int i = 0; !named && i < read->count; i++) {
    const char *path = read->names[i];
    if (file_type_by_name(path) != FILE_MODEL && !text_ends_with(path, ".skin") &&
        !file_describes_character(path))
      continue;
    input_file input = search_path_read(inputs, path);
    named = file_names_image(input, path_file_name(file), true);
    free(input.bytes);
  }
  return named;
}

// `file` is an ordinary file, at the end of `path`'s links.
static bool may_replace(const char *path, const char *file, file_type type,
                        const search_path *inputs) {
  if (inputs->record && (was_read(file, inputs) || is_named_skin(file, inputs))) {
    return FAIL(path, 0, "this is one of the command's inputs; give -o another name");
  }
  if (system_descriptor_named(file) >= 0) return true;
  file_type old = file_type_on_disk(file);
  if (old == FILE_OTHER || old == type) return system_can_write(file) || cannot_write(path);
  return FAIL(path, 0, "this is %s, and %s would replace it; give -o another name, or remove it",
              file_type_describe(old), file_type_describe(type));
}

bool output_file_check(const char *path, file_type type, const search_path *inputs) {
  path_kind kind = system_path_kind(path);
  if (kind == PATH_FOLDER) return FAIL(path, 0, "this is a folder; give -o a file's name");
  char *file = follow_links(path);
  if (!file) return cannot_write(path);
  char *folder = path_folder(file), *inside = path_join(folder, "."); // fails unless it is a folder
  bool is_direct = kind == PATH_SPECIAL || system_descriptor_named(file) >= 0;
  bool allowed = (is_direct || system_can_write(inside) || cannot_write(path)) &&
                 (kind != PATH_FILE || may_replace(path, file, type, inputs));
  free(inside);
  free(folder);
  free(file);
  return allowed;
}

// ---- Names -------------------------------------------------------------------------------------

// Neither "pose.001" nor mktemp's "tmp.Xy3kPq7ZbA" has one.
static bool has_extension(const char *path) {
  enum { LONGEST_EXTENSION = 8 };
  const char *name = path_file_name(path), *dot = strrchr(name, '.');
  if (!dot || dot == name || strlen(dot + 1) > LONGEST_EXTENSION) return false;
  bool has_letter = false;
  for (const char *c = dot + 1; *c; c++) {
    if (!SDL_isalnum((unsigned char)*c)) return false;
    has_letter |= !SDL_isdigit(*c);
  }
  return has_letter;
}

bool output_check_file_name(const char *path, const char *command, const char *ending) {
  bool is_neutral =
      !has_extension(path) || text_ends_with(path, ".txt") || text_ends_with(path, ".tmp");
  if (text_ends_with(path, ending) || (is_neutral && file_type_by_name(path) == FILE_OTHER))
    return true;
  return FAIL(path, 0,
              "%s does not write this kind of file; give -o a name that ends in %s. The kinds are "
              "glTF and OBJ from export, PNG from render, MD2 from split and bake, PK3 from pack "
              "and Lua from types",
              command, ending);
}

// Folders have dots in their names too, as "mymod.v2" has, so only the endings of files count.
bool output_check_folder_name(const char *path, const char *command) {
  static const char *const foreign[] = {".7z",  ".rar", ".tar",   ".gz",   ".tgz", ".xz",  ".bz2",
                                        ".pk4", ".wad", ".glb",   ".gltf", ".fbx", ".dae", ".stl",
                                        ".ply", ".3ds", ".blend", ".smd",  ".gif", ".apng"};
  bool names_file = file_type_by_name(path) != FILE_OTHER;
  for (int i = 0; i < COUNT_OF(foreign); i++) names_file |= text_ends_with(path, foreign[i]);
  if (!names_file || system_path_kind(path) != PATH_MISSING) return true;
  return FAIL(path, 0,
              "%s writes a folder, and this is a file's name; give -o a folder's, or end it with /",
              command);
}

// ---- Writing -----------------------------------------------------------------------------------

static bool fill_and_close(const char *path, FILE *stream, output_writer *write, void *user) {
  if (!stream) return cannot_write(path);
  bool filled =
      write(stream, user) && ((!ferror(stream) && system_sync(stream)) || cannot_write(path));
  bool closed = fclose(stream) == 0;
  return filled && (closed || cannot_write(path));
}

char *output_file_stage(const char *path, const char *folder, const char *replaced,
                        output_writer *write, void *user) {
  char *temporary = NULL;
  FILE *stream = system_create_temporary(folder, replaced, &temporary);
  bool created = stream != NULL;
  if (fill_and_close(path, stream, write, user)) return temporary;
  if (created) system_remove(temporary);
  free(temporary);
  return NULL;
}

static bool replace(const char *file, output_writer *write, void *user) {
  char *folder = path_folder(file), *temporary = output_file_stage(file, folder, file, write, user);
  bool done = temporary && (system_replace_file(temporary, file) || cannot_write(file));
  if (temporary && !done) system_remove(temporary);
  free(temporary);
  free(folder);
  return done;
}

bool output_file_write(const char *path, output_writer *write, void *user) {
  char *file = follow_links(path);
  if (!file) return cannot_write(path);
  int descriptor = system_descriptor_named(file);
  bool done = false;
  if (descriptor >= 0) {
    done = fill_and_close(path, system_open_descriptor(descriptor), write, user);
  } else if (system_path_kind(file) == PATH_SPECIAL) {
    done = fill_and_close(path, system_open_to_write(file, false), write, user);
  } else {
    done = replace(file, write, user);
  }
  free(file);
  return done;
}
