#include "commands/commands.h"
#include "files/output_file.h"
#include "mod/editor_types.h"
#include "mod/loaded_character.h"

// `output` is NULL for standard output.
static exit_status write_types(loaded_character *described, const char *output) {
  if (!output) return editor_types_write(stdout, described) ? EXIT_OK : EXIT_BAD_INPUT;
  if (!output_file_check(output, FILE_TYPES, &described->owner->search)) return EXIT_BAD_INPUT;
  if (!output_check_file_name(output, "types", ".lua")) return EXIT_BAD_USAGE;
  return output_file_write(output, editor_types_write, described) ? EXIT_OK : EXIT_BAD_INPUT;
}

static exit_status run_types(host *owner, const options *chosen) {
  loaded_character described;
  bool loaded = loaded_character_open(&described, owner, chosen->simulation.character) &&
                loaded_character_add_rules(&described, chosen->simulation.rules);
  exit_status status = loaded ? write_types(&described, chosen->output) : EXIT_BAD_INPUT;
  loaded_character_close(&described);
  return status;
}

const command types_command = {
    .name = "types",
    .usage = "[CHARACTER]",
    .summary = "write types, for an editor to complete and check names",
    .details =
        "Prints annotations for lua-language-server that list the character's parts, their fields\n"
        "and scenes, and the inputs of its rules. In a mod they belong in types/md25.lua:\n\n"
        "  md25 types DIR -o DIR/types/md25.lua",
    .most_operands = 1,
    .accepts = OPTIONS(OPTION_OUTPUT),
    .run = run_types,
};
