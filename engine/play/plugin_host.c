#include "play/plugin_host.h"

#include "base/report.h"
#include "base/text.h"
#include "files/home.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/hash.h"
#include "plugins/files/src/input_file.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

const char host_demo_character[] = "players/demo";

// `user` is the host's first member.
static md25_file_status read_and_note(void *user, const char *path, md25_file *file) {
  const host *self = user;
  md25_file_status status = file_host_read(user, path, file);
  if (self->files_read && status != MD25_FILE_MISSING) name_set_add(self->files_read, path);
  return status;
}

static md25_file_status read_for_plugin(void *user, const char *path, md25_file *file) {
  host *self = user;
  md25_file_status status = read_and_note(user, path, file);
  if (status != MD25_FILE_READ || !gltf_models_takes(path, *file)) return status;
  self->raw_files.release_file(user, file);
  *file = gltf_models_convert(&self->gltfs, &self->raw_files, &self->search, path);
  return file->bytes ? MD25_FILE_READ : MD25_FILE_UNREADABLE;
}

static void report_for_plugin(void *user, const md25_message *message) {
  const host *self = user;
  md25_message explained = gltf_models_explain(&self->gltfs, message);
  self->raw_files.report(user, &explained);
}

static bool load_plugin(host *self, const char *path) {
  self->library = SDL_LoadObject(path);
  if (!self->library) {
    return FAIL(path, 0, "cannot load the plugin (%s); if md25 is in a zip, unpack all of it first",
                SDL_GetError());
  }

  // C has no cast from an object pointer to a function pointer.
  union {
    void *address;
    md25_plugin_entry *call;
  } entry = {SDL_LoadFunction(self->library, MD25_PLUGIN_ENTRY)};
  if (!entry.address) return FAIL(path, 0, "this library is not the md25 plugin");

  self->api = entry.call(MD25_API_VERSION);
  if (self->api && self->api->size >= sizeof *self->api) return true;
  return FAIL(path, 0, "the plugin is older than this program; build or install both again");
}

static bool add_game(host *self, const char *game, boundary limit) {
  path_kind kind = system_path_kind(game);
  if (kind == PATH_MISSING) return FAIL(game, 0, "there is no such folder or archive for --game");
  if (kind != PATH_FOLDER && (kind != PATH_FILE || file_type_by_name(game) != FILE_ARCHIVE)) {
    return FAIL(game, 0, "--game takes a folder, a .pak or a .pk3, and this is another file");
  }
  if (!search_path_add_game(&self->search, game, limit)) self->lacks_a_game = true;
  return true;
}

bool host_add_named_games(host *self, const char *const *games, int count) {
  bool added = true;
  for (int i = 0; added && i < count; i++) {
    added = add_game(self, games[i], search_path_boundary(&self->search, games[i], BOUNDARY_GAME));
  }
  return added;
}

bool host_open(host *self, const char *const *games, int game_count) {
  *self = (host){.files = {.search = &self->search},
                 .raw_files = file_host_callbacks(&self->files),
                 .search = {.context = &report_context}};
  self->raw_files.read_file = read_and_note;
  self->callbacks = self->raw_files;
  self->callbacks.read_file = read_for_plugin;
  self->callbacks.report = report_for_plugin;
  char *plugin = home_open(&self->search);
  bool opened =
      plugin && load_plugin(self, plugin) && host_add_named_games(self, games, game_count);
  free(plugin);
  return opened;
}

void host_add_game_around(host *self, const char *typed) {
  search_path_set_base_around(&self->search, typed);
}

void host_close(host *self) {
  if (self->cache) self->api->cache_free(self->cache);
  gltf_models_free(&self->gltfs);
  file_host_free(&self->files);
  search_path_free(&self->search);
  if (self->library) SDL_UnloadObject(self->library);
}

char *host_locate(const host *self, const char *typed, const char *what) {
  if (self->overlaid && strcmp(typed, self->overlaid) == 0) return text_copy(typed);
  char *path = search_path_interpret(&self->search, typed);
  if (!path) {
    const char *where = path_is_on_disk(typed) ? "" : ", on disk or on the search path";
    report(MD25_ERROR, typed, 0, "there is no such %s%s", what, where);
  }
  return path;
}

// A mod that has been cut short looks like any other archive, so damage comes first.
static void refuse_archive(const host *self, const char *typed, const char *path) {
  char *on_disk = search_path_find(&self->search, path);
  archive *opened = on_disk ? archive_open(&report_context, on_disk) : NULL;
  if (opened || !on_disk) {
    report(MD25_ERROR, typed, 0,
           "this is an archive; give it to --game, and name a folder or a model in it, or browse "
           "it with \"md25 ARCHIVE\". To be a mod, it needs " MANIFEST_NAME " at its top");
  }
  archive_close(opened);
  free(on_disk);
}

md25_character *host_load_character(const host *self, const char *typed,
                                    const md25_character_options *options) {
  char *path = typed ? host_locate(self, typed, "model or folder") : text_copy(host_demo_character);
  if (!path) return NULL;
  md25_character *character = NULL;
  if (file_type_by_name(path) == FILE_ARCHIVE &&
      search_path_kind(&self->search, path) == PATH_FILE) {
    refuse_archive(self, typed, path);
  } else {
    character = self->api->character_load(&self->callbacks, path, options);
  }
  free(path);
  return character;
}

static uint64_t hash_roots(const search_path *search) {
  uint64_t hash = EMPTY_HASH;
  for (int i = 0; i < search->count; i++) hash = hash_text(hash, search->roots[i].folder);
  return hash;
}

md25_character *host_load_cached(host *self, const char *path,
                                 const md25_character_options *options) {
  uint64_t roots = hash_roots(&self->search);
  if (!self->cache || roots != self->cached_roots) {
    self->api->cache_free(self->cache);
    self->cache = self->api->cache_create(&self->callbacks);
    self->cached_roots = roots;
  }
  return self->api->cache_load(self->cache, path, options);
}

bool host_is_one_model(const host *self, const md25_character *character) {
  const md25_part_info *second = self->api->character_part(character, 1);
  if (!second) return true;
  return !self->api->character_part(character, 2) && second->mesh && second->mesh->bone_count > 0 &&
         second->mesh->index_count == 0;
}

md25_character *host_load_model(const host *self, const char *typed) {
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *character = host_load_character(self, typed, &options);
  if (host_is_one_model(self, character)) return character;
  report(MD25_ERROR, typed, 0, "this character has several parts; name one model, such as %s",
         path_for_display(self->api->character_part(character, 0)->mesh->path));
  self->api->character_free(character);
  return NULL;
}

bool host_read_scenario(const host *self, const char *path, scenario *result) {
  char *file = search_path_describe(&self->search, path);
  input_file contents = input_file_genuine(search_path_read_or_pipe(&self->search, path));
  bool loaded = contents.bytes ? scenario_parse(result, file, contents.bytes, contents.size)
                               : FAIL(file, 0, "cannot read it: %s", contents.problem);
  free(contents.bytes);
  free(file);
  return loaded;
}

bool host_load_scenario(const host *self, const char *typed, scenario *result) {
  char *path = host_locate(self, typed, "scenario");
  bool loaded = path && host_read_scenario(self, path, result);
  free(path);
  return loaded;
}

char *host_locate_rules(const host *self, const char *typed) {
  if (!strpbrk(typed, "./") && system_path_kind(typed) != PATH_FILE) {
    char *stock = text_format("scripts/anim/%s.lua", typed);
    if (search_path_kind(&self->search, stock) == PATH_FILE) return stock;
    free(stock);
  }
  return host_locate(self, typed, "rules file");
}

md25_rules *host_load_rules(const host *self, md25_world *world, const md25_character *character,
                            const char *typed) {
  char *path = typed ? host_locate_rules(self, typed) : NULL;
  if (typed && !path) return NULL;
  md25_rules *rules = self->api->rules_load(world, character, path);
  free(path);
  return rules;
}
