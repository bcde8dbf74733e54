// The command line: what can be said, how it is read and how it is explained.
#ifndef ENGINE_OPTIONS_H
#define ENGINE_OPTIONS_H

#include "play/simulation.h"
#include "render/camera.h"

typedef enum option_flag {
  OPTION_OUTPUT = 1 << 0,
  OPTION_RULES = 1 << 1,
  OPTION_INPUT = 1 << 2,
  OPTION_HZ = 1 << 3,
  OPTION_SECONDS = 1 << 4,
  OPTION_CUES = 1 << 5,
  OPTION_TIME = 1 << 6,
  OPTION_TIMES = 1 << 7,
  OPTION_COLUMNS = 1 << 8,
  OPTION_SIZE = 1 << 9,
  OPTION_CAMERA = 1 << 10,
  OPTION_LOG = 1 << 11,
  OPTION_GAME = 1 << 12,
  OPTION_HELP = 1 << 13,
  OPTIONS_OF_ALL = OPTION_GAME | OPTION_HELP,
  OPTIONS_OF_RULES = OPTION_RULES | OPTION_INPUT | OPTION_HZ
} option_flag;

enum { MOST_TIMES = 256 };

// Strings point into argv.
typedef struct options {
  int given; // option_flag bits
  const char **operands, **games;
  int operand_count, game_count;
  simulation_setup simulation; // its character is the first operand
  const char *output;
  double seconds;
  double times[MOST_TIMES]; // at least one
  int time_count;
  int columns;
  int width, height;
  camera camera; // with no target, and a distance of 0 unless one was given
} options;

typedef enum exit_status { EXIT_OK, EXIT_BAD_INPUT, EXIT_BAD_USAGE } exit_status;

typedef struct command {
  const char *name;
  const char *usage;   // what follows the name
  const char *summary; // one line
  const char *details; // a paragraph
  int least_operands, most_operands;
  int accepts, requires; // option_flag bits, besides OPTIONS_OF_ALL
  exit_status (*run)(host *owner, const options *chosen);
} command;

// Reads the words after the command's name. Returns false after reporting bad usage. Free the
// options either way.
bool options_parse(options *self, const command *chosen, int count, char **words);
void options_free(options *self);

void options_print_help(const command *chosen);

#endif
