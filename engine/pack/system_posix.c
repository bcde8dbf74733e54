// The commands that start games as Debian installs them.
#include "pack/system.h"

#include "base/report.h"
#include "base/system_shell.h"
#include "base/text.h"
#include "pack/quake2.h"
#include "pack/quake3.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

const char system_darkplaces[] = "darkplaces";

void system_add_start_files(package *packed, const char *engine_folder) {
  (void)packed, (void)engine_folder;
}

// ---- Quake 2 -----------------------------------------------------------------------------------

enum { LONGEST_VALUE = 900 }; // of a variable, in bytes

// The engine pastes a variable's value into a line for its console, which has no escapes.
static bool can_be_quoted(const char *value) {
  bool plain = strlen(value) <= LONGEST_VALUE;
  for (const char *c = value; *c; c++) plain &= *c != '"' && (unsigned char)*c >= ' ';
  return plain;
}

bool system_quake2_takes_name(const char *name) {
  return can_be_quoted(name) ||
         FAIL(name, 0, "Quake 2 takes no control character in a folder's name; choose another");
}

static void print_quake2_variable(const char *name, const char *value) {
  bool is_word = true;
  for (const char *c = value; *c; c++) is_word &= SDL_isalnum(*c) || strchr("/._-", *c);
  char *quoted = text_format(is_word ? "%s" : "\"%s\"", value);
  printf(" +set %s", name);
  shell_print_word(quoted);
  free(quoted);
}

// The game starts in the folder's parent, since it would take a "+" in -datadir for a command.
void system_print_quake2_start(const package *packed, const char *folder) {
  bool runs_source = packed->source_mod && can_be_quoted(packed->source_mod);
  if (packed->source_mod && !runs_source) {
    report(MD25_WARNING, packed->source_mod, 0,
           "Quake 2 cannot be told a path that is this long or has a \", so edits here will not "
           "show until you pack again");
  }
  char *parent = path_folder(folder);
  fputs("\nStart a deathmatch that only this machine can join:\n\n  env -C", stdout);
  shell_print_word(*parent ? parent : "/");
  fputs(" /usr/lib/yamagi-quake2/quake2 -datadir .", stdout);
  print_quake2_variable("game", path_file_name(folder));
  if (runs_source) print_quake2_variable("md25_mod", packed->source_mod);
  puts(" " QUAKE2_MATCH);
  free(parent);
}

// ---- OpenArena ---------------------------------------------------------------------------------

// The engine cuts its command line at 1024 bytes, and Debian's script and the other options take
// about 350.
enum { ROOM_FOR_PATHS = 600 };

// The engine has no way to quote a quote.
static bool can_pass(const char *path, size_t room) {
  char *shown = text_copy(path);
  text_sanitize(shown);
  bool can = strcmp(shown, path) == 0 && !strchr(path, '"') && strlen(path) <= room;
  free(shown);
  return can;
}

// The engine joins its arguments, with quotes round those that have a space, and then splits them
// again: at a "+", and at any byte that is not ASCII.
static void print_quake3_variable(const char *name, const char *path) {
  bool splits = false;
  for (const char *c = path; *c; c++) splits |= !SDL_isalnum(*c) && !strchr("/._-", *c);
  char *word = text_format(splits && !strchr(path, ' ') ? "\"%s\"" : "%s", path);
  printf(" +set %s", name);
  shell_print_word(word);
  free(word);
}

static void print_limits(const char *what) {
  printf("\nOpenArena cannot be given the path of %s. Paths may have no double quote or\n"
         "control character, and %d bytes between them.",
         what, ROOM_FOR_PATHS);
}

bool system_print_quake3_start(const package *packed, const char *folder) {
  if (!can_pass(folder, ROOM_FOR_PATHS)) {
    print_limits("this folder");
    puts(" Pack into another for a command to start it.");
    return false;
  }
  const char *source = packed->source_mod;
  if (source && !can_pass(source, ROOM_FOR_PATHS - strlen(folder))) {
    print_limits("your mod");
    puts(" So only edits to the packed copy show at once.");
    source = NULL;
  }
  fputs("\nTo play it against bots:\n\n  openarena", stdout);
  print_quake3_variable("fs_homepath", folder);
  if (source) print_quake3_variable("md25_mod", source);
  puts(" +set fs_steampath \"$HOME/.openarena\" +set net_enabled 0 +set sv_pure 0"
       " +set cl_renderer opengl1 +exec " QUAKE3_START_FILE "\n");
  return true;
}
