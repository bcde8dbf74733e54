#include "pack/gather.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "pack/file_walk.h"
#include "pack/needed_files.h"
#include "pack/packed_names.h"
#include "plugins/files/src/path.h"
#include "write/listed_folder.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_PACKAGE = 1 << 30 }; // bytes

typedef struct gathering {
  package *packed;
  const pack_source *from;
  const search_path *search;
  search_path own, beneath; // views: of the mod's roots, and of all but its folder
  host stock;               // has only the program's own files
  packed_names names;
  name_set games_own; // the paths of a game's files that are needed
  size_t size;
} gathering;

// ---- Taking one file ---------------------------------------------------------------------------

static void note(const gathering *self, const char *path, const char *fate, const char *reason) {
  if (self->from->only_checked) return;
  char *file = search_path_describe(self->search, path);
  text_print(stdout, file);
  printf(": %s: %s\n", fate, reason);
  free(file);
}

static void note_left_out(const gathering *self, const char *path, const char *reason) {
  note(self, path, "left out", reason);
}

static bool refuse(const gathering *self, const char *path, const char *problem) {
  char *file = search_path_describe(self->search, path);
  report(MD25_ERROR, file, 0, "cannot pack it: %s", problem);
  free(file);
  return false;
}

// Why a file cannot have this name in the package, or NULL.
static const char *find_name_problem(const gathering *self, const char *name, input_file file) {
  if (strpbrk(name, "\\\n") || (name[0] && name[1] == ':'))
    return "an archive's names cannot have a backslash, a line break or a drive letter; rename it";
  const buffer *other = package_file(self->packed, name);
  if (other && !buffer_equals(other, &(buffer){(uint8_t *)file.bytes, file.size, file.size}))
    return "another file has its name, if letter case is ignored; rename one";
  return NULL;
}

// A file that cannot be taken is an error if it is needed.
static bool take_as(gathering *self, const char *path, const char *name, bool needed) {
  input_file file = search_path_read(self->search, path);
  if (file_type_by_name(path) != FILE_OTHER) file = input_file_genuine(file);
  const char *problem = file.bytes ? find_name_problem(self, name, file) : file.problem;
  if (problem || bundle_has(&self->packed->files, name)) {
    free(file.bytes);
    if (problem && needed) return refuse(self, path, problem);
    if (problem) note_left_out(self, path, problem);
    return true;
  }
  const char *kept =
      package_put(self->packed, name, (buffer){(uint8_t *)file.bytes, file.size, file.size});
  path_map_add(&self->packed->sources, kept, text_copy(path));
  self->size += file.size;
  return self->size <= LARGEST_PACKAGE ||
         refuse(self, path, "it is past the limit of 1 GiB in all");
}

static bool take(gathering *self, const char *path, bool needed) {
  char *name = packed_names_of(&self->names, path);
  bool taken = name ? take_as(self, path, name, needed)
                    : refuse(self, path, "it is outside the mod; copy it there");
  free(name);
  return taken;
}

// ---- What is needed ----------------------------------------------------------------------------

static bool have_same_bytes(input_file a, input_file b) {
  bool same = a.bytes && b.bytes && a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
  free(a.bytes);
  free(b.bytes);
  return same;
}

static bool is_stock(const gathering *self, const char *path) {
  return have_same_bytes(search_path_read(&self->stock.search, path),
                         search_path_read(self->search, path));
}

// The plugin has the stock rules and sidecars inside it.
static bool is_built_in(const gathering *self, const char *path) {
  return (path_below("scripts/anim", path) || path_below("players/md25", path) ||
          path_below("players/classic", path)) &&
         is_stock(self, path);
}

// A mod sees its character's folder twice if that is in a game: mounted, and at its own path.
// Returns the file's path in the first, for the caller to free; or NULL.
static char *find_twin(const gathering *self, const char *path) {
  char *twin = path_join(self->names.home, path_file_name(path));
  if (have_same_bytes(search_path_read(self->search, twin), search_path_read(self->search, path)))
    return twin;
  free(twin);
  return NULL;
}

static bool is_mods(const gathering *self, const char *path) {
  char *name = path_is_on_disk(path) ? packed_names_in_mod(&self->names, path) : text_copy(path);
  bool found = name && search_path_kind(&self->own, name) == PATH_FILE;
  free(name);
  return found;
}

static bool take_needed(gathering *self, const char *path) {
  if (self->from->for_game && file_is_gltf(path)) {
    return refuse(self, path,
                  "no game reads a glTF; run \"md25 bake\" on it, with -o FOLDER for a "
                  "player or -o FILE.md2 for anything else, and pack what that writes");
  }
  if (path_is_on_disk(path) || packed_names_below_home(&self->names, path) || is_mods(self, path))
    return take(self, path, true);
  if (is_built_in(self, path)) return true;
  bool may_move =
      file_type_by_name(path) == FILE_IMAGE && !gltf_models_read(&self->from->owner->gltfs, path);
  char *twin = may_move ? find_twin(self, path) : NULL;
  bool is_games = !twin && !is_stock(self, path);
  if (is_games) name_set_add(&self->games_own, path);
  bool taken = (is_games && !self->from->for_game) || take(self, twin ? twin : path, true);
  free(twin);
  return taken;
}

// On the search path, a DPM's or a ZYM's images are sought at the top, and never beside it.
static bool lift_images(gathering *self, const name_set *needed) {
  bool lifts = false, taken = true;
  for (int i = 0; i < needed->count; i++) {
    const char *path = needed->names[i];
    lifts |=
        path_is_on_disk(path) && (text_ends_with(path, ".dpm") || text_ends_with(path, ".zym"));
  }
  for (int i = 0; lifts && taken && i < needed->count; i++) {
    const char *path = needed->names[i];
    if (path_is_on_disk(path) && file_type_by_name(path) == FILE_IMAGE)
      taken = take_as(self, path, path_file_name(path), true);
  }
  return taken;
}

static bool take_all_needed(gathering *self) {
  const mod *source = self->from->mod;
  name_set paths = {0}, strays = {0};
  needed_files_find(self->from->owner, self->from->character, source ? source->placed.rules : NULL,
                    &paths, &strays);
  for (int i = 0; i < strays.count; i++) {
    if (!is_mods(self, strays.names[i]))
      note_left_out(self, strays.names[i],
                    "it has another size than the model's skin; to pack it, name the folder");
  }
  name_set_clear(&strays);
  bool taken = true;
  for (int i = 0; taken && i < paths.count; i++) taken = take_needed(self, paths.names[i]);
  taken = taken && lift_images(self, &paths);
  name_set_clear(&paths);
  return taken;
}

// Whether a file's name, less its ending, is in any rules or sidecar that has been gathered.
static bool is_mentioned(const gathering *self, const char *path) {
  const bundle *files = &self->packed->files;
  const char *name = path_file_name(path);
  char *stem = text_slice(name, (size_t)(strrchr(name, '.') - name));
  bool found = false;
  for (const bundled_file *file = files->files; !found && file < files->files + files->count;
       file++) {
    file_type type = file_type_by_name(file->name);
    if (type != FILE_LUA && type != FILE_SIDECAR) continue;
    char *text = input_file_text((const char *)file->contents.bytes, file->contents.size);
    found = text && strstr(text, stem);
    free(text);
  }
  free(stem);
  return found;
}

// A cue's sound, or a module that is required in some branch, is asked for only when its time
// comes. So one that a game has counts as needed if its name appears. One module may name another.
static bool take_mentioned(gathering *self, const char *folder, file_type type, bool recursive) {
  name_set paths = {0};
  bool taken = file_walk(self->search, 0, folder, recursive, &paths);
  for (int before = 0; taken && before < self->packed->files.count;) {
    before = self->packed->files.count;
    for (int i = 0; taken && i < paths.count; i++) {
      const char *path = paths.names[i];
      if (file_type_by_name(path) == type && !is_stock(self, path) && is_mentioned(self, path))
        taken = take_needed(self, path);
    }
  }
  name_set_clear(&paths);
  return taken;
}

static void report_games_own(const gathering *self) {
  const name_set *paths = &self->games_own;
  if (paths->count == 0 || self->from->only_checked) return;
  if (self->from->for_game) {
    printf("It takes copies of %d of a game's own files, such as ", paths->count);
    text_print(stdout, paths->names[0]);
    puts(". Mind their licence if you share it.");
    return;
  }
  for (int i = 0; i < paths->count; i++) note_left_out(self, paths->names[i], "it is a game's own");
  report(MD25_WARNING, NULL, 0,
         "the archive lacks %d of a game's own files that it uses, such as %s; whoever plays it "
         "must give that game to --game",
         paths->count, paths->names[0]);
}

// ---- Whole folders -----------------------------------------------------------------------------

// A mod's own files do not count, or a mod could make any folder pass for a character's.
static bool home_has(const gathering *self, const char *name) {
  char *path = path_join(self->names.home, name);
  bool found = search_path_kind(&self->beneath, path) == PATH_FILE;
  free(path);
  return found;
}

// A lone model may lie among anything. Only what is named after it comes too, as the further
// pictures of an MDL's skin are. The same holds for a folder that is not plainly one character's.
static bool take_home(gathering *self) {
  const char *character = self->from->character;
  bool described = home_has(self, "character.lua");
  bool whole =
      described ||
      (search_path_kind(self->search, character) == PATH_FOLDER &&
       (home_has(self, "l_tris.md2") || home_has(self, "tris.md2") || home_has(self, "lower.md3")));
  char *prefix = text_format("%s_", character);
  name_set paths = {0};
  bool taken = file_walk(self->search, 0, self->names.home, described && *self->names.home, &paths);
  for (int i = 0; taken && i < paths.count; i++) {
    const char *path = paths.names[i];
    if (file_is_data(path) && (whole || text_starts_with(path, prefix)))
      taken = take(self, path, false);
  }
  name_set_clear(&paths);
  free(prefix);
  return taken;
}

// A game leaves settings, keys, logs and screenshots in the folder that it runs in. `written` has
// what pack put there, and is empty for any other mod. NULL if the file is to be taken.
static const char *find_reason_to_skip(const gathering *self, const char *path,
                                       const name_set *written) {
  if ((self->from->for_game || written->count > 0) && !file_is_data(path))
    return "only data goes into or out of a game's folder";
  file_type type = file_type_by_name(path);
  if (written->count > 0 && (type == FILE_IMAGE || type == FILE_OTHER) &&
      !name_set_has(written, path) && !bundle_has(&self->packed->files, path))
    return "pack did not write it, so it may be the game's screenshot or log";
  return NULL;
}

// What md25 has no use for is named, since it may be there by mistake.
static bool take_from_mod(gathering *self, const char *path) {
  int before = self->packed->files.count;
  bool taken = take(self, path, false);
  if (self->packed->files.count > before && !file_is_data(path))
    note(self, path, "packed too", "md25 does not read it; move it out if it is private");
  return taken;
}

// An archive at the mod's top may be a game's, so it gives only what is needed.
static bool take_mod(gathering *self) {
  name_set paths = {0}, written = {0};
  input_file list = search_path_read(&self->own, PACKED_LIST);
  listed_folder_names(list, &written);
  free(list.bytes);
  bool taken = file_walk(self->search, self->search->count - 1, "", true, &paths);
  for (int i = 0; taken && i < paths.count; i++) {
    const char *reason = find_reason_to_skip(self, paths.names[i], &written);
    if (reason) {
      note_left_out(self, paths.names[i], reason);
    } else {
      taken = take_from_mod(self, paths.names[i]);
    }
  }
  name_set_clear(&written);
  name_set_clear(&paths);
  return taken;
}

// ---- The manifest ------------------------------------------------------------------------------

static void print_line(buffer *text, const char *key, const char *value) {
  if (!value) return;
  buffer_print(text, "%s = \"", key);
  for (const unsigned char *c = (const unsigned char *)value; *c; c++) {
    buffer_print(text, *c < ' ' || *c > '~' || strchr("\"\\", *c) ? "\\x%02X" : "%c", *c);
  }
  buffer_print(text, "\"\n");
}

static bool take_manifest(gathering *self) {
  const manifest *placed = self->from->mod ? &self->from->mod->placed : &(manifest){0};
  manifest *names = &self->packed->names;
  names->character = text_copy(self->names.character);
  if (placed->rules) names->rules = packed_names_of(&self->names, placed->rules);
  if (placed->scenario) names->scenario = packed_names_of(&self->names, placed->scenario);
  if (placed->scenario && !names->scenario)
    note_left_out(self, placed->scenario, "it is outside the mod");
  buffer text = {0};
  buffer_print(&text, "# Written by \"md25 pack\". This is a mod, with its character inside it.\n");
  print_line(&text, "character", names->character);
  print_line(&text, "rules", names->rules);
  print_line(&text, "scenario", names->scenario);
  bundle_add(&self->packed->files, MANIFEST_NAME, text);
  return (!placed->rules || take(self, placed->rules, true)) &&
         (!names->scenario || take(self, placed->scenario, true));
}

// ---- All of it ---------------------------------------------------------------------------------

// A mod's roots are its folder, and beneath that the archives at its top.
static void divide_roots(gathering *self) {
  const search_path *search = self->search;
  int first = search->count - (self->from->mod != NULL);
  while (self->from->mod && first > 0 && search->roots[first - 1].is_pack) first--;
  self->own = self->beneath = *search;
  self->own.roots += first;
  self->own.count -= first;
  self->beneath.count -= self->from->mod != NULL;
}

// What is needed comes first, so that it wins over a file whose name differs only in letter case.
static bool take_everything(gathering *self) {
  return take_manifest(self) && take_all_needed(self) && take_home(self) &&
         (!self->from->mod || take_mod(self)) &&
         take_mentioned(self, "scripts/anim", FILE_LUA, true) &&
         take_mentioned(self, "sound", FILE_SOUND, false);
}

bool package_gather(package *self, const pack_source *from) {
  package_init(self, from->owner);
  self->only_checked = from->only_checked;
  if (from->mod && system_path_kind(from->mod->root) == PATH_FOLDER)
    self->source_mod = system_real_path(from->mod->root);
  gathering work = {.packed = self, .from = from, .search = &from->owner->search};
  packed_names_init(&work.names, work.search, from->mod, from->character);
  divide_roots(&work);
  bool gathered = host_open(&work.stock, NULL, 0) && take_everything(&work);
  if (strcmp(work.names.character, "character.lua") == 0)
    package_offer(self, "character.lua", "return {}\n");
  if (gathered) report_games_own(&work);
  host_close(&work.stock);
  name_set_clear(&work.games_own);
  packed_names_free(&work.names);
  return gathered && (!from->for_game || package_load(self));
}
