#include "play/host.h"

#include "base/report.h"
#include "base/text.h"
#include "files/input_file.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

static const char demo_character[] = "players/demo";

static void remember_unreadable(host *self, const char *path, const char *reason) {
  free(self->unreadable);
  free(self->unreadable_reason);
  self->unreadable = path ? text_copy(path) : NULL;
  self->unreadable_reason = path ? text_copy(reason) : NULL;
}

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  host *self = user;
  char *found = search_path_find(&self->search, path);
  path_kind kind = found ? system_path_kind(found) : PATH_MISSING;
  input_file contents = {.problem = "it is not an ordinary file"}; // a pipe could block for ever
  if (kind == PATH_FILE) contents = input_file_read(found);
  free(found);

  if (kind == PATH_MISSING || kind == PATH_FOLDER) return MD25_FILE_MISSING;
  if (self->files_read) name_set_add(self->files_read, path);
  if (!contents.bytes) {
    remember_unreadable(self, path, contents.problem);
    return MD25_FILE_UNREADABLE;
  }
  *file = (md25_file){contents.bytes, contents.size};
  return MD25_FILE_READ;
}

static void release_file(void *user, md25_file *file) {
  (void)user;
  free((void *)file->bytes);
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  const host *self = user;
  name_set files = {0};
  search_path_list(&self->search, folder, PATH_FILE, &files);
  for (int i = 0; i < files.count; i++) add(list, files.names[i]);
  name_set_clear(&files);
}

// The plugin knows that a file is unreadable, but only the host knows why.
static void report_message(void *user, const md25_message *message) {
  host *self = user;
  const char *path = message->file ? message->file : "";
  char *file = search_path_describe(&self->search, path);
  if (self->unreadable && strcmp(self->unreadable, path) == 0) {
    report(message->severity, file, message->line, "cannot read it: %s", self->unreadable_reason);
    remember_unreadable(self, NULL, NULL);
  } else {
    report(message->severity, file, message->line, "%s", message->text);
  }
  free(file);
}

static bool load_plugin(host *self, const char *path) {
  self->library = SDL_LoadObject(path);
  if (!self->library) return FAIL(path, 0, "cannot load the plugin: %s", SDL_GetError());

  // C has no cast from an object pointer to a function pointer.
  union {
    void *address;
    md25_plugin_entry *call;
  } entry = {SDL_LoadFunction(self->library, MD25_PLUGIN_ENTRY)};
  if (!entry.address) return FAIL(path, 0, "this library is not the md25 plugin");

  self->api = entry.call(MD25_API_VERSION);
  if (self->api && self->api->size >= sizeof *self->api) return true;
  return FAIL(path, 0, "the plugin is older than this program; build both again");
}

static bool refuse_archive(const char *path) {
  return FAIL(path, 0, "archives are not read; unpack it and name the folder");
}

static bool add_game(host *self, const char *folder) {
  path_kind kind = system_path_kind(folder);
  if (kind == PATH_MISSING) return FAIL(folder, 0, "there is no such folder for --game");
  if (kind != PATH_FOLDER && path_is_archive(folder)) return refuse_archive(folder);
  if (kind != PATH_FOLDER) return FAIL(folder, 0, "--game takes a folder, and this is a file");
  search_path_add(&self->search, folder, "");
  return true;
}

bool host_open(host *self, const char *const *games, int game_count) {
  *self = (host){.callbacks = {.size = sizeof(md25_host),
                               .user = self,
                               .read_file = read_file,
                               .release_file = release_file,
                               .list_folder = list_folder,
                               .report = report_message}};
  char *home = SDL_GetBasePath();
  if (!home) return FAIL(NULL, 0, "cannot find the program's own folder: %s", SDL_GetError());
  char *plugin = path_join(home, system_plugin_name), *built = path_join(home, "game");
  SDL_free(home);

  search_path_add(&self->search, built, "");
  search_path_add(&self->search, MD25_SOURCE_FOLDER "/scripts/anim", "scripts/anim");
  search_path_add(&self->search, MD25_SOURCE_FOLDER "/data/framegroups", "");
  bool opened = load_plugin(self, plugin);
  for (int i = 0; opened && i < game_count; i++) opened = add_game(self, games[i]);
  free(plugin);
  free(built);
  return opened;
}

void host_close(host *self) {
  remember_unreadable(self, NULL, NULL);
  search_path_free(&self->search);
  if (self->library) SDL_UnloadObject(self->library);
}

char *host_locate(const host *self, const char *typed, const char *what) {
  char *path = search_path_interpret(&self->search, typed);
  if (!path) {
    const char *where = path_is_on_disk(typed) ? "" : ", on disk or on the search path";
    report(MD25_ERROR, typed, 0, "there is no such %s%s", what, where);
    return NULL;
  }
  if (path_is_archive(path) && search_path_kind(&self->search, path) == PATH_FILE) {
    refuse_archive(typed);
    free(path);
    return NULL;
  }
  return path;
}

md25_character *host_load_character(const host *self, const char *typed,
                                    const md25_character_options *options) {
  char *path = typed ? host_locate(self, typed, "model or folder") : text_copy(demo_character);
  if (!path) return NULL;
  md25_character *character = self->api->character_load(&self->callbacks, path, options);
  free(path);
  return character;
}

bool host_load_scenario(const host *self, const char *typed, scenario *result) {
  char *path = host_locate(self, typed, "scenario");
  if (!path) return false;
  char *file = search_path_describe(&self->search, path);
  free(path);

  input_file contents = {.problem = "it is a folder"};
  if (system_path_kind(file) != PATH_FOLDER) contents = input_file_read(file);
  bool loaded = contents.bytes ? scenario_parse(result, file, contents.bytes, contents.size)
                               : FAIL(file, 0, "cannot read it: %s", contents.problem);
  free(contents.bytes);
  free(file);
  return loaded;
}

// A bare word, such as "minimal", may name rules in scripts/anim.
static char *locate_rules(const host *self, const char *typed) {
  if (!strpbrk(typed, "./") && system_path_kind(typed) != PATH_FILE) {
    char *stock = text_format("scripts/anim/%s.lua", typed);
    if (search_path_kind(&self->search, stock) == PATH_FILE) return stock;
    free(stock);
  }
  return host_locate(self, typed, "rules file");
}

md25_rules *host_load_rules(const host *self, md25_world *world, const md25_character *character,
                            const char *typed) {
  char *path = typed ? locate_rules(self, typed) : NULL;
  if (typed && !path) return NULL;
  md25_rules *rules = self->api->rules_load(world, character, path);
  free(path);
  return rules;
}
