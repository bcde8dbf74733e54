#include "commands/commands.h"
#include "files/output_file.h"
#include "mod/annotations.h"
#include "mod/subject.h"

static exit_status run_types(host *owner, const options *chosen) {
  subject described;
  bool written = subject_open(&described, owner, chosen->simulation.character);
  if (written) {
    // Types are most wanted while the rules are broken, and only the inputs are lost without them.
    described.silent = true;
    subject_load_rules(&described, chosen->simulation.rules);
    written = chosen->output ? output_file_write(chosen->output, annotations_write, &described)
                             : annotations_write(stdout, &described);
  }
  subject_close(&described);
  return written ? EXIT_OK : EXIT_BAD_INPUT;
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
