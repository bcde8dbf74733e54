// What the wrapper stands between. No call of the game's interface carries a pointer of the
// caller's, so these and each file's own state are globals.
#ifndef QUAKE2_SERVER_H
#define QUAKE2_SERVER_H

#include "quake2.h"
#include "running_mod.h"

extern q2_imports engine;
extern q2_exports *game; // the real one; this and the next last from init to shutdown
extern running_mod *mod;

// Shows a warning on the console, about a file of the mod's. `line` is 0 for the whole file.
void server_warn(const char *file, int line, const char *format, ...);

// Shows a line unless `*said`, and sets that.
void server_say_once(bool *said, const char *text);

#endif
