#include "base/number.h"
#include "base/text.h"
#include "commands/commands.h"

static void print_scenes(const md25_api *api, const md25_character *character) {
  puts("index\tfirst\tcount\tfps\tloop\tname");
  for (int i = 0;; i++) {
    const md25_scene *scene = api->character_scene(character, 0, i);
    if (!scene) return;
    printf("%d\t%d\t%d\t", i, scene->first, scene->count);
    number_print_shortest(stdout, scene->fps);
    printf("\t%d", scene->loop);
    text_print_field(stdout, scene->name);
    putchar('\n');
  }
}

static exit_status run_scenes(host *owner, const options *chosen) {
  md25_character *character = host_load_model(owner, chosen->operands[0]);
  bool usable = character != NULL;
  if (usable) print_scenes(owner->api, character);
  owner->api->character_free(character);
  return usable ? EXIT_OK : EXIT_BAD_INPUT;
}

const command scenes_command = {
    .name = "scenes",
    .usage = "MODEL",
    .summary = "list a model's scenes",
    .details =
        "Prints a tab-separated row for each scene: index first count fps loop name. They come\n"
        "from the model's sidecar if it has one; \"md25 check MODEL\" says which.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_scenes,
};
