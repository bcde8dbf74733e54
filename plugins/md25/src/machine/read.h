// Turns a machine's tables into a `machine`, and refuses any mistake in them.
#ifndef MD25_MACHINE_READ_H
#define MD25_MACHINE_READ_H

#include "machine/machine.h"

// A draft is a Lua list of what every set of rules has said of one machine.
enum {
  DRAFT_MACHINE = 1, // a light userdata, whose name, part and origin are set
  DRAFT_STATES,      // a list of the states' tables
  DRAFT_NUMBERS,     // each one's place in that list, from 0, by name
  DRAFT_TRANSITIONS, // a list of the transitions' tables
};

static inline machine *machine_of_draft(lua_State *L, int draft) {
  lua_rawgeti(L, draft, DRAFT_MACHINE);
  machine *m = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return m;
}

// Checks the keys of the state's table on top of the stack. Returns its name, or NULL.
const char *mdi_name_of_state(lua_State *L);

// Completes the machine of the draft on top. Its functions are added to the list at `functions`.
machine *mdi_read_machine(lua_State *L, int functions);

#endif
