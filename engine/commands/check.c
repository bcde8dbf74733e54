#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"
#include "files/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char sidecar_suffix[] = ".framegroups";

typedef enum file_kind {
  MODEL_FILE,
  SIDECAR_FILE,
  RULES_FILE,
  MAP_FILE,
  HELPER_FILE,
  OTHER_FILE
} file_kind;

static const struct {
  const char *suffix, *plural;
  file_kind kind;
} formats[] = {
    {".md2", "MD2 models", MODEL_FILE},    {".md3", "MD3 models", MODEL_FILE},
    {".mdl", "MDL models", MODEL_FILE},    {".obj", "OBJ models", MODEL_FILE},
    {".iqm", "IQM models", MODEL_FILE},    {".dpm", "DPM models", MODEL_FILE},
    {".zym", "ZYM models", MODEL_FILE},    {".psk", "PSK models", MODEL_FILE},
    {".psa", "PSA files", HELPER_FILE},    {sidecar_suffix, "sidecars", SIDECAR_FILE},
    {".lua", "Lua files", RULES_FILE},     {".map", "clip maps", MAP_FILE},
    {".dat", "offset files", HELPER_FILE}, {".cfg", "animation.cfg files", HELPER_FILE},
    {".anm", ".anm files", HELPER_FILE},   {".tag", ".tag files", HELPER_FILE},
    {".skin", ".skin files", HELPER_FILE}, {"", "other models", OTHER_FILE},
};

typedef struct checker {
  host *host;
  int first_walked;  // folders are listed in the search path's roots from this one on
  name_set seen;     // real paths of files and folders, so that links repeat nothing
  name_set rules;    // to try on each character in place of its own, as paths for the plugin
  const char *named; // the path that is being checked
  bool rules_tried;
  int files[COUNT_OF(formats)];
  int characters;
} checker;

static int format_of(const char *path) {
  int format = 0;
  while (!text_ends_with(path, formats[format].suffix)) format++;
  return format;
}

static file_kind kind_of(const char *path) {
  return formats[format_of(path)].kind;
}

static bool first_visit(checker *self, const char *path) {
  char *file = search_path_describe(&self->host->search, path);
  char *found = search_path_find(&self->host->search, path);
  char *real = found ? system_real_path(found) : NULL;
  bool first = name_set_add(&self->seen, real ? real : file);
  free(real);
  free(found);
  free(file);
  return first;
}

static bool count_once(checker *self, const char *path) {
  bool first = first_visit(self, path);
  self->files[format_of(path)] += first;
  return first;
}

// Counts the files that a load read from its own folder or beside its model, but no stock ones.
static void count_files_read(checker *self, name_set *read, const char *loaded) {
  bool is_folder = search_path_kind(&self->host->search, loaded) == PATH_FOLDER;
  char *folder = is_folder ? path_join(loaded, "*") : text_copy(loaded);
  folder[path_file_name(folder) - folder] = '\0';
  for (int i = 0; i < read->count; i++) {
    const char *path = read->names[i];
    if (kind_of(path) != OTHER_FILE && text_starts_with(path, folder)) count_once(self, path);
  }
  free(folder);
  name_set_clear(read);
}

static void print_path(const checker *self, const char *path) {
  char *file = search_path_describe(&self->host->search, path);
  text_print(stdout, file);
  free(file);
}

static void print_parts(const checker *self, const md25_character *character) {
  const md25_api *api = self->host->api;
  for (int i = 0; api->character_part(character, i); i++) {
    const md25_part_info *part = api->character_part(character, i);
    if (!part->mesh) continue;
    int scenes = 0;
    while (api->character_scene(character, i, scenes)) scenes++;
    print_path(self, part->mesh->path);
    printf(": %d poses, %d scenes, %s", part->mesh->pose_count, scenes,
           part->sidecar ? "sidecar " : "no sidecar");
    if (part->sidecar) print_path(self, part->sidecar);
    putchar('\n');
  }
}

// Mistakes hide in branches, so after a plain step each flag is flipped, each number is raised and
// each event happens, one at a time.
static void exercise(const md25_api *api, md25_world *world, md25_rules *rules) {
  md25_actor actor = api->actor_create(world, rules, 1);
  api->world_step(world, 0);
  const md25_input_info *info;
  for (int i = 0; (info = api->rules_input(rules, i)); i++) {
    md25_input handle = api->world_input(world, info->name);
    double now = i + 1,
           other = info->type == MD25_FLAG ? (info->number == 0 ? 1 : 0) : info->number + 100;
    api->actor_signal(world, actor, handle, now);
    api->actor_set_number(world, actor, handle, other);
    api->world_step(world, now);
    api->actor_set_number(world, actor, handle, info->number);
    api->world_step(world, now + 0.5);
  }
}

static void try_rules(const host *owner, const md25_character *character, const char *path) {
  md25_world *world = owner->api->world_create(&owner->callbacks);
  md25_rules *rules = owner->api->rules_load(world, character, path);
  if (rules) exercise(owner->api, world, rules);
  owner->api->world_destroy(world);
}

static void load(checker *self, const char *path, bool with_rules) {
  host *owner = self->host;
  name_set read = {0};
  owner->files_read = &read;
  md25_character_options loading = {.size = sizeof loading, .thorough = true};
  md25_character *character = owner->api->character_load(&owner->callbacks, path, &loading);
  if (character) print_parts(self, character);
  for (int i = 0; character && with_rules && i < SDL_max(self->rules.count, 1); i++) {
    try_rules(owner, character, self->rules.count > 0 ? self->rules.names[i] : NULL);
  }
  self->rules_tried |= with_rules;
  owner->api->character_free(character);
  owner->files_read = NULL;
  count_files_read(self, &read, path);
}

static void check_model(checker *self, const char *path, bool with_rules) {
  if (count_once(self, path)) load(self, path, with_rules);
}

// A sidecar's ranges can be checked only against its model.
static void check_sidecar(checker *self, const char *path) {
  host *owner = self->host;
  char *model = text_slice(path, strlen(path) - strlen(sidecar_suffix));
  if (kind_of(model) == MODEL_FILE && search_path_kind(&owner->search, model) == PATH_FILE) {
    check_model(self, model, false);
  }
  free(model);
  if (!count_once(self, path)) return;
  if (!owner->api->sidecar_check(&owner->callbacks, path)) return;
  print_path(self, path);
  puts(": a sidecar, read without a model");
}

// The numbered maps are read as one, so the first of them stands for all.
static void check_clip_map(checker *self, const char *path) {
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

// Many a prop is a tris.md2 or has an .anm, so such a folder counts only if the user named it.
static bool holds_character(const name_set *files, bool named) {
  static const char *const signs[] = {"l_tris.md2", "u_tris.md2", "lower.md3", "upper.md3",
                                      "character.lua"};
  for (int i = 0; i < files->count; i++) {
    if (named && (text_ends_with(files->names[i], ".anm") ||
                  SDL_strcasecmp(files->names[i], "tris.md2") == 0))
      return true;
    for (int sign = 0; sign < COUNT_OF(signs); sign++) {
      if (SDL_strcasecmp(files->names[i], signs[sign]) == 0) return true;
    }
  }
  return false;
}

static void check_character(checker *self, const char *folder) {
  self->characters++;
  load(self, folder, true);
}

static void check_archive(checker *self, const char *path);

static void check_file_if_known(checker *self, const char *path) {
  if (kind_of(path) == MODEL_FILE) check_model(self, path, false);
  if (kind_of(path) == SIDECAR_FILE) check_sidecar(self, path);
  if (kind_of(path) == MAP_FILE && SDL_strncasecmp(path_file_name(path), "_clipshape", 10) == 0)
    check_clip_map(self, path); // other maps are levels
  bool packed = text_ends_with(path, ".pak") || text_ends_with(path, ".pk3");
  if (packed) check_archive(self, path);
}

// Empties `names`.
static void check_each(checker *self, const char *folder, name_set *names,
                       void (*check)(checker *, const char *)) {
  for (int i = 0; i < names->count; i++) {
    if (text_starts_with(names->names[i], "._")) continue; // macOS's notes on another file
    char *path = path_join(folder, names->names[i]);
    check(self, path);
    free(path);
  }
  name_set_clear(names);
}

// Every model's load asks for the folder's files, and listing them takes a system call for each.
static void check_files(checker *self, const char *folder, name_set *files) {
  listed_folder listed = {.path = folder};
  search_path_list(&self->host->search, folder, PATH_FILE, &listed.files);
  const listed_folder *outer = self->host->listed;
  self->host->listed = &listed;
  check_each(self, folder, files, check_file_if_known);
  self->host->listed = outer;
  name_set_clear(&listed.files);
}

static void check_folder(checker *self, const char *folder) {
  const search_path *all = &self->host->search;
  search_path walked = *all;
  walked.roots += self->first_walked;
  walked.count -= self->first_walked;
  if (self->first_walked == 0 && !first_visit(self, folder)) return;
  name_set files = {0}, folders = {0};
  if (!search_path_list(&walked, folder, PATH_FILE, &files)) {
    report(MD25_ERROR, path_for_display(folder), 0, "cannot list it: %s", strerror(errno));
  }
  search_path_list(&walked, folder, PATH_FOLDER, &folders);
  if (holds_character(&files, folder == self->named)) check_character(self, folder);
  check_files(self, folder, &files);
  check_each(self, folder, &folders, check_folder);
}

// It goes on top of the search path meanwhile, so that its models find their own skins.
static void check_archive(checker *self, const char *path) {
  search_path *search = &self->host->search;
  int outer = self->first_walked;
  char *file = search_path_find(search, path); // NULL inside another archive
  if (file && first_visit(self, path) && search_path_add_archive(search, file)) {
    self->first_walked = search->count - 1;
    check_folder(self, "");
    search_path_truncate(search, self->first_walked);
    self->first_walked = outer;
  }
  free(file);
}

static bool names_rules(const char *typed) {
  return kind_of(typed) == RULES_FILE &&
         SDL_strcasecmp(path_file_name(typed), "character.lua") != 0;
}

static void check_operand(checker *self, const char *typed) {
  char *path = host_locate(self->host, typed, "file or folder");
  if (!path) return;
  self->named = path;
  file_kind kind = kind_of(path);
  if (search_path_kind(&self->host->search, path) == PATH_FOLDER) {
    check_folder(self, path);
  } else if (path_is_archive(path)) {
    check_archive(self, path);
  } else if (kind == SIDECAR_FILE) {
    check_sidecar(self, path);
  } else if (kind == MAP_FILE) {
    check_clip_map(self, path);
  } else if (kind == RULES_FILE) {
    check_character(self, path); // its character.lua
  } else if (kind == HELPER_FILE) {
    report(MD25_ERROR, typed, 0,
           "this is checked with its model or character; name that, or the folder");
  } else {
    check_model(self, path, self->rules.count > 0); // whatever its name, its bytes say what it is
  }
  free(path);
}

static void add_rules(checker *self, const char *typed) {
  char *path = host_locate_rules(self->host, typed);
  if (path) name_set_add(&self->rules, path);
  if (path) count_once(self, path);
  free(path);
}

static void print_totals(const checker *self) {
  int files = 0;
  printf("%d characters", self->characters);
  for (int i = 0; i < COUNT_OF(formats); i++) {
    if (self->files[i] > 0) printf(", %d %s", self->files[i], formats[i].plural);
    files += self->files[i];
  }
  printf("\n%d files, %d errors, %d warnings\n", files, report_count(MD25_ERROR),
         report_count(MD25_WARNING));
}

static exit_status run_check(host *owner, const options *chosen) {
  checker self = {.host = owner};
  if (chosen->simulation.rules) add_rules(&self, chosen->simulation.rules);
  for (int i = 0; i < chosen->operand_count; i++) {
    if (names_rules(chosen->operands[i])) add_rules(&self, chosen->operands[i]);
  }
  for (int i = 0; i < chosen->operand_count; i++) {
    if (!names_rules(chosen->operands[i])) check_operand(&self, chosen->operands[i]);
  }
  const char *usual = owner->overlaid ? owner->overlaid : host_demo_character;
  if (self.rules.count > 0 && !self.rules_tried) check_character(&self, usual);
  print_totals(&self);
  name_set_clear(&self.seen);
  name_set_clear(&self.rules);
  int faults =
      report_count(MD25_ERROR) + (chosen->given[OPTION_STRICT] ? report_count(MD25_WARNING) : 0);
  return faults > 0 ? EXIT_BAD_INPUT : EXIT_OK;
}

const command check_command = {
    .name = "check",
    .usage = "PATH...",
    .summary = "load models, sidecars, rules, folders and archives, and list their faults",
    .details =
        "Loads each model, sidecar, folder or archive, reports its faults and says which sidecar\n"
        "each model uses. A character's folder is loaded whole, and its rules get each input in\n"
        "turn. Rules that are named are tried on the characters named, or else on the demo.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .accepts = OPTIONS(OPTION_RULES, OPTION_STRICT),
    .run = run_check,
};
