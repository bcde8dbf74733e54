#include "base/report.h"
#include "check/find_files.h"
#include "commands/commands.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/path.h"

#include <limits.h>

static bool names_rules(const char *typed) {
  return file_kind_of(typed) == LUA_FILE && !file_describes_character(typed);
}

static void check_operands(checker *self, const options *chosen, bool archives) {
  for (int i = 0; i < chosen->operand_count; i++) {
    const char *typed = chosen->operands[i];
    bool is_archive = file_type_by_name(typed) == FILE_ARCHIVE;
    if (!names_rules(typed) && is_archive == archives) check_operand(self, typed);
  }
}

static exit_status run_check(host *owner, const options *chosen) {
  const char *rules = chosen->simulation.rules;
  check_run run = {.games = chosen->games,
                   .game_count = chosen->game_count,
                   .rules_option = rules,
                   .target = chosen->target};
  if (rules) name_set_add(&run.rules, rules);
  for (int i = 0; i < chosen->operand_count; i++) {
    if (names_rules(chosen->operands[i])) name_set_add(&run.rules, chosen->operands[i]);
  }

  checker self = {.run = &run, .host = owner};
  search_path_cache_listings(&owner->search);
  check_operands(&self, chosen, false);
  check_operands(&self, chosen, true); // last, as each makes folders be listed afresh
  self.on_stand_in = run.rules.count > 0 && !run.rules_tried;
  if (self.on_stand_in) check_character(&self, host_demo_character);
  tally_print(&run.totals);

  checker_free(&self);
  name_set_clear(&run.rules);
  name_set_clear(&run.mods);
  tally_free(&run.totals);
  int faults =
      report_count(MD25_ERROR) + (chosen->given[OPTION_STRICT] ? report_count(MD25_WARNING) : 0);
  return faults > 0 ? EXIT_BAD_INPUT : EXIT_OK;
}

const command check_command = {
    .name = "check",
    .usage = "PATH...",
    .summary = "load models, sidecars, rules, mods and archives, and list their faults",
    .details =
        "Loads each model, sidecar, folder or archive, reports its faults and says which sidecar\n"
        "each model uses. A character's folder is loaded whole, and its rules get each input in\n"
        "turn. Rules that are named are tried on the characters named, or else on the demo.\n"
        "A mod is checked whole, wherever it is found: its character, rules, modules and "
        "scenario.\n"
        "--for adds what that game would refuse or show wrongly: a warning if pack converts it, "
        "and\n"
        "an error if it cannot.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .accepts = OPTIONS(OPTION_FOR, OPTION_RULES, OPTION_STRICT),
    .mods = MODS_NOT_OPENED, // it opens each for itself, wherever it finds it
    .run = run_check,
};
