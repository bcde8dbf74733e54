// md25, the reference host: picks a command, loads the plugin and runs the one with the other.
#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "commands/commands.h"
#include "mod/mod.h"
#include "plugins/md25/src/base/text.h"

#include <errno.h>
#include <string.h>

static const command *const commands[] = {&view_command,   &trace_command,  &render_command,
                                          &export_command, &scenes_command, &tags_command,
                                          &check_command,  &init_command,   &types_command,
                                          &serve_command,  &split_command,  &clip_command};

static void print_help(FILE *stream) {
  fputs("usage: md25 COMMAND [OPTION...]\n\n"
        "Animates split characters with Lua rules and .framegroups sidecars.\n\n",
        stream);
  for (int i = 0; i < COUNT_OF(commands); i++) {
    fprintf(stream, "  %-7s%-25s%s\n", commands[i]->name, commands[i]->usage, commands[i]->summary);
  }
  fputs("\nCHARACTER is a folder or a model, on disk or on the search path, or a mod that init "
        "made.\n"
        "Left out, it is the demo.\n"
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
  if (nearest.distance <= 2) {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; did you mean %s?", name, nearest.best);
  } else {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; see \"md25 --help\"", name);
  }
  return NULL;
}

// The mod's games go beneath the user's, and what the user has given stands.
static void take_from_mod(options *given, const manifest *from, mod_use use) {
  size_t own = (size_t)given->game_count, added = (size_t)from->game_count;
  given->games = reallocate(given->games, own + added + 1, sizeof *given->games);
  memmove(given->games + added, given->games, own * sizeof *given->games);
  for (size_t i = 0; i < added; i++) given->games[i] = from->games[i];
  given->game_count += from->game_count;

  simulation_setup *setup = &given->simulation;
  setup->character = given->operands[0] = from->character;
  if (!setup->rules) setup->rules = from->rules;
  if (!setup->scenario && use == MODS_PLAYED) setup->scenario = from->scenario;
}

// `opened` is NULL without a mod.
static exit_status run_with_host(const command *chosen, const options *given, const mod *opened) {
  host owner;
  exit_status status = EXIT_BAD_INPUT;
  if (host_open(&owner, given->games, given->game_count)) {
    for (int i = 0; i < given->operand_count; i++) host_add_game_around(&owner, given->operands[i]);
    if (opened) mod_lay_over(opened, &owner);
    status = chosen->run(&owner, given);
  }
  if (status == EXIT_OK && owner.lacks_a_game) status = EXIT_BAD_INPUT;
  host_close(&owner);
  SDL_Quit();
  return status;
}

static exit_status run_with_mod(const command *chosen, options *given) {
  mod opened;
  exit_status status = EXIT_BAD_INPUT;
  if (mod_read(&opened, given->operands[0])) {
    take_from_mod(given, &opened.placed, chosen->mods);
    status = run_with_host(chosen, given, &opened);
  }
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
