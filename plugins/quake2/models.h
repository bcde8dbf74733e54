// Which model number and skin number show a part.
#ifndef QUAKE2_MODELS_H
#define QUAKE2_MODELS_H

#include <md25/md25.h>

typedef struct worn_model {
  int number, skin;
} worn_model;

// Forgets what was read of the mod's files.
void models_forget(void);

// Requests a number for every model that the character may show, since clients download only those
// that have one when they join. Call it for each map, and after each reload.
void models_precache(void);

// `skin` is the player's, which a skin that the rules have set overrules. `rides` says that the
// part will not be its entity's first model, and so cannot have a skin number. Returns the number
// 0 if the part must wait for a later tick; or if Quake 2 cannot show it, which is said once.
worn_model models_wear(const md25_part *part, const char *skin, bool rides);

#endif
