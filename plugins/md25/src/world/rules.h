// Loading rules into a world, and naming their inputs.
#ifndef MD25_WORLD_RULES_H
#define MD25_WORLD_RULES_H

#include "world/world.h"

// Loads a program, and gives its inputs their ids. Returns NULL after reporting an error.
program *mdi_load_into_world(md25_world *world, const md25_character *character, const char *path);

#endif
