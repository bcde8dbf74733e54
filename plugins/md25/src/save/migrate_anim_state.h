// Moves an anim_state over to a character that has been loaded again, and may have changed.
#ifndef MD25_SAVE_MIGRATE_ANIM_STATE_H
#define MD25_SAVE_MIGRATE_ANIM_STATE_H

#include "pose/anim_state.h"

// `to` has just been reset. It takes the parts, scenes, models and skins that it knows by name.
void mdi_migrate_anim_state(anim_state *to, const anim_state *from);

#endif
