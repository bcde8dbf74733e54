// Moves an anim_state over to a character that has been loaded again, and may have changed.
#ifndef MD25_SAVE_MIGRATE_ANIM_STATE_H
#define MD25_SAVE_MIGRATE_ANIM_STATE_H

#include "actor/actor.h"

// `to` has just been reset. It takes the parts, scenes, models and skins that it knows by name.
void mdi_migrate_anim_state(anim_state *to, const anim_state *from);

// The same for the one-shots that have ended. Returns false if memory has run out.
bool mdi_migrate_ended(actor *to, const actor *from);

#endif
