// The commands that start games on Windows. They read alike in the Command Prompt and PowerShell,
// which have no common way to pass a quote on to the engine. And older engines split their command
// line at every byte that is not ASCII. So the mod's path goes in a console script instead.
#include "pack/system.h"

#include "base/report.h"
#include "base/system_shell.h"
#include "base/text.h"
#include "pack/quake2.h"
#include "pack/quake3.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

#define SOURCE_SCRIPT "md25_mod.cfg" // with no '-', at which Quake 2 would end the command

const char system_darkplaces[] = ".\\darkplaces.exe";

void system_add_start_files(package *packed, const char *engine_folder) {
  if (!packed->source_mod) return;
  buffer text = {0};
  buffer_print(&text,
               "// Written by md25 pack: where the mod is, so that edits to it show at once.\n"
               "set md25_mod \"%s\"\n",
               packed->source_mod);
  char *name = path_join(engine_folder, SOURCE_SCRIPT);
  package_put(packed, name, text);
  free(name);
}

static void print_source(const package *packed) {
  if (packed->source_mod) fputs(" +exec " SOURCE_SCRIPT, stdout);
}

static void print_path(const char *path) {
  char *native = text_copy(path);
  for (char *slash = strchr(native, '/'); slash; slash = strchr(slash, '/')) *slash = '\\';
  shell_print_word(native);
  free(native);
}

// ---- Quake 2 -----------------------------------------------------------------------------------

bool system_quake2_takes_name(const char *name) {
  bool is_word = true;
  for (const char *c = name; *c; c++) is_word &= SDL_isalnum(*c) || strchr("._-", *c);
  return is_word || FAIL(name, 0,
                         "Quake 2 on Windows takes a folder's name of English letters, digits and "
                         "_ - . only; choose another");
}

// The first engine that a folder holds, or NULL. Others are often installed beside the original.
static const char *find_engine(const char *folder) {
  static const char *const engines[] = {"yquake2.exe", "q2pro.exe", "r1q2.exe", "quake2.exe", NULL};
  for (const char *const *engine = engines; *engine; engine++) {
    char *path = path_join(folder, *engine);
    bool found = system_path_kind(path) == PATH_FILE;
    free(path);
    if (found) return *engine;
  }
  return NULL;
}

void system_print_quake2_start(const package *packed, const char *folder) {
  char *parent = text_slice(folder, (size_t)(path_file_name(folder) - folder));
  const char *engine = find_engine(parent);
  if (engine) {
    if (strlen(parent) > strlen("C:/")) parent[strlen(parent) - 1] = '\0';
    fputs("\nStart a deathmatch that only this machine can join:\n\n  pushd", stdout);
    print_path(parent);
    putchar('\n');
  } else {
    puts("\nQuake 2 looks for this folder beside its own baseq2, so move it there, or pack it "
         "there.\n"
         "Then run this in Quake 2's folder, for a deathmatch that only this machine can join:\n");
  }
  printf("  .\\%s +set game %s", engine ? engine : "quake2.exe", path_file_name(folder));
  print_source(packed);
  puts(" " QUAKE2_MATCH);
  free(parent);
}

// ---- OpenArena ---------------------------------------------------------------------------------

bool system_print_quake3_start(const package *packed, const char *folder) {
  bool can_pass = true;
  for (const char *c = folder; *c; c++) can_pass &= (unsigned char)*c < 128 && *c != '+';
  if (!can_pass) {
    puts("\nOpenArena on Windows cannot be given a path with a + or a letter that is not English.\n"
         "Pack into another folder for a command to start it.");
    return false;
  }
  fputs("\nTo play it against bots, run this in OpenArena's folder:\n\n"
        "  .\\openarena.exe +set fs_homepath",
        stdout);
  print_path(folder);
  print_source(packed);
  puts(" +set net_enabled 0 +set sv_pure 0 +exec " QUAKE3_START_FILE "\n\n"
       "It needs the game's own client module as a DLL, baseoa\\cgamex86.dll or cgamex86_64.dll.");
  return true;
}
