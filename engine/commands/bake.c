#include "bake/bake.h"

#include "bake/one_model/one_model.h"
#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"
#include "files/output_file.h"

static bool suits_one_model(const options *chosen) {
  return !chosen->given[OPTION_BORROW] ||
         FAIL(NULL, 0,
              "--borrow is for a player, and one MD2 keeps its own clips; give -o a folder, or "
              "leave out --borrow");
}

static bool suits_player(const options *chosen) {
  const char *output = chosen->output;
  return (file_type_by_name(output) != FILE_MODEL ||
          FAIL(output, 0, "bake writes MD2s; give -o a name that ends in .md2, or a folder's")) &&
         output_check_folder_name(output, "bake");
}

static exit_status run_bake(host *owner, const options *chosen) {
  bool is_one_model = text_ends_with(chosen->output, ".md2");
  if (!(is_one_model ? suits_one_model(chosen) : suits_player(chosen))) return EXIT_BAD_USAGE;
  bake_request request = {.owner = owner,
                          .source = chosen->operands[0],
                          .output = chosen->output,
                          .lenders = chosen->lenders,
                          .lender_count = chosen->lender_count,
                          .height = chosen->baked_height,
                          .for_quake2 = chosen->given[OPTION_FOR_QUAKE2],
                          .force = chosen->given[OPTION_FORCE_BAKE]};
  name_set sources = {0};
  owner->files_read = &sources;
  bool baked = is_one_model ? bake_one_model(&request) : bake_player(&request);
  owner->files_read = NULL;
  name_set_clear(&sources);
  return baked ? EXIT_OK : EXIT_BAD_INPUT;
}

const command bake_command = {
    .name = "bake",
    .usage = "FILE -o DIR|FILE.md2",
    .summary = "turn a glTF into a split player, or into one MD2",
    .details =
        "With a folder, makes a whole MD2.5 player of a rigged humanoid in a .glb or a .gltf. It\n"
        "finds the rig by its shape and the clips by their names, and makes the moves that are\n"
        "missing. Every guess is printed, and written to recipe.txt in the folder with the "
        "options:\n"
        "edit that, and bake again. Your own files and edits there are kept.\n"
        "With FILE.md2, makes one model of any glTF, at its own size, with a scene for each "
        "clip.\n\n"
        "  md25 bake knight.glb -o knight --borrow moves.glb\n"
        "  md25 bake fox.glb -o fox.md2",
    .least_operands = 1,
    .most_operands = 1,
    .accepts =
        OPTIONS(OPTION_BAKED, OPTION_BORROW, OPTION_HEIGHT, OPTION_FOR_QUAKE2, OPTION_FORCE_BAKE),
    .requires = OPTIONS(OPTION_BAKED),
    .mods = MODS_NOT_OPENED,
    .run = run_bake,
};
