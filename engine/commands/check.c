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

typedef enum file_kind { MODEL_FILE, SIDECAR_FILE, RULES_FILE, OFFSET_FILE, OTHER_FILE } file_kind;

static const struct {
  const char *suffix, *plural;
} kinds[OTHER_FILE] = {
    [MODEL_FILE] = {".md2", "models"},
    [SIDECAR_FILE] = {sidecar_suffix, "sidecars"},
    [RULES_FILE] = {".lua", "Lua files"},
    [OFFSET_FILE] = {".dat", "offset files"},
};

typedef struct checker {
  host *host;
  name_set seen; // real paths of files and folders, so that links repeat nothing
  int files[OTHER_FILE];
  int characters;
} checker;

static file_kind kind_of(const char *path) {
  file_kind kind = MODEL_FILE;
  while (kind < OTHER_FILE && !text_ends_with(path, kinds[kind].suffix)) kind++;
  return kind;
}

static bool first_visit(checker *self, const char *path) {
  char *found = search_path_find(&self->host->search, path);
  char *real = found ? system_real_path(found) : NULL;
  bool first = name_set_add(&self->seen, real ? real : path);
  free(real);
  free(found);
  return first;
}

// Counts the files that a load read from its own folder or beside its model, but no stock ones.
static void count_files_read(checker *self, name_set *read, const char *prefix) {
  for (int i = 0; i < read->count; i++) {
    const char *path = read->names[i];
    file_kind kind = kind_of(path);
    if (kind != OTHER_FILE && text_starts_with(path, prefix) && first_visit(self, path)) {
      self->files[kind]++;
    }
  }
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

// One step shows a mistake that the rules would make as soon as a game started.
static void try_rules(const host *owner, const md25_character *character) {
  const md25_api *api = owner->api;
  md25_world *world = api->world_create(&owner->callbacks);
  md25_rules *rules = world ? api->rules_load(world, character, NULL) : NULL;
  if (rules && api->actor_create(world, rules, 1).generation) api->world_step(world, 0);
  api->world_destroy(world);
}

static void load(checker *self, const char *path, bool with_rules) {
  host *owner = self->host;
  name_set read = {0};
  owner->files_read = &read;
  md25_character *character = owner->api->character_load(&owner->callbacks, path, NULL);
  if (character) print_parts(self, character);
  if (character && with_rules) try_rules(owner, character);
  owner->api->character_free(character);
  owner->files_read = NULL;
  count_files_read(self, &read, path);
}

static void check_model(checker *self, const char *path) {
  if (!first_visit(self, path)) return;
  self->files[MODEL_FILE]++;
  load(self, path, false);
}

// A sidecar's ranges can be checked only against its model.
static void check_sidecar(checker *self, const char *path) {
  host *owner = self->host;
  char *model = text_slice(path, strlen(path) - strlen(sidecar_suffix));
  if (kind_of(model) == MODEL_FILE && search_path_kind(&owner->search, model) == PATH_FILE) {
    check_model(self, model);
  }
  free(model);
  if (!first_visit(self, path)) return;
  self->files[SIDECAR_FILE]++;
  if (!owner->api->sidecar_check(&owner->callbacks, path)) return;
  print_path(self, path);
  puts(": a sidecar, read without a model");
}

static bool holds_character(const name_set *files) {
  static const char *const signs[] = {"l_tris.md2", "u_tris.md2", "character.lua"};
  for (int i = 0; i < files->count; i++) {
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

static void check_file_if_known(checker *self, const char *path) {
  if (kind_of(path) == MODEL_FILE) check_model(self, path);
  if (kind_of(path) == SIDECAR_FILE) check_sidecar(self, path);
}

// Empties `names`.
static void check_each(checker *self, const char *folder, name_set *names,
                       void (*check)(checker *, const char *)) {
  for (int i = 0; i < names->count; i++) {
    char *path = path_join(folder, names->names[i]);
    check(self, path);
    free(path);
  }
  name_set_clear(names);
}

static void check_folder(checker *self, const char *folder) {
  if (!first_visit(self, folder)) return;
  const search_path *search = &self->host->search;
  name_set files = {0}, folders = {0};
  if (!search_path_list(search, folder, PATH_FILE, &files)) {
    report(MD25_ERROR, path_for_display(folder), 0, "cannot list it: %s", strerror(errno));
  }
  search_path_list(search, folder, PATH_FOLDER, &folders);
  if (holds_character(&files)) check_character(self, folder);
  check_each(self, folder, &files, check_file_if_known);
  check_each(self, folder, &folders, check_folder);
}

static void check_operand(checker *self, const char *typed) {
  char *path = host_locate(self->host, typed, "file or folder");
  if (!path) return;
  file_kind kind = kind_of(path);
  if (search_path_kind(&self->host->search, path) == PATH_FOLDER) {
    check_folder(self, path);
  } else if (kind == SIDECAR_FILE) {
    check_sidecar(self, path);
  } else if (kind == RULES_FILE || kind == OFFSET_FILE) {
    report(MD25_ERROR, typed, 0, "this is checked with its character; name the folder%s",
           kind == RULES_FILE ? ", or run \"md25 trace --rules FILE\"" : "");
  } else {
    check_model(self, path); // whatever its name, its bytes say what it is
  }
  free(path);
}

static exit_status run_check(host *owner, const options *chosen) {
  checker self = {.host = owner};
  for (int i = 0; i < chosen->operand_count; i++) check_operand(&self, chosen->operands[i]);
  name_set_clear(&self.seen);

  int files = 0;
  printf("%d characters", self.characters);
  for (file_kind kind = MODEL_FILE; kind < OTHER_FILE; kind++) {
    if (self.files[kind] || kind <= SIDECAR_FILE) {
      printf(", %d %s", self.files[kind], kinds[kind].plural);
    }
    files += self.files[kind];
  }
  int errors = report_count(MD25_ERROR);
  printf("\n%d files, %d errors, %d warnings\n", files, errors, report_count(MD25_WARNING));
  return errors ? EXIT_BAD_INPUT : EXIT_OK;
}

const command check_command = {
    .name = "check",
    .usage = "PATH...",
    .summary = "load models, sidecars and folders, and list their faults",
    .details =
        "Loads each model, sidecar or folder, reports its faults and says which sidecar each\n"
        "model uses. Folders are walked, and a character's folder is loaded whole, with its\n"
        "rules. Warnings alone leave the exit status at 0.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .run = run_check,
};
