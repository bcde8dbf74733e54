#include "check/find_files.h"

#include "base/memory.h"
#include "base/report.h"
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
  int first_root;    // folders are listed in the search path's roots from this one on
  int archive_depth; // how many archives it is inside
  bool only_mods;    // it is in a .zip that the user did not name, which may hold anything
  const char *named; // the folder that the user named
  const char *mod;   // the identity of the manifest of the mod that it is in, or NULL
  const md25_character *mod_character; // NULL if there is none, or it did not load
} walk;

static void walk_folder(walk at, const char *folder);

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

// First its character, with its rules and scenario, and then every other file of either.
static void walk_mod(walk outer, found_mod *found, const char *identity) {
  checker own = {.run = outer.checker->run, .host = &found->host, .mod = &found->mod};
  search_path *search = &found->host.search;
  search_path_cache_listings(search);
  const char *path = found->mod.placed.character;
  md25_character *character = found_mod_has_character(found) ? checker_load(&own, path) : NULL;
  checker_first_visit(&own, "character", path);
  own.run->totals.characters++;
  run_mod_rules(&own, found, character);
  if (character) check_for_target(&own, path);

  walk at = {.checker = &own, .archive_depth = outer.archive_depth, .mod = identity};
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
  char *file = path_join(folder, MANIFEST_NAME), *identity = checker_identify(at.checker, file);
  bool another = !at.mod || strcmp(at.mod, identity) != 0;
  if (another && name_set_add(&at.checker->run->mods, identity)) {
    found_mod found;
    if (found_mod_open(&found, &at.checker->host->search, folder, run->games, run->game_count)) {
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

static void visit_files(walk at, const char *folder, const name_set *files) {
  if (holds_character(files, folder == at.named)) check_character(at.checker, folder);
  visit_each(at, folder, files, visit_file);
  visit_each(at, folder, files, visit_archive); // last, as each makes folders be listed afresh
}

// People gather characters and mods in one folder by linking to them. Outside a mod, such a link is
// followed, and its target has a boundary of its own.
static void follow_link_to_character(walk at, const char *folder) {
  search_path *search = &at.checker->host->search;
  if (at.mod || !path_is_on_disk(folder) || search_path_kind(search, folder) != PATH_SPECIAL)
    return;
  name_set files = {0};
  system_list_folder(folder, &files);
  bool is_mod = name_set_has(&files, MANIFEST_NAME);
  if (is_mod || holds_character(&files, true)) {
    boundary_kind kind = is_mod ? BOUNDARY_FOLDER : BOUNDARY_BORROWED;
    search_path_add_place(search, folder, search_path_boundary(search, folder, kind));
  }
  name_set_clear(&files);
}

static void walk_folder(walk at, const char *folder) {
  follow_link_to_character(at, folder);
  const char *tag = at.first_root == 0 ? "folder" : "folder of the last root";
  if (*folder && !checker_first_visit(at.checker, tag, folder)) return;
  search_path walked = at.checker->host->search;
  walked.roots += at.first_root;
  walked.count -= at.first_root;
  name_set files = {0}, folders = {0};
  if (!search_path_list(&walked, folder, PATH_FILE, &files)) {
    report(MD25_ERROR, path_for_display(folder), 0, "cannot list it: %s", strerror(errno));
  }
  search_path_list(&walked, folder, PATH_FOLDER, &folders);
  if (name_set_has(&folders, UNFINISHED_MARK)) {
    char *name = search_path_describe(&walked, folder);
    report(MD25_ERROR, name, 0, "init, pack or split was cut short here; run that command again");
    free(name);
  } else if (!name_set_has(&files, MANIFEST_NAME) || !check_mod(at, folder)) {
    if (!at.only_mods) visit_files(at, folder, &files);
    visit_each(at, folder, &folders, walk_folder);
  }
  name_set_clear(&files);
  name_set_clear(&folders);
}

// ---- Operands ----------------------------------------------------------------------------------

void check_operand(checker *self, const char *typed) {
  host_add_game_around(self->host, typed);
  char *path = host_locate(self->host, typed, "file or folder");
  if (!path) return;
  walk at = {.checker = self, .named = path};
  file_kind kind = file_kind_of(path);
  if (search_path_kind(&self->host->search, path) == PATH_FOLDER) {
    walk_folder(at, path);
  } else if (strcmp(path_file_name(path), MANIFEST_NAME) == 0) {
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
