// `settings`: values that all actors share, which rules that extend others can change.
#ifndef MD25_BINDINGS_SETTINGS_H
#define MD25_BINDINGS_SETTINGS_H

#include "bindings/context.h"

// Raises an error unless the value on top of the stack can be a setting.
void mdi_check_setting(lua_State *L, const char *name);

// Merges such a value over the setting of that name in refs.settings, which is still a plain table.
void mdi_declare_setting(lua_State *L, const char *name, int source_index);

// Call it once all are declared. It makes refs.settings the read-only table that rules get.
void mdi_seal_settings(lua_State *L);

#endif
