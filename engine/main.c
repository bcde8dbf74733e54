// md25, the reference host: picks a command and runs it.
#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "commands/command_host.h"
#include "commands/commands.h"
#include "plugins/md25/src/base/text.h"
#include "render/display.h"

#include <errno.h>
#include <string.h>

static const command *const commands[] = {
    &view_command,  &trace_command, &render_command, &export_command, &scenes_command,
    &tags_command,  &check_command, &init_command,   &types_command,  &pack_command,
    &serve_command, &split_command, &bake_command,   &survey_command, &clip_command};

static void print_help(FILE *stream) {
  fputs("usage: md25 COMMAND [OPTION...]\n"
        "       md25 [PATH...]   opens the demo, or these models, folders or archives\n\n"
        "Animates split characters with Lua rules and .framegroups sidecars.\n\n",
        stream);
  for (int i = 0; i < COUNT_OF(commands); i++) {
    fprintf(stream, "  %-7s%-24s %s\n", commands[i]->name, commands[i]->usage,
            commands[i]->summary);
  }
  fputs("\nCHARACTER is a folder or a model, on disk or on the search path, or a mod that init or\n"
        "pack made. Left out, it is the demo.\n"
        "\"md25 COMMAND --help\" lists a command's options, and --version gives the version.\n"
        "Exit status: 0, 1 for bad input, 2 for bad usage.\n",
        stream);
}

// A file or a folder in place of a command is what was dropped on the program.
static const command *find_command(const char *name) {
  suggestion nearest = {.wanted = name};
  for (int i = 0; i < COUNT_OF(commands); i++) {
    if (strcmp(commands[i]->name, name) == 0) return commands[i];
    mdi_suggest(&nearest, commands[i]->name);
  }
  if (system_path_kind(name) != PATH_MISSING) return &open_command;
  if (strpbrk(name, "./\\")) {
    report(MD25_ERROR, name, 0, "there is no such file, folder or command; see \"md25 --help\"");
  } else if (nearest.close) {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; did you mean %s?", name, nearest.best);
  } else {
    report(MD25_ERROR, NULL, 0, "there is no command \"%s\"; see \"md25 --help\", or %s", name,
           mdi_advise(&nearest).text);
  }
  return NULL;
}

static exit_status run_command(const command *chosen, int count, char **words) {
  options given;
  exit_status status = EXIT_OK;
  if (!options_parse(&given, chosen, count, words)) {
    status = EXIT_BAD_USAGE;
  } else if (given.given[OPTION_HELP]) {
    options_print_help(chosen);
  } else {
    status = chosen->run ? command_host_run(chosen, &given) : chosen->run_alone(&given);
    SDL_Quit();
  }
  options_free(&given);
  return status;
}

static exit_status run(int count, char **words) {
  if (count < 1) {
    if (display_is_available()) return run_command(&open_command, count, words);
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
  if (!chosen) return EXIT_BAD_USAGE;
  int skipped = chosen != &open_command;
  return run_command(chosen, count - skipped, words + skipped);
}

int main(int argc, char **argv) {
  argv = system_start(&argc, argv);
  exit_status status = run(argc - 1, argv + 1);
  bool flushed = fflush(stdout) == 0;
  if (flushed && !ferror(stdout)) return (int)status;
  // If the write that failed was an earlier one, errno has changed since.
  report(MD25_ERROR, NULL, 0, "cannot write the results: %s",
         flushed ? "standard output failed; check for a full disk" : system_failure(errno));
  return EXIT_BAD_INPUT;
}
