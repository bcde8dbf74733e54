// The command that starts OpenArena.
#include "base/text.h"
#include "mod/shell.h"
#include "pack/quake3.h"

#include <stdlib.h>
#include <string.h>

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
static void print_variable(const char *name, const char *path) {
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

void quake3_print_start(const package *packed, const char *folder) {
  if (!can_pass(folder, ROOM_FOR_PATHS)) {
    print_limits("this folder");
    puts(" Pack into another for a command to start it.");
    return;
  }
  const char *source = packed->source_mod;
  if (source && !can_pass(source, ROOM_FOR_PATHS - strlen(folder))) {
    print_limits("your mod");
    puts(" So only edits to the packed copy show at once.");
    source = NULL;
  }
  fputs("\nTo play it against bots:\n\n  openarena", stdout);
  print_variable("fs_homepath", folder);
  if (source) print_variable("md25_mod", source);
  puts(" +set fs_steampath \"$HOME/.openarena\" +set net_enabled 0 +set sv_pure 0"
       " +set cl_renderer opengl1 +exec " QUAKE3_START_FILE "\n\n"
       "It needs sv_pure 0: on a pure server the game ignores md25, and shows its own players.\n"
       "In the game's console, \"\\md25\" says what is in use.");
}
