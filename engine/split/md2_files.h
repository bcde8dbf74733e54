// The MD2s of a split player. As in MD2.5, the upper half's own poses are modelled about the waist,
// and all others about the player's origin. `skin` is the image that a file names, or NULL.
#ifndef ENGINE_SPLIT_MD2_FILES_H
#define ENGINE_SPLIT_MD2_FILES_H

#include "bake/bundle.h"
#include "split/aim.h"

buffer bake_body_part(const aim_rig *rig, body_part part, const char *skin);
buffer bake_weapon(const aim_rig *rig, const welded_mesh *weapon, const char *skin);

// A weapon with every pose and no triangles, for a player who has none.
buffer bake_empty_hands(const aim_rig *rig, const char *skin);

#endif
