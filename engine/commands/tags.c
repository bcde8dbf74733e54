#include "base/number.h"
#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"

static bool print_tags(const md25_api *api, const md25_mesh *mesh, int pose, const char *typed) {
  if (pose >= mesh->pose_count) {
    return FAIL(typed, 0, "there is no pose %d; it has poses 0 to %d", pose, mesh->pose_count - 1);
  }
  md25_part still = {.mesh = mesh,
                     .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                     .weight_count = 1,
                     .weights = {{pose, 1}}};
  puts("name\tx\ty\tz");
  const char *name;
  for (int i = 0; (name = api->mesh_attachment(mesh, i)); i++) {
    float matrix[16];
    api->part_attachment(&still, name, matrix);
    text_print_cell(stdout, name);
    for (int axis = 0; axis < 3; axis++) {
      putchar('\t');
      number_print(stdout, matrix[12 + axis], 6);
    }
    putchar('\n');
  }
  return true;
}

static exit_status run_tags(host *owner, const options *chosen) {
  md25_character *model = host_load_model(owner, chosen->operands[0]);
  bool printed = model && print_tags(owner->api, owner->api->character_part(model, 0)->mesh,
                                     chosen->pose, chosen->operands[0]);
  owner->api->character_free(model);
  return printed ? EXIT_OK : EXIT_BAD_INPUT;
}

const command tags_command = {
    .name = "tags",
    .usage = "MODEL",
    .summary = "list a model's tags and bones",
    .details =
        "Prints a tab-separated row for each tag or bone, in model space at one stored pose:\n"
        "name x y z. An MD2's tags come from the .tag file beside it.",
    .least_operands = 1,
    .most_operands = 1,
    .accepts = OPTIONS(OPTION_POSE),
    .run = run_tags,
};
