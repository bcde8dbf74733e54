#include "commands/window/modding.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system_desktop.h"
#include "base/text.h"
#include "files/new_files.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

static bool check_unpacked(const mod *opened) {
  return !opened || !opened->packed ||
         FAIL(path_for_display(archive_path(opened->packed)), 0,
              "this mod is in an archive; unpack it as a zip, and drop its folder here");
}

// ---- A new mod ---------------------------------------------------------------------------------

// A character's name may come from a stranger's archive, so only what any disk takes is kept.
static char *name_of(const char *character) {
  enum { LONGEST = 48 };
  char *whole = new_files_folder_name(character), name[LONGEST + 1];
  SDL_utf8strlcpy(name, whole, sizeof name);
  free(whole);
  name[strcspn(name, ".")] = '\0';
  text_sanitize(name);
  for (char *c = name; *c; c++) {
    if ((unsigned char)*c < 128 && !SDL_isalnum(*c) && *c != '_') *c = '-';
  }
  return text_copy(*name ? name : "mod");
}

static char *unused_folder(const char *character) {
  char *documents = system_documents_folder();
  if (!documents) {
    report(MD25_ERROR, NULL, 0, "cannot find your home folder; use \"md25 init FOLDER\"");
    return NULL;
  }
  char *name = name_of(character), *folder = NULL;
  for (int number = 1; !folder || system_path_kind(folder) != PATH_MISSING; number++) {
    free(folder);
    folder = text_format("%s/md25-mods/%s-%d", documents, name, number);
  }
  free(name);
  free(documents);
  return folder;
}

// As it would be typed with no mod over it. The caller frees it.
static char *bare_character(const stage *open) {
  const char *character = open->chosen.simulation.character;
  const char *folder = open->files.mod.placed.folder;
  const char *mounted = folder ? path_below(MANIFEST_MOUNT, character) : NULL;
  if (mounted) return path_join(folder, mounted);
  return text_copy(character ? character : host_demo_character);
}

// `character` is NULL for the demo.
static bool run_init(const stage *open, const command *init, const char *folder,
                     const char *character) {
  const manifest *old = &open->files.mod.placed;
  const char **games =
      allocate((size_t)old->game_count + (size_t)open->chosen.game_count + 1, sizeof *games);
  options given = {.operands = (const char *[]){folder, character},
                   .operand_count = character ? 2 : 1,
                   .games = games};
  for (int i = 0; i < old->game_count; i++) games[given.game_count++] = old->games[i];
  for (int i = 0; i < open->chosen.game_count; i++)
    games[given.game_count++] = open->chosen.games[i];
  bool made = command_host_run(init, &given) == EXIT_OK;
  free(games);
  return made;
}

char *modding_start(const stage *open, const command *init) {
  if (!check_unpacked(open->chosen.mod)) return NULL;
  char *character = bare_character(open), *folder = unused_folder(character);
  bool is_demo = strcmp(character, host_demo_character) == 0;
  bool made = folder && run_init(open, init, folder, is_demo ? NULL : character);
  char *real = made ? system_real_path(folder) : NULL;
  free(folder);
  free(character);
  return real;
}

// ---- Other programs ----------------------------------------------------------------------------

// The real path of a file or a folder that the user may change, for the caller to free; or NULL.
static char *find_loose(const stage *open, const char *path) {
  char *found =
      path && path_is_on_disk(path) ? search_path_find(&open->files.host.search, path) : NULL;
  char *real = found ? system_real_path(found) : NULL;
  free(found);
  return real;
}

static char *hand_over(char *path, bool (*start)(const char *path), const char *advice) {
  if (start(path)) return path;
  report(MD25_ERROR, path, 0, "%s", advice);
  free(path);
  return NULL;
}

char *modding_edit_rules(const stage *open) {
  const char *typed = open->chosen.simulation.rules;
  if (!check_unpacked(open->choice.rules ? NULL : open->chosen.mod)) return NULL;
  char *path = typed ? host_locate_rules(&open->files.host, typed) : NULL;
  if (typed && !path) return NULL;
  char *file = find_loose(open, path);
  free(path);
  // A stranger's manifest may name anything, and the editor for text may be a word processor.
  if (file && file_type_by_name(file) != FILE_LUA) {
    report(MD25_ERROR, file, 0, "only a .lua file is handed to an editor; open this one yourself");
    free(file);
    return NULL;
  }
  if (file) {
    return hand_over(file, system_edit_file,
                     "cannot start a text editor; open this file yourself, or set MD25_EDITOR to "
                     "your editor's program");
  }
  report(MD25_ERROR, NULL, 0, "these rules are stock or packed; click New mod for your own");
  return NULL;
}

char *modding_show_folder(const stage *open) {
  const mod *opened = open->chosen.mod;
  if (!check_unpacked(opened)) return NULL;
  const char *typed = opened ? opened->root : open->choice.character;
  char *path = typed && !open->choice.game ? system_real_path(typed) : NULL;
  if (!path) {
    report(MD25_ERROR, NULL, 0, "this character has no folder of yours; click New mod for one");
    return NULL;
  }
  char *folder = system_path_kind(path) == PATH_FOLDER ? text_copy(path) : path_folder(path);
  free(path);
  return hand_over(folder, system_show_folder, "cannot start a file manager; go there yourself");
}
