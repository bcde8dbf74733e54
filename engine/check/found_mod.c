#include "check/found_mod.h"

#include "base/report.h"
#include "base/text.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

// ---- In an archive: what mod.c does for a mod on disk ------------------------------------------

typedef struct packed_mod {
  const search_root *root; // the archive
  const char *folder;      // of the mod, in it
  const char *manifest;    // for messages
  host *host;
} packed_mod;

// The archive's name for a place that the manifest gives, for the caller to free. One that climbs
// out keeps its "..", and so matches nothing.
static char *name_in_archive(const packed_mod *self, const char *written) {
  char *name = text_copy(self->folder);
  while (*written) {
    size_t length = strcspn(written, "/");
    char *step = text_slice(written, length), *before = name;
    if (strcmp(step, "..") == 0 && *name && !path_climbs(name)) {
      const char *slash = strrchr(name, '/');
      name = text_slice(name, slash ? (size_t)(slash - name) : 0);
    } else {
      name = path_join(name, strcmp(step, ".") == 0 ? "" : step);
    }
    written += length + (written[length] != '\0');
    free(step);
    free(before);
  }
  return name;
}

// A folder of the archive, at `mount`, or an archive inside it.
static void add_entry(const packed_mod *self, const char *name, const char *mount) {
  const archive *whole = self->root->packed;
  char *shown = path_join(path_for_display(self->root->folder), name);
  archive *added = archive_kind(whole, name) == PATH_FILE
                       ? archive_open_bytes(shown, archive_read(whole, name))
                       : archive_open_folder(whole, name, mount);
  if (added) search_path_add_archive(&self->host->search, shown, added, mount);
  free(shown);
}

static void add_game_entry(const packed_mod *self, const char *name) {
  static const char *const endings[] = {".pak", ".pk3"};
  name_set files = {0};
  archive_list(self->root->packed, name, PATH_FILE, &files);
  for (int kind = 0; kind < 2; kind++) {
    for (int i = 0; i < files.count; i++) {
      char *pack = path_join(name, files.names[i]);
      if (text_ends_with(pack, endings[kind])) add_entry(self, pack, "");
      free(pack);
    }
  }
  name_set_clear(&files);
  add_entry(self, name, "");
}

// Adds a `game`, or else the `folder`, at MANIFEST_MOUNT.
static bool add_place(const packed_mod *self, const char *written, bool is_game) {
  search_path *search = &self->host->search;
  char *name = written[0] == '/' ? NULL : name_in_archive(self, written);
  path_kind kind = name ? archive_kind(self->root->packed, name) : system_path_kind(written);
  bool added = kind != PATH_MISSING ||
               FAIL(self->manifest, 0,
                    "the %s \"%s\" is not there; if it has moved, give its new place here",
                    is_game ? "game" : "folder", written);
  if (added && name) {
    is_game ? add_game_entry(self, name) : add_entry(self, name, MANIFEST_MOUNT);
  } else if (added && is_game) {
    added = host_add_game(self->host, written,
                          search_path_boundary(search, written, BOUNDARY_BORROWED));
  } else if (added) {
    host_add_game_around(self->host, written);
    search_path_add_within(search, written, MANIFEST_MOUNT,
                           search_path_boundary(search, written, BOUNDARY_BORROWED));
  }
  free(name);
  return added;
}

// Returns the character's path for the host, which the caller frees.
static char *place_character(const packed_mod *self, const char *written) {
  if (!path_is_on_disk(written)) return text_copy(written);
  if (written[0] == '/') {
    search_path *search = &self->host->search;
    bool is_folder = system_path_kind(written) == PATH_FOLDER;
    char *folder = is_folder ? text_copy(written) : path_folder(written);
    host_add_game_around(self->host, written);
    search_path_add_place(search, folder, search_path_boundary(search, folder, BOUNDARY_BORROWED));
    free(folder);
    return text_copy(written);
  }
  if (!path_climbs(written)) return name_in_archive(&(packed_mod){.folder = ""}, written);
  add_entry(self, "", ""); // it is elsewhere in the archive
  return name_in_archive(self, written);
}

static bool open_packed(found_mod *found, const packed_mod *self, const char *const *games,
                        int game_count) {
  const manifest *written = &found->mod.written;
  manifest *placed = &found->mod.placed;
  const char *own[] = {written->rules, written->scenario};
  for (int i = 0; i < 2; i++) {
    if (!own[i] || (own[i][0] != '/' && !path_climbs(own[i]))) continue;
    return FAIL(self->manifest, 0, "the %s file \"%s\" is not in the mod; copy it there",
                i == 0 ? "rules" : "scenario", own[i]);
  }
  bool opened = host_open(self->host, NULL, 0);
  for (int i = 0; opened && i < written->game_count; i++) {
    opened = add_place(self, written->games[i], true);
  }
  if (!opened || !host_add_named_games(self->host, games, game_count) ||
      (written->folder && !add_place(self, written->folder, false)))
    return false;
  placed->character = place_character(self, written->character);
  if (written->rules) placed->rules = text_copy(path_for_display(written->rules));
  if (written->scenario) placed->scenario = text_copy(path_for_display(written->scenario));
  add_game_entry(self, self->folder);
  return true;
}

// ---- Anywhere ----------------------------------------------------------------------------------

// The archive that a search path takes a file from, or NULL.
static const search_root *archive_with(const search_path *search, const char *file) {
  for (int i = search->count - 1; i >= 0 && !path_is_on_disk(file); i--) {
    const search_root *root = &search->roots[i];
    if (root->packed && archive_kind(root->packed, file) == PATH_FILE) return root;
  }
  return NULL;
}

bool found_mod_open(found_mod *self, const search_path *search, const char *folder,
                    const char *const *games, int game_count) {
  *self = (found_mod){0};
  char *file = path_join(folder, MANIFEST_NAME), *shown = search_path_describe(search, file);
  char *on_disk = search_path_find(search, file), *home = path_folder(shown);
  packed_mod packed = {on_disk ? NULL : archive_with(search, file), folder, shown, &self->host};
  bool opened =
      packed.root
          ? manifest_parse(&self->mod.written, shown, search_path_read(search, file)) &&
                open_packed(self, &packed, games, game_count)
          : mod_read(&self->mod, home) && mod_open_host(&self->mod, &self->host, games, game_count);
  free(home);
  free(on_disk);
  free(shown);
  free(file);
  return opened;
}

void found_mod_close(found_mod *self) {
  host_close(&self->host);
  mod_free(&self->mod);
}

bool found_mod_has_character(const found_mod *self) {
  const char *path = self->mod.placed.character;
  if (search_path_kind(&self->host.search, path) != PATH_MISSING) return true;
  const search_path *search = &self->host.search;
  char *file = path_join(path_for_display(search->roots[search->count - 1].folder), MANIFEST_NAME);
  report(MD25_ERROR, file, 0, "there is no such model or folder as the character \"%s\"",
         self->mod.written.character);
  free(file);
  return false;
}

// A game's file of the same name must not stand in for one that a packed mod lacks.
static bool has_own_file(const found_mod *self, const char *path, const char *what) {
  const search_path *search = &self->host.search;
  const search_root *own = &search->roots[search->count - 1];
  path_kind kind = own->packed ? archive_kind(own->packed, path) : search_path_kind(search, path);
  if (kind != PATH_MISSING) return true;
  char *file = path_join(own->packed ? own->folder : "", path_for_display(path));
  report(MD25_ERROR, file, 0, "there is no such %s", what);
  free(file);
  return false;
}

bool found_mod_has_rules(const found_mod *self) {
  return !self->mod.placed.rules || has_own_file(self, self->mod.placed.rules, "rules file");
}

bool found_mod_load_scenario(const found_mod *self, scenario *result) {
  const char *path = self->mod.placed.scenario;
  return path && has_own_file(self, path, "scenario") &&
         host_read_scenario(&self->host, path, result);
}
