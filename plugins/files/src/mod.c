#include "mod.h"

#include "memory.h"
#include "path.h"

#include <stdlib.h>
#include <string.h>

// ---- Finding one -------------------------------------------------------------------------------

static bool is_archive(const char *path) {
  return file_type_by_name(path) == FILE_ARCHIVE && system_path_kind(path) == PATH_FILE;
}

// A pipe or a dangling link counts, so that it is refused and not passed over.
char *mod_find_manifest(files_context *context, const char *folder) {
  char *file = checked(context, path_join(folder, MANIFEST_NAME));
  if (!file || system_path_kind(file) == PATH_FILE) return file;
  free(file);
  name_set entries = {0};
  system_list_folder(folder, &entries);
  check_names(context, &entries);
  const char *name = name_set_find_folded(&entries, MANIFEST_NAME);
  file = name ? checked(context, path_join(folder, name)) : NULL;
  name_set_clear(&entries);
  if (!file || system_path_kind(file) != PATH_FOLDER) return file;
  free(file);
  return NULL;
}

// `packed` is NULL for a folder on disk.
static bool has_manifest(files_context *context, const archive *packed, const char *folder) {
  char *file = packed ? checked(context, path_join(folder, MANIFEST_NAME))
                      : mod_find_manifest(context, folder);
  bool found = file && (!packed || archive_kind(packed, file) == PATH_FILE);
  free(file);
  return found;
}

// The mod's folder in an archive, for the caller to free; or NULL. macOS adds a folder to each zip.
static char *find_folder(files_context *context, const archive *packed) {
  if (has_manifest(context, packed, "")) return checked(context, text_copy(""));
  name_set folders = {0};
  archive_list(packed, "", PATH_FOLDER, &folders);
  check_names(context, &folders);
  int added = name_set_index(&folders, "__MACOSX");
  const char *only = folders.count == 1 + (added >= 0) ? folders.names[added == 0] : NULL;
  char *folder =
      only && has_manifest(context, packed, only) ? checked(context, text_copy(only)) : NULL;
  name_set_clear(&folders);
  return folder;
}

bool mod_exists(files_context *context, const char *path) {
  if (!is_archive(path)) return *path && has_manifest(context, NULL, path);
  files_context quiet = {0};
  archive *packed = archive_open(&quiet, path);
  char *folder = packed ? find_folder(&quiet, packed) : NULL;
  bool found = folder != NULL;
  free(folder);
  archive_close(packed);
  context->out_of_memory |= quiet.out_of_memory;
  return found;
}

// ---- Places ------------------------------------------------------------------------------------

// An archive has no ".." to follow, so this takes each out of a path, in place, with the name
// before it. One that would climb out of the archive stays, and so the path matches nothing.
static void flatten(char *path) {
  char *out = path;
  for (const char *step = path, *next = NULL; *step; step = next) {
    size_t length = strcspn(step, "/\\");
    next = step + length + (step[length] != '\0');
    bool climbs = length == 2 && strncmp(step, "..", 2) == 0;
    if (climbs && out == path) {
      memmove(out, step, strlen(step) + 1);
      return;
    }
    if (climbs) {
      while (--out > path && *out != '/') continue;
    } else if (length > 1 || (length == 1 && *step != '.')) {
      if (out > path) *out++ = '/';
      memmove(out, step, length);
      out += length;
    }
  }
  *out = '\0';
}

// The name in the mod's archive for a placed path, or NULL if it is not in one.
static const char *name_in_archive(const mod *self, const char *placed) {
  return self->packed ? path_below(archive_path(self->packed), placed) : NULL;
}

static char *place(files_context *context, const mod *self, const char *path) {
  if (!path) return NULL;
  char *placed =
      checked(context, path_join(path_is_absolute(path) ? "" : self->root, path_for_display(path)));
  const char *name = placed ? name_in_archive(self, placed) : NULL;
  if (name) flatten(placed + (name - placed));
  return placed;
}

bool mod_place(files_context *context, mod *self) {
  const manifest *from = &self->written;
  self->placed = (manifest){.character = path_is_on_disk(from->character)
                                             ? place(context, self, from->character)
                                             : checked(context, text_copy(from->character)),
                            .folder = place(context, self, from->folder),
                            .rules = place(context, self, from->rules),
                            .scenario = place(context, self, from->scenario)};
  for (int i = 0; i < from->game_count; i++) {
    if (!manifest_add_game(&self->placed, place(context, self, from->games[i])))
      context->out_of_memory = true;
  }
  return !context->out_of_memory;
}

bool mod_holds(const mod *self, const char *path) {
  path_buffer root;
  return system_resolve(self->root, root) &&
         boundary_holds((boundary){BOUNDARY_FOLDER, root}, path);
}

// ---- Reading -----------------------------------------------------------------------------------

static path_kind kind_of(const mod *self, const char *placed) {
  const char *name = name_in_archive(self, placed);
  return name ? archive_kind(self->packed, name) : system_path_kind(placed);
}

static bool check_present(files_context *context, const mod *self, const char *file,
                          const char *key, const char *placed) {
  if (!placed || kind_of(self, placed) != PATH_MISSING) return true;
  return REFUSE(context, file, 0,
                "the %s \"%s\" is not there; if it has moved, give its new place here", key,
                path_for_display(placed));
}

static bool check_game(files_context *context, const mod *self, const char *file,
                       const char *game) {
  if (!check_present(context, self, file, "game", game)) return false;
  path_kind kind = kind_of(self, game);
  if (kind == PATH_FOLDER || (kind == PATH_FILE && file_type_by_name(game) == FILE_ARCHIVE))
    return true;
  return REFUSE(context, file, 0,
                "a game is a folder, a .pak or a .pk3, and \"%s\" is another file",
                path_for_display(game));
}

// An archive is for handing on, so it must bring its own rules and scenario.
static bool check_packed(files_context *context, const char *file, const char *key,
                         const char *written) {
  if (!written || (!path_is_absolute(written) && !path_climbs(written))) return true;
  return REFUSE(context, file, 0, "the %s file \"%s\" is not in the mod; copy it there", key,
                written);
}

static bool check_server(files_context *context, const mod *self, const char *file,
                         const char *written) {
  const char *own = self->packed ? archive_path(self->packed) : self->root;
  if (!written || !system_is_on_unknown_server(written, own)) return true;
  return REFUSE(context, file, 0,
                "\"%s\" is on another computer; if you trust that one, give it a drive letter "
                "with Map network drive",
                written);
}

bool mod_check_servers(files_context *context, const mod *self, const char *file) {
  const manifest *from = &self->written;
  const char *paths[] = {from->character, from->folder, from->rules, from->scenario};
  bool known = true;
  for (int i = 0; known && i < COUNT_OF(paths); i++)
    known = check_server(context, self, file, paths[i]);
  for (int i = 0; known && i < from->game_count; i++)
    known = check_server(context, self, file, from->games[i]);
  return known;
}

static bool check_places(files_context *context, const mod *self, const char *file) {
  if (!mod_check_servers(context, self, file)) return false;
  bool sound = !self->packed || (check_packed(context, file, "rules", self->written.rules) &&
                                 check_packed(context, file, "scenario", self->written.scenario));
  sound = sound && check_present(context, self, file, "folder", self->placed.folder);
  for (int i = 0; sound && i < self->placed.game_count; i++) {
    sound = check_game(context, self, file, self->placed.games[i]);
  }
  return sound;
}

static bool parse(files_context *context, mod *self, const char *path) {
  const char *file = path_for_display(path), *name = name_in_archive(self, path);
  path_kind kind = name ? PATH_FILE : system_path_kind(path);
  if (kind == PATH_MISSING)
    return REFUSE(context, file, 0, "it is a link that leads nowhere; put the file itself here");
  if (!name && !mod_holds(self, path)) {
    return REFUSE(context, file, 0,
                  "it is a link that leads out of the mod; put the file itself here");
  }
  if (kind == PATH_SPECIAL)
    return REFUSE(context, file, 0, "it is not an ordinary file; put a text file here");
  input_file contents = name ? archive_read(self->packed, name) : input_file_read(path);
  return manifest_parse(context, &self->written, file, contents);
}

// `root` is NULL if memory ran out.
static bool read_manifest(files_context *context, mod *self) {
  if (!checked(context, self->root)) return false;
  char *path = self->packed ? checked(context, path_join(self->root, MANIFEST_NAME))
                            : mod_find_manifest(context, self->root);
  if (!path && !context->out_of_memory)
    return REFUSE(context, path_for_display(self->root), 0, "it has no " MANIFEST_NAME);
  bool read = path && parse(context, self, path) && mod_place(context, self) &&
              check_places(context, self, path_for_display(path));
  free(path);
  return read;
}

bool mod_open_in(files_context *context, mod *self, archive *packed, const char *folder) {
  *self = (mod){.root = path_join(archive_path(packed), folder), .packed = packed};
  return read_manifest(context, self);
}

bool mod_open(files_context *context, mod *self, const char *path) {
  *self = (mod){.root = path_on_disk(path)};
  if (!self->root || !is_archive(path)) return read_manifest(context, self);
  self->packed = archive_open(context, self->root);
  self->owns_archive = true;
  if (!self->packed) return false;
  char *folder = find_folder(context, self->packed);
  if (!folder)
    return REFUSE(context, path_for_display(path), 0, "it has no " MANIFEST_NAME " at its top");
  free(self->root);
  self->root = path_join(archive_path(self->packed), folder);
  free(folder);
  return read_manifest(context, self);
}

void mod_free(mod *self) {
  manifest_free(&self->written);
  manifest_free(&self->placed);
  if (self->owns_archive) archive_close(self->packed);
  free(self->root);
  *self = (mod){0};
}
