#include "base/number.h"
#include "base/text.h"
#include "commands/commands.h"
#include "measure/stride.h"

static void print_stride(const stride *walk) {
  putchar('\t');
  if (walk->speed > 0) number_print_shortest(stdout, (float)walk->speed);
  putchar('\t');
  for (int i = 0; i < walk->footstep_count; i++) printf(i ? " %d" : "%d", walk->footsteps[i]);
}

static void print_scenes(const md25_api *api, const md25_character *character, bool measure) {
  const md25_mesh *mesh = api->character_part(character, 0)->mesh;
  printf("index\tfirst\tcount\tfps\tloop\tname%s\n", measure ? "\tspeed\tfootsteps" : "");
  for (int i = 0;; i++) {
    const md25_scene *scene = api->character_scene(character, 0, i);
    if (!scene) return;
    printf("%d\t%d\t%d\t", i, scene->first, scene->count);
    number_print_shortest(stdout, scene->fps);
    printf("\t%d", scene->loop);
    text_print_field(stdout, scene->name);
    if (measure) {
      stride walk = mesh ? stride_of_scene(api, mesh, scene) : (stride){0};
      print_stride(&walk);
    }
    putchar('\n');
  }
}

static exit_status run_scenes(host *owner, const options *chosen) {
  md25_character *character = host_load_model(owner, chosen->operands[0]);
  bool usable = character != NULL;
  if (usable) print_scenes(owner->api, character, chosen->given[OPTION_MEASURE]);
  owner->api->character_free(character);
  return usable ? EXIT_OK : EXIT_BAD_INPUT;
}

const command scenes_command = {
    .name = "scenes",
    .usage = "MODEL",
    .summary = "list a model's scenes",
    .details =
        "Prints a tab-separated row for each scene: index first count fps loop name. They come\n"
        "from the model's sidecar if it has one; \"md25 check MODEL\" says which.\n"
        "--measure adds speed and footsteps, for a sidecar's @speed and @cue. Both are empty\n"
        "for a scene that does not walk.",
    .least_operands = 1,
    .most_operands = 1,
    .accepts = OPTIONS(OPTION_MEASURE),
    .run = run_scenes,
};
