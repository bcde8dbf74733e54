#include "running_mod.h"

#include "base/text.h"
#include "packed_files.h"
#include "system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_SIZE = 900 }; // both games cut a line at 1024 bytes

// Seconds for which actors hold their last pose while rules fail, so that an error in a branch that
// seldom runs does not make the game's own players flash up.
static const double longest_failure = 0.5;

struct running_mod {
  mod_setup setup; // whose paths are the next two
  char folder[PATH_SIZE], source[PATH_SIZE];
  packed_files *files;

  md25_character *character; // these are all NULL or empty while the mod is broken
  md25_world *world;
  md25_rules *rules;
  game_table table;

  bool has_run; // a step has succeeded, at `last_success`
  double last_success;
  char error[LINE_SIZE]; // the latest since the last good load, or ""
};

static void print(const running_mod *mod, const char *format, ...) {
  char line[LINE_SIZE] = "md25: ";
  size_t used = strlen(line);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line + used, sizeof line - used, format, arguments);
  va_end(arguments);
  mdi_make_printable(line);
  mod->setup.print(line);
}

static void report(void *user, const md25_message *message) {
  static const char *const labels[] = {
      [MD25_ERROR] = "error: ", [MD25_WARNING] = "warning: ", [MD25_PRINT] = ""};
  running_mod *mod = user;
  char line[16] = "", text[LINE_SIZE];
  if (message->line > 0) snprintf(line, sizeof line, ":%d", message->line);
  bool has_file = message->file && *message->file;
  snprintf(text, sizeof text, "%s%s%s%s%s", has_file ? message->file : "", line,
           has_file ? ": " : "", labels[message->severity], message->text);
  if (message->severity == MD25_ERROR) memcpy(mod->error, text, sizeof text);
  print(mod, "%s", text);
}

// ---- Loading -----------------------------------------------------------------------------------

static md25_character *load_character(const running_mod *mod) {
  md25_character_options options = {.size = sizeof options, .no_skins = mod->setup.no_skins};
  const char *path = packed_files_character(mod->files);
  return path ? md25_character_load(running_mod_host(mod), path, &options) : NULL;
}

static bool read_table(const running_mod *mod, game_table *table) {
  return game_table_read(table, running_mod_host(mod), mod->setup.table, mod->setup.table_kinds);
}

static void unload(running_mod *mod) {
  md25_world_destroy(mod->world);
  md25_character_free(mod->character);
  game_table_free(&mod->table);
  mod->character = NULL;
  mod->world = NULL;
  mod->rules = NULL;
  mod->has_run = false;
}

static bool load(running_mod *mod) {
  mod->character = load_character(mod);
  if (mod->character && read_table(mod, &mod->table))
    mod->world = md25_world_create(running_mod_host(mod));
  if (mod->world)
    mod->rules = md25_rules_load(mod->world, mod->character, packed_files_rules(mod->files));
  if (mod->rules) {
    mod->error[0] = '\0';
    return true;
  }
  unload(mod);
  print(mod, "players are the game's own until that is mended");
  return false;
}

static bool reload(running_mod *mod) {
  game_table table = {0};
  md25_character *fresh = load_character(mod);
  if (!fresh || !read_table(mod, &table) || !md25_world_reload(mod->world, mod->character, fresh)) {
    md25_character_free(fresh);
    game_table_free(&table);
    print(mod, "the mod runs on as it was before that save");
    return false;
  }
  md25_character_free(mod->character);
  game_table_free(&mod->table);
  mod->character = fresh;
  mod->table = table;
  mod->error[0] = '\0';
  return true;
}

// Returns false, with nothing changed, if memory runs out.
static bool open_files(running_mod *mod) {
  md25_files_options options = {.size = sizeof options, .user = mod, .report = report};
  packed_files *files =
      packed_files_open(mod->folder, *mod->source ? mod->source : NULL, mod->setup.table, &options);
  if (!files) return false;
  unload(mod);
  packed_files_close(mod->files);
  mod->files = files;
  return true;
}

running_mod *running_mod_open(const mod_setup *setup) {
  running_mod *mod = calloc(1, sizeof *mod);
  if (!mod) return NULL;
  mod->setup = *setup;
  snprintf(mod->folder, sizeof mod->folder, "%s", setup->folder);
  snprintf(mod->source, sizeof mod->source, "%s", setup->source ? setup->source : "");
  mod->setup.folder = mod->folder;
  mod->setup.source = mod->source;
  if (!open_files(mod)) {
    free(mod);
    return NULL;
  }
  load(mod);
  return mod;
}

void running_mod_close(running_mod *mod) {
  if (!mod) return;
  unload(mod);
  packed_files_close(mod->files);
  free(mod);
}

mod_change running_mod_poll(running_mod *mod) {
  packed_change change = packed_files_poll(mod->files);
  if (change == PACKED_UNCHANGED) return MOD_UNCHANGED;
  if (change == PACKED_REPACKED && !open_files(mod)) return MOD_UNCHANGED;
  bool has_world = mod->world != NULL;
  bool loaded = has_world ? reload(mod) : load(mod);
  if (loaded) print(mod, "reloaded");
  if (!has_world) return MOD_REPLACED;
  return loaded ? MOD_RELOADED : MOD_UNCHANGED;
}

// ---- Running -----------------------------------------------------------------------------------

bool running_mod_step(running_mod *mod, double now) {
  if (!mod->world) return false;
  if (!md25_world_step(mod->world, now))
    return mod->has_run && now >= mod->last_success && now < mod->last_success + longest_failure;
  if (md25_world_awake(mod->world) > 0) mod->has_run = true; // an empty world proves nothing
  mod->last_success = now;
  return true;
}

md25_world *running_mod_world(const running_mod *mod) {
  return mod->world;
}

md25_rules *running_mod_rules(const running_mod *mod) {
  return mod->rules;
}

const md25_character *running_mod_character(const running_mod *mod) {
  return mod->character;
}

const game_table *running_mod_table(const running_mod *mod) {
  return &mod->table;
}

const md25_host *running_mod_host(const running_mod *mod) {
  return packed_files_host(mod->files);
}

md25_input running_mod_input(const running_mod *mod, const char *name) {
  const md25_input_info *input = NULL;
  for (int i = 0; mod->rules && (input = md25_rules_input(mod->rules, i)) != NULL; i++) {
    if (strcmp(input->name, name) == 0) return md25_world_input(mod->world, name);
  }
  return (md25_input){0};
}

void running_mod_describe(running_mod *mod) {
  const char *rules = packed_files_rules(mod->files);
  if (mod->world) {
    print(mod, "character %s, in %s", packed_files_character(mod->files), mod->folder);
    print(mod, "rules %s",
          rules ? packed_files_place(mod->files, rules) : "are the character's own");
  } else {
    print(mod, "no character or rules are in use, as the mod in %s is broken", mod->folder);
  }
  if (*mod->error) print(mod, "%s", mod->error);
}
