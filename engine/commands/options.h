// The command line: what can be said, how it is read and how it is explained.
#ifndef ENGINE_OPTIONS_H
#define ENGINE_OPTIONS_H

#include "commands/option_values.h"

// A list of options, which ends with NO_OPTION.
#define OPTIONS(...) ((const option_id[]){__VA_ARGS__, NO_OPTION})

#define OPTIONS_OF_ALL OPTION_GAME, OPTION_HELP
#define OPTIONS_OF_RULES OPTION_RULES, OPTION_INPUT, OPTION_HZ
#define OPTIONS_OF_LINK                                                                            \
  OPTION_WIRE, OPTION_SNAPSHOTS, OPTION_LATENCY, OPTION_JITTER, OPTION_LOSS, OPTION_SEED
#define OPTIONS_OF_CLIENT OPTION_CONNECT, OPTION_TIMEOUT

typedef enum exit_status { EXIT_OK, EXIT_BAD_INPUT, EXIT_BAD_USAGE } exit_status;

// What a command does with a mod that is its first operand.
typedef enum mod_use {
  MODS_OPENED, // it gets the mod's character there, and the mod's rules unless others are given
  MODS_PLAYED, // and the mod's scenario likewise
  MODS_NOT_OPENED
} mod_use;

typedef struct command {
  const char *name;
  const char *usage;   // what follows the name
  const char *summary; // one line
  const char *details; // a paragraph
  int least_operands, most_operands;
  const option_id *accepts, *requires; // besides OPTIONS_OF_ALL; NULL for none
  mod_use mods;
  exit_status (*run)(host *owner, const options *chosen);
  exit_status (*run_alone)(const options *chosen); // in place of `run`, to open hosts of its own
} command;

// Reads the words after the command's name. Returns false after reporting bad usage. Free the
// options either way.
bool options_parse(options *self, const command *chosen, int count, char **words);
void options_free(options *self);

// The name of the first of these options that was given, or NULL.
const char *options_first_given(const options *self, const option_id *list);

void options_print_help(const command *chosen);

#endif
