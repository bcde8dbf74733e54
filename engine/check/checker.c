#include "check/checker.h"

#include "base/report.h"
#include "base/text.h"
#include "check/rules.h"
#include "pack/gather.h"
#include "plugins/files/src/path.h"
#include "plugins/md25/src/base/encoding.h"

#include <stdlib.h>
#include <string.h>

void checker_free(checker *self) {
  name_set_clear(&self->seen);
  name_set_clear(&self->rules);
}

// ---- Checking each thing once ------------------------------------------------------------------

char *checker_identify(const search_path *search, const char *path) {
  char *found = search_path_find(search, path);
  char *real = found ? system_real_path(found) : NULL;
  free(found);
  return real ? real : search_path_describe(search, path);
}

bool checker_first_visit(checker *self, const char *tag, const char *path) {
  char *identity = checker_identify(&self->host->search, path),
       *key = text_format("%s\n%s", identity, tag);
  bool first = name_set_add(&self->seen, key);
  free(key);
  free(identity);
  return first;
}

// Adds a file to the totals. Returns false if this checker has met it before.
static bool count_once(checker *self, const char *path) {
  char *identity = checker_identify(&self->host->search, path);
  tally_add(&self->run->totals, path, identity);
  bool first = name_set_add(&self->seen, identity);
  free(identity);
  return first;
}

// Counts the files that a load read from its own folder or beside its model, and empties `read`.
static void count_files_read(checker *self, name_set *read, const char *loaded) {
  bool is_folder = search_path_kind(&self->host->search, loaded) == PATH_FOLDER;
  char *folder = is_folder ? path_join(loaded, "*") : text_copy(loaded);
  folder[path_file_name(folder) - folder] = '\0';
  for (int i = 0; i < read->count; i++) {
    const char *path = read->names[i];
    if (file_kind_of(path) != OTHER_FILE && text_starts_with(path, folder)) count_once(self, path);
  }
  free(folder);
  name_set_clear(read);
}

// ---- Rules -------------------------------------------------------------------------------------

const name_set *checker_named_rules(checker *self) {
  const name_set *typed = &self->run->rules;
  for (int i = 0; !self->rules_located && i < typed->count; i++) {
    search_path_add_typed(&self->host->search, typed->names[i]);
    char *path = host_locate_rules(self->host, typed->names[i]);
    if (path) name_set_add(&self->rules, path);
    if (path) count_once(self, path);
    free(path);
  }
  self->rules_located = self->run->rules_tried = true;
  return &self->rules;
}

void checker_run_rules(checker *self, const md25_character *character, const char *rules,
                       const scenario *played) {
  name_set read = {0};
  self->host->files_read = &read;
  check_rules(self->host, character, rules, played, self->on_stand_in);
  self->host->files_read = NULL;
  for (int i = 0; i < read.count; i++) {
    const char *path = read.names[i];
    checker_first_visit(self, "compiled", path);
    if (!text_starts_with(path, "scripts/anim/")) count_once(self, path); // no stock ones
  }
  name_set_clear(&read);
}

void check_module(checker *self, const char *path, const md25_character *character) {
  count_once(self, path);
  if (checker_first_visit(self, "compiled", path)) check_lua_syntax(self->host, character, path);
}

// ---- Models and their companions ---------------------------------------------------------------

static void print_path(const checker *self, const char *path) {
  char *file = search_path_describe(&self->host->search, path);
  text_print(stdout, file);
  free(file);
}

// Those that give the part a scene.
static void print_additions(const checker *self, const md25_character *character, int part) {
  const md25_api *api = self->host->api;
  const char *plain = api->character_part(character, part)->sidecar;
  name_set printed = {0};
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = api->character_scene(character, part, i)); i++) {
    if (!scene->sidecar || scene->sidecar == plain || !name_set_add(&printed, scene->sidecar))
      continue;
    fputs(", and ", stdout);
    print_path(self, scene->sidecar);
  }
  name_set_clear(&printed);
}

static void print_parts(const checker *self, const md25_character *character) {
  const md25_api *api = self->host->api;
  for (int i = 0; api->character_part(character, i); i++) {
    const md25_part_info *part = api->character_part(character, i);
    // A lone skeleton's torso has no file or triangles of its own.
    if (!part->mesh || (i > 0 && part->mesh->index_count == 0)) continue;
    int scenes = 0;
    while (api->character_scene(character, i, scenes)) scenes++;
    print_path(self, part->mesh->path);
    printf(": %d poses, %d scenes, %s", part->mesh->pose_count, scenes,
           part->sidecar ? "sidecar " : "no sidecar");
    if (part->sidecar) print_path(self, part->sidecar);
    print_additions(self, character, i);
    putchar('\n');
  }
}

void check_download(checker *self, const char *path) {
  if (!checker_first_visit(self, "download", path)) return;
  input_file file = search_path_read(&self->host->search, path);
  const char *problem = file.bytes ? mdi_failed_download((md25_file){file.bytes, file.size}) : NULL;
  free(file.bytes);
  if (!problem) return;
  char *name = search_path_describe(&self->host->search, path);
  report(MD25_WARNING, name, 0, "%s", problem);
  free(name);
}

static void add_images(const md25_api *api, const md25_character *character, int part, int model,
                       name_set *images) {
  md25_model_info info = {.size = sizeof info};
  for (int skin = 0; api->character_model(character, part, model, skin, &info); skin++) {
    for (int i = 0; info.mesh && i < info.mesh->surface_count; i++) {
      if (info.skins[i].image) name_set_add(images, info.skins[i].image);
    }
  }
}

// The plugin finds skins by their names, and never opens one.
static void check_skins(checker *self, const md25_character *character) {
  const md25_api *api = self->host->api;
  name_set images = {0};
  md25_model_info info = {.size = sizeof info};
  for (int part = 0; api->character_part(character, part); part++) {
    for (int model = 0; api->character_model(character, part, model, 0, &info); model++) {
      add_images(api, character, part, model, &images);
    }
  }
  for (int i = 0; i < images.count; i++) check_download(self, images.names[i]);
  name_set_clear(&images);
}

md25_character *checker_load(checker *self, const char *path) {
  host *owner = self->host;
  name_set read = {0};
  owner->files_read = &read;
  md25_character_options loading = {
      .size = sizeof loading, .thorough = true, .no_skins = self->replaced_files};
  md25_character *character = host_load_cached(owner, path, &loading);
  owner->files_read = NULL;
  count_files_read(self, &read, path);
  if (character) check_skins(self, character);
  if (character) print_parts(self, character);
  return character;
}

void check_for_target(checker *self, const char *path) {
  if (!self->run->target) return;
  pack_source from = {self->host, self->mod, path, .for_game = true, .only_checked = true};
  package packed;
  if (package_gather(&packed, &from)) target_convert(self->run->target, &packed);
  package_free(&packed);
}

// Of a mod, pack converts only the character, so its other models are of no concern to the target.
static void load_and_run(checker *self, const char *path, bool with_rules) {
  const name_set *named = with_rules ? checker_named_rules(self) : NULL;
  md25_character *character = checker_load(self, path);
  for (int i = 0; character && named && i < SDL_max(named->count, 1); i++) {
    checker_run_rules(self, character, named->count > 0 ? named->names[i] : NULL, NULL);
  }
  if (character && !self->mod && !self->replaced_files) check_for_target(self, path);
  self->host->api->character_free(character);
}

void check_character(checker *self, const char *path) {
  if (!checker_first_visit(self, "character", path)) return;
  self->run->totals.characters++;
  load_and_run(self, path, true);
}

void check_model(checker *self, const char *path, bool with_rules) {
  if (count_once(self, path)) load_and_run(self, path, with_rules);
}

// A sidecar's ranges can be checked only against its model.
void check_sidecar(checker *self, const char *path) {
  host *owner = self->host;
  size_t length = file_added_model_length(path);
  char *model = text_slice(path, length > 0 ? length : (size_t)(strrchr(path, '.') - path));
  if (file_kind_of(model) == MODEL_FILE && search_path_kind(&owner->search, model) == PATH_FILE) {
    check_model(self, model, false);
  }
  free(model);
  if (!count_once(self, path) || !owner->api->sidecar_check(&owner->callbacks, path)) return;
  print_path(self, path);
  puts(": a sidecar, read without a model");
}

// The numbered maps are read as one, so the first of them stands for all.
void check_clip_map(checker *self, const char *path) {
  host *owner = self->host;
  if (!count_once(self, path)) return;
  name_set read = {0};
  owner->files_read = &read;
  md25_clip_map *map = owner->api->clip_map_load(&owner->callbacks, path);
  owner->files_read = NULL;
  count_files_read(self, &read, path);
  if (!map) return;
  print_path(self, path);
  printf(": %d layers, %d picnums, %d aliases\n", map->layer_count, map->picnum_count,
         map->alias_count);
  owner->api->clip_map_free(map);
}
