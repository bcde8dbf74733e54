// Every option: its names, its help, and how its value is read.
#ifndef ENGINE_OPTION_LIST_H
#define ENGINE_OPTION_LIST_H

#include "commands/options.h"

typedef struct option {
  option_set flag;
  const char *name, *short_name;
  const char *value;    // as the help names it; NULL for a switch
  const char *expected; // what a good value is
  const char *help;
} option;

// In the order of the help. The last has no name.
extern const option known_options[];

// Stores an option's value. Returns false, in silence, if it is not what the option expects.
bool option_read_value(options *self, option_set flag, const char *text);

#endif
