// The command line: what can be said, how it is read and how it is explained.
#ifndef ENGINE_OPTIONS_H
#define ENGINE_OPTIONS_H

#include "net/setup.h"
#include "play/props.h"
#include "play/simulation.h"
#include "render/camera.h"

// A bit for each option. They are macros because C11's enums stop at an int.
typedef uint64_t option_set;
#define OPTION_BIT(number) ((option_set)1 << (number))

#define OPTION_OUTPUT OPTION_BIT(0)
#define OPTION_RULES OPTION_BIT(1)
#define OPTION_INPUT OPTION_BIT(2)
#define OPTION_HZ OPTION_BIT(3)
#define OPTION_SECONDS OPTION_BIT(4)
#define OPTION_CUES OPTION_BIT(5)
#define OPTION_TIME OPTION_BIT(6)
#define OPTION_TIMES OPTION_BIT(7)
#define OPTION_COLUMNS OPTION_BIT(8)
#define OPTION_SIZE OPTION_BIT(9)
#define OPTION_CAMERA OPTION_BIT(10)
#define OPTION_LOG OPTION_BIT(11)
#define OPTION_GAME OPTION_BIT(12)
#define OPTION_HELP OPTION_BIT(13)
#define OPTION_WIRE OPTION_BIT(14)
#define OPTION_SNAPSHOTS OPTION_BIT(15)
#define OPTION_LATENCY OPTION_BIT(16)
#define OPTION_JITTER OPTION_BIT(17)
#define OPTION_LOSS OPTION_BIT(18)
#define OPTION_SEED OPTION_BIT(19)
#define OPTION_CONNECT OPTION_BIT(20)
#define OPTION_TIMEOUT OPTION_BIT(21)
#define OPTION_LISTEN OPTION_BIT(22)
#define OPTION_PORT OPTION_BIT(23)
#define OPTION_BOTS OPTION_BIT(24)
#define OPTION_CLIENTS OPTION_BIT(25)
#define OPTION_STRICT OPTION_BIT(26)
#define OPTION_POSE OPTION_BIT(27)
#define OPTION_FORCE OPTION_BIT(28)
#define OPTION_SKIN OPTION_BIT(29)
#define OPTION_FOLDER OPTION_BIT(30)
#define OPTION_CHANGES OPTION_BIT(31)
#define OPTION_EXPECT OPTION_BIT(32)
#define OPTION_SHEET OPTION_BIT(33)
#define OPTION_SCENES OPTION_BIT(34)
#define OPTION_ANIMATE OPTION_BIT(35)
#define OPTION_FPS OPTION_BIT(36)
#define OPTION_VIEW OPTION_BIT(37)
#define OPTION_PICNUM OPTION_BIT(38)
#define OPTION_POINT OPTION_BIT(39)
#define OPTION_FLOOR OPTION_BIT(40)
#define OPTION_PROP OPTION_BIT(41)
#define OPTION_CROWD OPTION_BIT(42)

#define OPTIONS_OF_ALL (OPTION_GAME | OPTION_HELP)
#define OPTIONS_OF_RULES (OPTION_RULES | OPTION_INPUT | OPTION_HZ)
#define OPTIONS_OF_LINK                                                                            \
  (OPTION_WIRE | OPTION_SNAPSHOTS | OPTION_LATENCY | OPTION_JITTER | OPTION_LOSS | OPTION_SEED)
#define OPTIONS_OF_CLIENT (OPTION_CONNECT | OPTION_TIMEOUT)

enum { MOST_TIMES = 256 };

// Strings point into argv, or into the mod that it names.
typedef struct options {
  option_set given;
  const char **operands, **games;
  int operand_count, game_count;
  simulation_setup simulation; // its character is the first operand
  net_setup net;
  const char *output, *expected;
  double seconds;
  double times[MOST_TIMES]; // at least one
  int time_count;
  int columns;
  int pose, picnum, crowd;
  double point[2];
  prop_setup props[MOST_PROPS];
  int prop_count;
  int fps;
  int width, height;
  camera camera; // with no target, and a distance of 0 unless one was given
} options;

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
  option_set accepts, requires; // besides OPTIONS_OF_ALL
  mod_use mods;
  exit_status (*run)(host *owner, const options *chosen);
} command;

// Reads the words after the command's name. Returns false after reporting bad usage. Free the
// options either way.
bool options_parse(options *self, const command *chosen, int count, char **words);
void options_free(options *self);

void options_print_help(const command *chosen);

#endif
