// md25, the reference host: picks a command, loads the plugin and runs the one with the other.
#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"

#include <errno.h>
#include <string.h>

static const command *const commands[] = {&view_command,   &trace_command,  &render_command,
                                          &export_command, &scenes_command, &tags_command,
                                          &check_command,  &serve_command,  &split_command};

static void print_help(FILE *stream) {
  fputs("usage: md25 COMMAND [OPTION...]\n\n"
        "Animates split MD2 characters with Lua rules and .framegroups sidecars.\n\n",
        stream);
  for (int i = 0; i < COUNT_OF(commands); i++) {
    fprintf(stream, "  %-7s%-25s%s\n", commands[i]->name, commands[i]->usage, commands[i]->summary);
  }
  fputs(
      "\nCHARACTER is a folder or a model, on disk or on the search path; left out, it is the\n"
      "demo. \"md25 COMMAND --help\" lists a command's options, and --version gives the version.\n"
      "Exit status: 0, 1 for bad input, 2 for bad usage.\n",
      stream);
}

static const command *find_command(const char *name) {
  nearest_name nearest = {.word = name};
  for (int i = 0; i < COUNT_OF(commands); i++) {
    if (strcmp(commands[i]->name, name) == 0) return commands[i];
    nearest_name_offer(&nearest, commands[i]->name);
  }
  if (nearest.distance <= 2) {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; did you mean %s?", name, nearest.best);
  } else {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; see \"md25 --help\"", name);
  }
  return NULL;
}

static exit_status run_with_host(const command *chosen, const options *given) {
  host owner;
  exit_status status = EXIT_BAD_INPUT;
  if (host_open(&owner, given->games, given->game_count)) {
    for (int i = 0; i < given->operand_count; i++) host_add_game_around(&owner, given->operands[i]);
    status = chosen->run(&owner, given);
  }
  if (status == EXIT_OK && owner.lacks_a_game) status = EXIT_BAD_INPUT;
  host_close(&owner);
  SDL_Quit();
  return status;
}

static exit_status run_command(const command *chosen, int count, char **words) {
  options given;
  exit_status status = EXIT_OK;
  if (!options_parse(&given, chosen, count, words)) {
    status = EXIT_BAD_USAGE;
  } else if (given.given & OPTION_HELP) {
    options_print_help(chosen);
  } else {
    status = run_with_host(chosen, &given);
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
  exit_status status = run(argc - 1, argv + 1);
  if (fflush(stdout) == 0 && !ferror(stdout)) return (int)status;
  report(MD25_ERROR, NULL, 0, "cannot write the results: %s", strerror(errno));
  return EXIT_BAD_INPUT;
}
