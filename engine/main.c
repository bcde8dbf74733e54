// md25, the reference host: picks a command, loads the plugin and runs the one with the other.
#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "commands/commands.h"
#include "files/new_files.h"
#include "mod/mod.h"
#include "plugins/md25/src/base/text.h"

#include <errno.h>
#include <string.h>

static const command *const commands[] = {
    &view_command,  &trace_command, &render_command, &export_command, &scenes_command,
    &tags_command,  &check_command, &init_command,   &types_command,  &pack_command,
    &serve_command, &split_command, &bake_command,   &survey_command, &clip_command};

static void print_help(FILE *stream) {
  fputs("usage: md25 COMMAND [OPTION...]\n\n"
        "Animates split characters with Lua rules and .framegroups sidecars.\n\n",
        stream);
  for (int i = 0; i < COUNT_OF(commands); i++) {
    fprintf(stream, "  %-7s%-25s%s\n", commands[i]->name, commands[i]->usage, commands[i]->summary);
  }
  fputs("\nCHARACTER is a folder or a model, on disk or on the search path, or a mod that init or\n"
        "pack made. Left out, it is the demo.\n"
        "\"md25 COMMAND --help\" lists a command's options, and --version gives the version.\n"
        "Exit status: 0, 1 for bad input, 2 for bad usage.\n",
        stream);
}

static const command *find_command(const char *name) {
  suggestion nearest = {.wanted = name};
  for (int i = 0; i < COUNT_OF(commands); i++) {
    if (strcmp(commands[i]->name, name) == 0) return commands[i];
    mdi_suggest(&nearest, commands[i]->name);
  }
  if (nearest.close) {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; did you mean %s?", name, nearest.best);
  } else {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; see \"md25 --help\", or %s", name,
           mdi_advise(&nearest).text);
  }
  return NULL;
}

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
  for (int i = chosen == &init_command ? 1 : 0; i < given->operand_count; i++) {
    if (!new_files_unfinished(given->operands[i])) continue;
    return FAIL(
        given->operands[i], 0,
        "bake, init, pack or split was cut short while it wrote this folder; run that command "
        "again, or remove " UNFINISHED_MARK " from it");
  }
  return true;
}

// `opened` is NULL without a mod.
static exit_status run_with_host(const command *chosen, options *given, const mod *opened) {
  host owner;
  bool ready = opened ? mod_open_host(opened, &owner, given->games, given->game_count)
                      : host_open(&owner, given->games, given->game_count);
  if (ready) add_typed_paths(&owner.search, given);
  ready = ready && check_finished(chosen, given) &&
          (!given->output || output_check_links(given->output, &owner.search));
  if (opened) take_from_mod(given, opened, chosen->mods);
  for (int i = 0; !opened && i < given->operand_count; i++)
    host_add_game_around(&owner, given->operands[i]);
  exit_status status = ready ? chosen->run(&owner, given) : EXIT_BAD_INPUT;
  if (status == EXIT_OK && owner.lacks_a_game) status = EXIT_BAD_INPUT;
  host_close(&owner);
  SDL_Quit();
  return status;
}

static exit_status run_with_mod(const command *chosen, options *given) {
  mod opened;
  bool read = mod_read(&opened, given->operands[0]);
  exit_status status = read ? run_with_host(chosen, given, &opened) : EXIT_BAD_INPUT;
  mod_free(&opened);
  return status;
}

static exit_status run_command(const command *chosen, int count, char **words) {
  options given;
  exit_status status = EXIT_OK;
  if (!options_parse(&given, chosen, count, words)) {
    status = EXIT_BAD_USAGE;
  } else if (given.given[OPTION_HELP]) {
    options_print_help(chosen);
  } else if (chosen->mods != MODS_NOT_OPENED && given.operand_count > 0 &&
             mod_is_at(given.operands[0])) {
    status = run_with_mod(chosen, &given);
  } else {
    status = run_with_host(chosen, &given, NULL);
  }
  options_free(&given);
  return status;
}

static exit_status run(int count, char **words) {
  if (count < 1) {
    print_help(stderr);
    return EXIT_BAD_USAGE;
  }
  if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0) {
    print_help(stdout);
    return EXIT_OK;
  }
  if (strcmp(words[0], "--version") == 0) {
    puts("md25 " MD25_VERSION);
    return EXIT_OK;
  }
  const command *chosen = find_command(words[0]);
  return chosen ? run_command(chosen, count - 1, words + 1) : EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
  system_survive_size_limits();
  exit_status status = run(argc - 1, argv + 1);
  bool flushed = fflush(stdout) == 0;
  if (flushed && !ferror(stdout)) return (int)status;
  // If the write that failed was an earlier one, errno has changed since.
  report(MD25_ERROR, NULL, 0, "cannot write the results: %s",
         flushed ? "standard output failed; check for a full disk" : strerror(errno));
  return EXIT_BAD_INPUT;
}
