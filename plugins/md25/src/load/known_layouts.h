// The folders that need no description: MD2.5's, Quake 2's, Quake 3's and UFO: Alien Invasion's.
#ifndef MD25_LOAD_KNOWN_LAYOUTS_H
#define MD25_LOAD_KNOWN_LAYOUTS_H

#include "load/description/plan.h"
#include "load/folder.h"

// Adds the parts of a folder that is laid out as one of those games does it, and none otherwise.
// Returns the name of the stock rules for them, or NULL if the scenes must decide.
const char *mdi_plan_known_layout(const folder *files, description *plan, place where);

#endif
