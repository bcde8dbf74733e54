// Running rules and compiling Lua, for the sake of the faults that the plugin reports.
#ifndef ENGINE_CHECK_RULES_H
#define ENGINE_CHECK_RULES_H

#include "play/plugin_host.h"

// Gives the rules each input in turn, and then plays `played` unless that is NULL. `path` is NULL
// for the character's own rules. Then it reads them, with `stand_in` as for md25_rules_check.
void check_rules(const host *owner, const md25_character *character, const char *path,
                 const scenario *played, bool stand_in);

// Compiles a Lua file and runs none of it. Any character will do.
void check_lua_syntax(const host *owner, const md25_character *character, const char *path);

#endif
