// The settings as a flat list, for tools to show, and the values that a tool tries in their place.
#ifndef MD25_BINDINGS_SETTING_LIST_H
#define MD25_BINDINGS_SETTING_LIST_H

#include "bindings/context.h"

typedef struct override_list {
  const md25_override *items; // the host's
  int count;
} override_list;

// Fills context->setting_list with the settings as the files give them, and then overrides those
// that the rules see. Call it after they are sealed, and before any tick if there are overrides.
void mdi_list_settings(lua_State *L, override_list overrides);

#endif
