// The md25 module's helpers for times and angles. Those that depend on the time say how long their
// answer holds, so that the actor can sleep until then.
#ifndef MD25_BINDINGS_TIMING_H
#define MD25_BINDINGS_TIMING_H

#include "bindings/context.h"

// md25.within(since, seconds)
int mdi_within(lua_State *L);

// md25.approach(value, target, per_second)
int mdi_approach(lua_State *L);

// md25.wrap(degrees)
int mdi_wrap(lua_State *L);

// md25.clamp(value, least, most)
int mdi_clamp(lua_State *L);

#endif
