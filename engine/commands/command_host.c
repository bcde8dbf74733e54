#include "commands/command_host.h"

#include "base/report.h"
#include "files/new_files.h"

#include <string.h>

// The mod supplies the character, and the rules and scenario unless the user gave others.
static void take_from_mod(options *given, const mod *opened, mod_use use) {
  const manifest *from = &opened->placed;
  given->mod = opened;
  simulation_setup *setup = &given->simulation;
  setup->character = given->operands[0] = from->character;
  if (!setup->rules) setup->rules = from->rules;
  if (!setup->scenario && use == MODS_PLAYED) setup->scenario = from->scenario;
}

// Tells the search path which places the user named. It must see them before a mod adds its own.
static void add_typed_paths(search_path *search, const options *given) {
  const simulation_setup *setup = &given->simulation;
  search->typed_skin = setup->skin;
  if (setup->rules) search_path_add_typed(search, setup->rules);
  if (setup->scenario) search_path_add_typed(search, setup->scenario);
  for (int i = 0; i < given->operand_count; i++) search_path_add_typed(search, given->operands[i]);
  for (int i = 0; i < given->extra_skin_count; i++)
    search_path_add_typed(search, given->extra_skins[i]);
  for (int i = 0; i < given->lender_count; i++) search_path_add_typed(search, given->lenders[i]);
  for (int i = 0; i < given->prop_count; i++)
    search_path_add_typed(search, given->props[i].character);
}

// The first operand of init is its output, which it may finish.
static bool check_finished(const command *chosen, const options *given) {
  for (int i = strcmp(chosen->name, "init") == 0; i < given->operand_count; i++) {
    if (!new_files_unfinished(given->operands[i])) continue;
    return FAIL(
        given->operands[i], 0,
        "bake, init, pack or split was cut short while it wrote this folder; run that command "
        "again, or remove " UNFINISHED_MARK " from it");
  }
  return true;
}

bool command_host_open(command_host *self, const command *chosen, options *given) {
  *self = (command_host){0};
  host *owner = &self->host;
  bool is_mod =
      chosen->mods != MODS_NOT_OPENED && given->operand_count > 0 && mod_is_at(given->operands[0]);
  bool opened = is_mod ? mod_read(&self->mod, given->operands[0]) &&
                             mod_open_host(&self->mod, owner, given->games, given->game_count)
                       : host_open(owner, given->games, given->game_count);
  if (!opened) return false;
  add_typed_paths(&owner->search, given);
  if (!check_finished(chosen, given)) return false;
  if (given->output && !output_check_links(given->output, &owner->search)) return false;
  if (is_mod) take_from_mod(given, &self->mod, chosen->mods);
  for (int i = 0; !is_mod && i < given->operand_count; i++)
    host_add_game_around(owner, given->operands[i]);
  return true;
}

void command_host_close(command_host *self) {
  host_close(&self->host);
  mod_free(&self->mod);
}

exit_status command_host_run(const command *chosen, options *given) {
  command_host opened;
  bool ready = command_host_open(&opened, chosen, given);
  exit_status status = ready ? chosen->run(&opened.host, given) : EXIT_BAD_INPUT;
  if (status == EXIT_OK && opened.host.lacks_a_game) status = EXIT_BAD_INPUT;
  command_host_close(&opened);
  return status;
}
