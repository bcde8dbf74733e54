// Finds settings that nothing reads, which are most likely misspelt. It goes by the text of the
// files, so that a branch counts whether or not it has run. Where the text cannot tell, as when
// rules work out a setting's name, every setting counts as read.
#ifndef MD25_BINDINGS_UNREAD_SETTINGS_H
#define MD25_BINDINGS_UNREAD_SETTINGS_H

#include "bindings/context.h"

// Warns of each, once all settings are declared.
void mdi_warn_of_unread_settings(lua_State *L);

#endif
