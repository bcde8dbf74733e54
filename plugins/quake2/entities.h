// Puts outfits on the game's entities for the engine to send, and takes them off again before the
// game can see them. So nothing of the mod's reaches the game's logic or its saves.
#ifndef QUAKE2_ENTITIES_H
#define QUAKE2_ENTITIES_H

#include "outfit.h"

// For a new map, while nothing is dressed.
void entities_clear(void);

// Call it once a tick, before dressing any.
void entities_begin_tick(void);

// The entity carries the first piece itself, since a client does not draw its own player. Spare
// entities carry the rest. Returns false, with nothing changed, if there are too few of those.
bool entities_dress(int number, const outfit *worn);

// Shows an outfit beside an entity that is not yet dressed, all of it on spares.
void entities_show(int number, const outfit *shown);

// Leaves the entities exactly as the game did. It costs nothing if they are so already.
void entities_undress(void);

// How many entities the engine is to look through.
int entities_count(void);

#endif
