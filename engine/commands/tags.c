#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// With a `part`, each row ends with that and the model's file.
static void print_tags(const md25_api *api, const md25_mesh *mesh, int pose, const char *part) {
  md25_part still = {.mesh = mesh,
                     .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                     .weight_count = 1,
                     .weights = {{pose, 1}}};
  const char *name;
  for (int i = 0; (name = api->mesh_attachment(mesh, i)); i++) {
    float matrix[16];
    api->part_attachment(&still, name, matrix);
    text_print_cell(stdout, name);
    for (int axis = 0; axis < 3; axis++) {
      putchar('\t');
      number_print(stdout, matrix[12 + axis], 6);
    }
    const char *const places[] = {part, path_file_name(mesh->path)};
    for (int k = 0; part && k < COUNT_OF(places); k++) {
      putchar('\t');
      text_print_cell(stdout, places[k]);
    }
    putchar('\n');
  }
}

// Goes through every model of every part. Start it zeroed, but for `api` and `character`.
typedef struct model_walk {
  const md25_api *api;
  const md25_character *character;
  int part, next_model;
} model_walk;

// NULL past the last.
static const md25_mesh *next_mesh(model_walk *walk) {
  while (walk->api->character_part(walk->character, walk->part)) {
    md25_model_info info = {.size = sizeof info};
    if (!walk->api->character_model(walk->character, walk->part, walk->next_model++, 0, &info)) {
      walk->part++;
      walk->next_model = 0;
    } else if (info.mesh) {
      return info.mesh;
    }
  }
  return NULL;
}

static bool has_pose(int pose, int count, const char *typed) {
  return pose < count ||
         FAIL(typed, 0, "there is no pose %d; it has poses 0 to %d", pose, count - 1);
}

// As when they play, pose 0 stands in for one that a model lacks.
static bool print_character(const md25_api *api, const md25_character *character, int pose,
                            const char *typed) {
  model_walk walk = {.api = api, .character = character};
  int most = 0;
  for (const md25_mesh *mesh; (mesh = next_mesh(&walk));) most = SDL_max(most, mesh->pose_count);
  if (!has_pose(pose, most, typed)) return false;
  puts("name\tx\ty\tz\tpart\tmodel");
  walk = (model_walk){.api = api, .character = character};
  for (const md25_mesh *mesh; (mesh = next_mesh(&walk));) {
    print_tags(api, mesh, pose < mesh->pose_count ? pose : 0,
               api->character_part(character, walk.part)->name);
  }
  return true;
}

static const md25_character_options no_skins = {.size = sizeof no_skins, .no_skins = true};

// A folder need not be a character, so only a fault in a description is worth a word.
static void report_if_described(void *user, const md25_message *message) {
  (void)user;
  if (message->severity != MD25_ERROR || !message->file || !text_ends_with(message->file, ".lua"))
    return;
  report(MD25_WARNING, message->file, message->line, "its attachments are left out: %s",
         message->text);
}

// The character in a model's folder, which may give the model more attachments; or NULL.
static md25_character *load_character_around(const host *owner, const md25_mesh *mesh) {
  md25_host quiet = owner->callbacks;
  quiet.report = report_if_described;
  char *folder = text_slice(mesh->path, (size_t)(path_file_name(mesh->path) - mesh->path));
  md25_character *around = owner->api->character_load(&quiet, folder, &no_skins);
  free(folder);
  return around;
}

static bool print_model(const host *owner, const md25_mesh *lone, int pose, const char *typed) {
  if (!has_pose(pose, lone->pose_count, typed)) return false;
  bool is_file = SDL_strcasecmp(path_file_name(typed), path_file_name(lone->path)) == 0;
  md25_character *around = is_file ? load_character_around(owner, lone) : NULL;
  model_walk walk = {.api = owner->api, .character = around};
  const md25_mesh *mesh = next_mesh(&walk);
  while (mesh && strcmp(mesh->path, lone->path) != 0) mesh = next_mesh(&walk);
  puts("name\tx\ty\tz");
  print_tags(owner->api, mesh ? mesh : lone, pose, NULL);
  owner->api->character_free(around);
  return true;
}

static exit_status run_tags(host *owner, const options *chosen) {
  const md25_api *api = owner->api;
  const char *typed = chosen->operands[0];
  md25_character *character = host_load_character(owner, typed, &no_skins);
  if (!character) return EXIT_BAD_INPUT;
  bool printed =
      host_is_one_model(owner, character)
          ? print_model(owner, api->character_part(character, 0)->mesh, chosen->pose, typed)
          : print_character(api, character, chosen->pose, typed);
  api->character_free(character);
  return printed ? EXIT_OK : EXIT_BAD_INPUT;
}

const command tags_command = {
    .name = "tags",
    .usage = "MODEL",
    .summary = "list a model's tags, bones and other attachments",
    .details =
        "Prints a tab-separated row for each attachment, in model space at one stored pose:\n"
        "name x y z. They are its tags and bones, those in a .tag file or a character.lua beside\n"
        "it, and a weapon's muzzle. For a character of several parts, each row adds: part model.",
    .least_operands = 1,
    .most_operands = 1,
    .accepts = OPTIONS(OPTION_POSE),
    .run = run_tags,
};
