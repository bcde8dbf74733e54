// The host that a command runs with: its games, the mod that it was given, and the user's places.
#ifndef ENGINE_COMMAND_HOST_H
#define ENGINE_COMMAND_HOST_H

#include "commands/options.h"

// It points to itself, so it must stay where it was opened.
typedef struct command_host {
  host host;
  mod mod; // zeroed without one
} command_host;

// If the first operand is a mod, `given` gets its character and rules, which last as long as this
// does. Returns false after reporting an error; close it either way.
bool command_host_open(command_host *self, const command *chosen, options *given);
void command_host_close(command_host *self);

// Runs a command with a host that it opens and closes.
exit_status command_host_run(const command *chosen, options *given);

#endif
