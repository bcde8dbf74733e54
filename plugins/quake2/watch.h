// Listens to what the game tells the engine, for what its entities do not show.
#ifndef QUAKE2_WATCH_H
#define QUAKE2_WATCH_H

#include "quake2.h"

#include <stdbool.h>

// The imports to hand to the game. Each passes its call on to the engine.
q2_imports watch_imports(void);

// Learns the config strings that the engine has read, from the file beside the game's own.
void watch_level_loaded(const char *game_file);

// Forgets what has happened in the tick.
void watch_end_tick(void);

// Whether an entity has, in this tick, shown a muzzle flash; or been taken out of the world, as a
// corpse is before it is used again.
bool watch_has_fired(int entity);
bool watch_was_unlinked(int entity);

// The "grunt" of a player who is "male/grunt", as the game tells clients. Players count from 0.
const char *watch_skin(int player);

#endif
