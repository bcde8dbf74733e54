// Reads the tables of options that play, oneshot and move take.
#ifndef MD25_BINDINGS_OPTIONS_H
#define MD25_BINDINGS_OPTIONS_H

#include "bindings/context.h"

typedef struct move_options {
  double fade, max_rate;
  double speed; // to assume for a scene with no @speed; 0 if none was given
} move_options;

// Call it once, before the rest.
void mdi_keep_option_names(lua_State *L);

// Sets a request's rate, fade and start from the value at `index`: a table, a rate or nothing. A
// one-shot's start is its event's, and so is no option.
void mdi_check_play_options(lua_State *L, int index, play_request *wanted);

// The value at `index` may be a table or nothing.
move_options mdi_check_move_options(lua_State *L, int index);

#endif
