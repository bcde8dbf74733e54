#include "survey/survey.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "commands/commands.h"
#include "files/output_file.h"
#include "plugins/files/src/path.h"
#include "survey/summary.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

// As "md25 split PLAYER -o FOLDER" does, but printing nothing.
static bool split_as_typed(host *owner, const char *player, const char *folder) {
  char *words[] = {(char *)player, "-o", (char *)folder};
  options given;
  int output = system_mute(stdout), errors = system_mute(stderr);
  bool done = options_parse(&given, &split_command, COUNT_OF(words), words) &&
              split_command.run(owner, &given) == EXIT_OK;
  system_unmute(stderr, errors);
  system_unmute(stdout, output);
  options_free(&given);
  return done;
}

typedef struct results {
  const candidate_list *found;
  const verdict *verdicts;
} results;

static bool write_table(FILE *stream, void *user) {
  const results *all = user;
  summary_print_table(stream, all->found, all->verdicts);
  return true;
}

static bool make_folder(const char *folder) {
  return system_path_kind(folder) == PATH_FOLDER || system_make_folder(folder) ||
         FAIL(folder, 0, "cannot make this folder: %s", system_failure(errno));
}

static bool survey_and_print(host *owner, const candidate_list *found, const options *chosen) {
  const char *folder = chosen->output;
  if (folder && !make_folder(folder)) return false;
  verdict *verdicts = allocate((size_t)found->count, sizeof *verdicts);
  char *table = folder ? path_join(folder, "survey.tsv") : NULL;
  bool done = (!table || output_file_check(table, FILE_OTHER, &owner->search)) &&
              survey_run(&(survey_setup){owner, found, split_as_typed, folder}, verdicts) &&
              (!table || output_file_write(table, write_table, &(results){found, verdicts}));
  if (done)
    (chosen->given[OPTION_TABLE] ? summary_print_table : summary_print)(stdout, found, verdicts);
  free(table);
  free(verdicts);
  return done;
}

static exit_status run_survey(host *owner, const options *chosen) {
  if (chosen->output && !output_check_folder_name(chosen->output, "survey")) return EXIT_BAD_USAGE;
  candidate_list found = {0};
  bool done = true;
  for (int i = 0; i < chosen->operand_count; i++)
    done &= candidates_find(&found, owner, chosen->operands[i]);
  if (done && found.count == 0) {
    done = FAIL(chosen->operand_count == 1 ? chosen->operands[0] : NULL, 0,
                "found no players or monsters; to judge any other model, name its file");
  }
  done = done && survey_and_print(owner, &found, chosen);
  candidates_free(&found);
  return done ? EXIT_OK : EXIT_BAD_INPUT;
}

const command survey_command = {
    .name = "survey",
    .usage = "FOLDER...",
    .summary = "find how many characters play, split and aim, and why not",
    .details =
        "Finds the players and monsters in folders and archives. It tells each to stand, run,\n"
        "fire and die, splits each Quake 2 player, and judges the poses. Prints the share that\n"
        "passes, and the commonest reasons for failure. With -o it writes contact sheets and the\n"
        "table into a folder. A character that fails does not change the exit status.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .accepts = OPTIONS(OPTION_FOLDER, OPTION_TABLE),
    .mods = MODS_NOT_OPENED,
    .run = run_survey,
};
