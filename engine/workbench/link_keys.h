// The keys that change a simulated link while it runs. Bindings never take these.
#ifndef ENGINE_LINK_KEYS_H
#define ENGINE_LINK_KEYS_H

#include "net/relay.h"
#include "workbench/table.h"

// Any other key does nothing.
void link_keys_press(relay *link, SDL_Scancode key);

// Adds a row for each, with the value that it changes.
void link_keys_list(const relay *link, table *rows);

#endif
