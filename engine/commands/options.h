// The command line: what can be said, how it is read and how it is explained.
#ifndef ENGINE_OPTIONS_H
#define ENGINE_OPTIONS_H

#include "net/setup.h"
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
  OPTION_WIRE = 1 << 14,
  OPTION_SNAPSHOTS = 1 << 15,
  OPTION_LATENCY = 1 << 16,
  OPTION_JITTER = 1 << 17,
  OPTION_LOSS = 1 << 18,
  OPTION_SEED = 1 << 19,
  OPTION_CONNECT = 1 << 20,
  OPTION_TIMEOUT = 1 << 21,
  OPTION_LISTEN = 1 << 22,
  OPTION_PORT = 1 << 23,
  OPTION_BOTS = 1 << 24,
  OPTION_CLIENTS = 1 << 25,
  OPTIONS_OF_ALL = OPTION_GAME | OPTION_HELP,
  OPTIONS_OF_RULES = OPTION_RULES | OPTION_INPUT | OPTION_HZ,
  OPTIONS_OF_LINK =
      OPTION_WIRE | OPTION_SNAPSHOTS | OPTION_LATENCY | OPTION_JITTER | OPTION_LOSS | OPTION_SEED,
  OPTIONS_OF_CLIENT = OPTION_CONNECT | OPTION_TIMEOUT
} option_flag;

enum { MOST_TIMES = 256 };

// Strings point into argv.
typedef struct options {
  int given; // option_flag bits
  const char **operands, **games;
  int operand_count, game_count;
  simulation_setup simulation; // its character is the first operand
  net_setup net;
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
