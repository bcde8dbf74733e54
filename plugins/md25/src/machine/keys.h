// Reads the keys of the tables that declare a machine. No Lua is running by then, so a mistake is
// reported at the line of the table that was last blamed.
#ifndef MD25_MACHINE_KEYS_H
#define MD25_MACHINE_KEYS_H

#include "machine/machine.h"

// Blames the value on top, which must be a table with no other keys than these. `what` is its kind,
// such as "state". Returns its origin.
uint32_t mdi_check_table(lua_State *L, const char *what, const char *const *keys, int key_count);

// Each of the rest reads a key of the table on top.

// Pushes its value, which must be of this type. If it is absent, pushes nothing and returns false.
bool mdi_push_key(lua_State *L, const char *key, int type);

// Pushes its value as a list, in which a lone name or number is the only item. Returns the length,
// or -1 if the key is absent. Even then it pushes one value.
int mdi_push_list_key(lua_State *L, const char *key);

// NULL if it is absent. The text lasts as long as the rules.
const char *mdi_text_key(lua_State *L, const char *key);

bool mdi_flag_key(lua_State *L, const char *key, bool fallback);
double mdi_number_key(lua_State *L, const char *key, double fallback);

#endif
