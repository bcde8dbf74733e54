// The MD2s of a split player. As in MD2.5, the upper half's own poses are modelled about the waist,
// and all others about the player's origin.
#ifndef ENGINE_SPLIT_MD2_FILES_H
#define ENGINE_SPLIT_MD2_FILES_H

#include "bake/md2_writer.h"
#include "split/aim.h"

buffer bake_body_part(const aim_rig *rig, body_part part, const md2_skins *skins);
buffer bake_weapon(const aim_rig *rig, const welded_mesh *weapon, const md2_skins *skins);

// A weapon with every pose and nothing to see, for a player who has none.
buffer bake_empty_hands(const aim_rig *rig, const md2_skins *skins);

#endif
