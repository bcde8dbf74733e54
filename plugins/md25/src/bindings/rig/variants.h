// A name's variants: those of NAME, NAME_a, NAME_b and so on to NAME_z that a track has.
#ifndef MD25_BINDINGS_VARIANTS_H
#define MD25_BINDINGS_VARIANTS_H

#include "bindings/context.h"

// Pushes a frozen list of them, and returns how many there are. They come from the first of the
// track's prefixes that has any, and are named without it.
int mdi_push_variants(lua_State *L, int track_index, const char *name);

// Pushes a frozen list that is empty.
void mdi_push_no_variants(lua_State *L);

#endif
