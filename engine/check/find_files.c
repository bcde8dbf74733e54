#include "check/find_files.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "check/found_mod.h"
#include "files/new_files.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_ARCHIVE = 2 }; // one inside another, but no more, since a zip can hold itself

// Where a walk is. Each level of it has a copy.
typedef struct walk {
  checker *checker;
  int first_root, end_root; // folders are listed in these roots of the search path
  int archive_depth;        // how many archives it is inside
  bool only_mods;           // it is in a .zip that the user did not name, which may hold anything
  const char *named;        // the folder that the user named
  const char *game;         // the folder with packs that it is in, or NULL
  const char *mod;          // the identity of the manifest of the mod that it is in, or NULL
  const md25_character *mod_character; // NULL if there is none, or it did not load
} walk;

static void walk_folder(walk at, const char *folder);

// The roots that are being walked, as a search path. It lasts until the roots change.
static search_path walked_roots(walk at) {
  search_path walked = at.checker->host->search;
  walked.roots += at.first_root;
  walked.count = at.end_root - at.first_root;
  return walked;
}

// ---- Mods --------------------------------------------------------------------------------------

// Rules that are named as operands run as well as the mod's, and --rules in place of them.
static void run_mod_rules(checker *self, const found_mod *found, const md25_character *character) {
  scenario played = {0};
  bool playable = found_mod_load_scenario(found, &played);
  bool own = !self->run->rules_option && found_mod_has_rules(found);
  const name_set *named = checker_named_rules(self);
  if (character && own) {
    checker_run_rules(self, character, found->mod.placed.rules, playable ? &played : NULL);
  }
  for (int i = 0; character && i < named->count; i++) {
    checker_run_rules(self, character, named->names[i], NULL);
  }
  scenario_free(&played);
}

static bool is_empty(const archive *packed) {
  name_set entries = {0};
  archive_list(packed, "", PATH_FILE, &entries);
  archive_list(packed, "", PATH_FOLDER, &entries);
  bool empty = entries.count == 0;
  name_set_clear(&entries);
  return empty;
}

// One that cannot be opened is empty, and was reported as the mod's search path was made.
static void pass_over_damaged_packs(checker *self) {
  const search_path *search = &self->host->search;
  for (const search_root *root = search->roots; root < search->roots + search->count; root++) {
    if (root->packed && is_empty(root->packed)) checker_first_visit(self, "archive", root->folder);
  }
}

// First its character, with its rules and scenario, and then every other file of either.
static void walk_mod(walk outer, found_mod *found, const char *identity) {
  checker own = {.run = outer.checker->run, .host = &found->host, .mod = &found->mod};
  search_path *search = &found->host.search;
  search_path_cache_listings(search);
  pass_over_damaged_packs(&own);
  const char *path = found->mod.placed.character;
  md25_character *character = found_mod_has_character(found) ? checker_load(&own, path) : NULL;
  checker_first_visit(&own, "character", path);
  own.run->totals.characters++;
  run_mod_rules(&own, found, character);
  if (character) check_for_target(&own, path);

  walk at = {.checker = &own,
             .end_root = search->count,
             .archive_depth = outer.archive_depth,
             .mod = identity};
  if (search_path_kind(search, path) == PATH_FOLDER) walk_folder(at, path);
  at.first_root = search->count - 1;
  at.mod_character = character;
  walk_folder(at, "");
  found->host.api->character_free(character);
  checker_free(&own);
}

// Returns false if the manifest is that of the mod being walked, whose folder is then as any other.
static bool check_mod(walk at, const char *folder) {
  const check_run *run = at.checker->run;
  search_path walked = walked_roots(at);
  char *file = path_join(folder, MANIFEST_NAME), *identity = checker_identify(&walked, file);
  bool another = !at.mod || strcmp(at.mod, identity) != 0;
  if (another && name_set_add(&at.checker->run->mods, identity)) {
    found_mod found;
    if (found_mod_open(&found, &walked, folder, run->games, run->game_count)) {
      walk_mod(at, &found, identity);
    }
    found_mod_close(&found);
  }
  free(identity);
  free(file);
  return another;
}

// ---- Archives ----------------------------------------------------------------------------------

// It goes on top of the search path meanwhile, so that its models find their own skins.
static void walk_archive(walk at, const char *path) {
  search_path *search = &at.checker->host->search;
  if (!checker_first_visit(at.checker, "archive", path)) return;
  char *name = search_path_describe(search, path), *on_disk = search_path_find(search, path);
  archive *opened = NULL;
  if (at.archive_depth++ == DEEPEST_ARCHIVE) {
    report(MD25_WARNING, name, 0, "it is inside two archives, so it is not checked; unpack one");
  } else {
    opened = on_disk ? archive_open(&report_context, on_disk)
                     : archive_open_bytes(&report_context, name, search_path_read(search, path));
  }
  if (opened) {
    at.first_root = search->count;
    search_path_add_archive(search, opened);
    at.end_root = search->count;
    at.game = NULL;
    walk_folder(at, "");
    search_path_truncate(search, at.first_root);
  }
  free(on_disk);
  free(name);
}

static void visit_archive(walk at, const char *path) {
  at.only_mods = text_ends_with(path, ".zip");
  if (file_type_by_name(path) == FILE_ARCHIVE) walk_archive(at, path);
}

// ---- Folders -----------------------------------------------------------------------------------

static void visit_file(walk at, const char *path) {
  file_kind kind = file_kind_of(path);
  if (kind == MODEL_FILE) check_model(at.checker, path, false);
  if (kind == SIDECAR_FILE) check_sidecar(at.checker, path);
  if (kind == MAP_FILE && text_starts_with(path_file_name(path), "_clipshape")) {
    check_clip_map(at.checker, path); // other maps are levels
  }
  if (file_type_by_name(path) == FILE_SOUND) check_download(at.checker, path);
  if (kind == LUA_FILE && at.mod_character && !file_describes_character(path)) {
    check_module(at.checker, path, at.mod_character); // rules may require it at any time
  }
}

static void visit_each(walk at, const char *folder, const name_set *names,
                       void (*visit)(walk, const char *)) {
  for (int i = 0; i < names->count; i++) {
    if (text_starts_with(names->names[i], "._")) continue; // macOS's metadata for another file
    char *path = path_join(folder, names->names[i]);
    visit(at, path);
    free(path);
  }
}

// Many a prop is a tris.md2 or has an .anm, so such a folder counts only if the user named it.
static bool holds_character(const name_set *files, bool named) {
  static const char *const signs[] = {"l_tris.md2", "u_tris.md2", "lower.md3", "upper.md3",
                                      "character.lua"};
  for (int i = 0; i < COUNT_OF(signs); i++) {
    if (name_set_find_folded(files, signs[i])) return true;
  }
  for (int i = 0; named && i < files->count; i++) {
    if (text_ends_with(files->names[i], ".anm")) return true;
  }
  return named && name_set_find_folded(files, "tris.md2");
}

// A game's loose files may replace only some of a packed character's, so that goes by its name in
// the game.
static const char *character_path(walk at, const char *folder) {
  const search_path *search = &at.checker->host->search;
  const char *name = at.game ? path_below(at.game, folder) : NULL;
  for (int i = at.end_root; name && *name && i < search->count; i++) {
    const archive *packed = search->roots[i].packed;
    if (packed && archive_kind(packed, name) == PATH_FOLDER) return name;
  }
  return folder;
}

static void visit_files(walk at, const char *folder, const name_set *files) {
  if (!at.checker->replaced_files && holds_character(files, folder == at.named))
    check_character(at.checker, character_path(at, folder));
  visit_each(at, folder, files, visit_file);
}

// People gather characters and mods in one folder by linking to them. Outside a mod, such a link is
// followed, and its target has a boundary of its own.
static void follow_link_to_character(walk at, const char *folder) {
  search_path *search = &at.checker->host->search;
  if (at.mod || !path_is_on_disk(folder) || search_path_kind(search, folder) != PATH_SPECIAL)
    return;
  name_set files = {0};
  system_list_folder(folder, &files);
  bool is_mod = name_set_find_folded(&files, MANIFEST_NAME);
  if (is_mod || holds_character(&files, true)) {
    boundary_kind kind = is_mod ? BOUNDARY_FOLDER : BOUNDARY_BORROWED;
    search_path_add_place(search, folder, search_path_boundary(search, folder, kind));
  }
  name_set_clear(&files);
}

// ---- Games -------------------------------------------------------------------------------------

static bool is_pack(const char *name) {
  return !text_starts_with(name, "._") &&
         (text_ends_with(name, ".pak") || text_ends_with(name, ".pk3"));
}

// A mod is checked alone, and lends nothing to its neighbours.
static void remove_packed_mods(search_path *search, int first) {
  for (int i = search->count - 1; i >= first; i--) {
    const archive *packed = search->roots[i].packed;
    if (packed && archive_kind(packed, MANIFEST_NAME) == PATH_FILE) search_path_remove(search, i);
  }
}

// Adds a folder over its packs, as --game does. Returns false if it has none. Their faults go to
// `quiet`, which must outlive them, since each is opened again in its turn.
static bool lay_game(walk at, const char *folder, const name_set *files, files_context *quiet) {
  bool has_packs = false;
  for (int i = 0; i < files->count; i++) has_packs |= is_pack(files->names[i]);
  if (!has_packs || at.archive_depth >= DEEPEST_ARCHIVE) return false;
  search_path *search = &at.checker->host->search, walked = walked_roots(at);
  location found = search_path_locate(&walked, folder);
  if (!found.path) return false;
  if (found.packed) search_path_mount(search, found.packed);
  char *game =
      found.packed ? path_join(archive_path(found.packed), found.path) : path_on_disk(found.path);
  int first = search->count;
  files_context *usual = search->context;
  search->context = quiet;
  search_path_add_game(search, game, search_path_boundary(search, game, BOUNDARY_FOLDER));
  search->context = usual;
  remove_packed_mods(search, first);
  free(game);
  free(found.path);
  return true;
}

// What is left to check in a pack that was in the game: its mods, and the files that were replaced.
static void visit_game_archives(walk at, const char *folder, const name_set *files,
                                const name_set *laid) {
  for (int i = 0; i < files->count; i++) {
    name_set one = {.names = &files->names[i], .count = 1};
    at.checker->replaced_files = name_set_has(laid, files->names[i]);
    visit_each(at, folder, &one, visit_archive);
  }
  at.checker->replaced_files = false;
}

// Checks a folder's packs and loose files as one game. Returns false if it is not one.
static bool walk_game(walk at, const char *folder, const name_set *files, const name_set *folders) {
  search_path *search = &at.checker->host->search;
  int first = search->count;
  bool had_mounts = search->mounts.paths.count > 0;
  files_context quiet = {0};
  if (!lay_game(at, folder, files, &quiet)) return false;
  walk packs = {.checker = at.checker,
                .first_root = first,
                .end_root = search->count - 1,
                .archive_depth = at.archive_depth + 1};
  name_set laid = {0};
  for (int i = first; i < packs.end_root; i++)
    name_set_add(&laid, path_file_name(search->roots[i].folder));
  walk_folder(packs, "");
  at.game = folder;
  visit_files(at, folder, files);
  visit_each(at, folder, folders, walk_folder);
  search_path_truncate(search, first);
  if (!had_mounts) path_map_clear(&search->mounts, NULL);
  visit_game_archives(at, folder, files, &laid);
  name_set_clear(&laid);
  return true;
}

// ---- Walking -----------------------------------------------------------------------------------

// Archives come after the files, as each makes folders be listed afresh. A mod's packs are on its
// search path already.
static void visit_entries(walk at, const char *folder, const name_set *files,
                          const name_set *folders) {
  bool may_be_game = !at.mod && !at.only_mods && !at.checker->replaced_files;
  if (may_be_game && walk_game(at, folder, files, folders)) return;
  if (!at.only_mods) {
    visit_files(at, folder, files);
    visit_each(at, folder, files, visit_archive);
  }
  visit_each(at, folder, folders, walk_folder);
}

// On disk it may be a pipe or a dangling link, which is not among the files.
static bool holds_manifest(const search_path *search, const char *folder, const name_set *files) {
  if (name_set_find_folded(files, MANIFEST_NAME)) return true;
  return path_is_on_disk(folder) && search_path_kind(search, folder) == PATH_FOLDER &&
         mod_exists(&report_context, folder);
}

// One folder has other entries when it is listed in other roots.
static bool is_new_folder(walk at, const char *folder) {
  char *tag = text_format("folder in roots %d to %d", at.first_root, at.end_root);
  bool is_new = !*folder || checker_first_visit(at.checker, tag, folder);
  free(tag);
  return is_new;
}

static void walk_folder(walk at, const char *folder) {
  follow_link_to_character(at, folder);
  if (!is_new_folder(at, folder)) return;
  search_path walked = walked_roots(at);
  name_set files = {0}, folders = {0};
  if (!search_path_list(&walked, folder, PATH_FILE, &files)) {
    report(MD25_ERROR, path_for_display(folder), 0, "cannot list it: %s", system_failure(errno));
  }
  search_path_list(&walked, folder, PATH_FOLDER, &folders);
  if (name_set_has(&folders, UNFINISHED_MARK)) {
    char *name = search_path_describe(&walked, folder);
    report(MD25_ERROR, name, 0, "init, pack or split was cut short here; run that command again");
    free(name);
  } else if (!holds_manifest(&walked, folder, &files) || !check_mod(at, folder)) {
    visit_entries(at, folder, &files, &folders);
  }
  name_set_clear(&files);
  name_set_clear(&folders);
}

// ---- Operands ----------------------------------------------------------------------------------

void check_operand(checker *self, const char *typed) {
  host_add_game_around(self->host, typed);
  char *path = host_locate(self->host, typed, "file or folder");
  if (!path) return;
  walk at = {.checker = self, .end_root = self->host->search.count, .named = path};
  file_kind kind = file_kind_of(path);
  if (search_path_kind(&self->host->search, path) == PATH_FOLDER) {
    walk_folder(at, path);
  } else if (text_compare(path_file_name(path), MANIFEST_NAME) == 0) {
    char *folder = text_slice(path, strlen(path) - strlen(MANIFEST_NAME));
    check_mod(at, folder);
    free(folder);
  } else if (file_type_by_name(path) == FILE_ARCHIVE) {
    walk_archive(at, path);
  } else if (kind == SIDECAR_FILE) {
    check_sidecar(self, path);
  } else if (kind == MAP_FILE) {
    check_clip_map(self, path);
  } else if (file_describes_character(path)) {
    check_character(self, path);
  } else if (kind == COMPANION_FILE) {
    report(MD25_ERROR, typed, 0,
           "this is checked with its model or character; name that, or the folder");
  } else {
    check_model(self, path, self->run->rules.count > 0); // its bytes say what it is, not its name
  }
  free(path);
}
