// The MD2s of a split player. As in MD2.5, the upper half's own poses are modelled about the waist,
// and all others about the player's origin.
#ifndef ENGINE_SPLIT_MD2_FILES_H
#define ENGINE_SPLIT_MD2_FILES_H

#include "split/output/scene_table.h"
#include "write/md2_writer.h"

// The whole body, shaped for each pose of one half.
typedef struct posed_half {
  const aim_rig *rig; // must outlive this
  pose_plans plans;
  bent_pose *bodies; // one for each plan
} posed_half;

posed_half posed_half_of(const aim_rig *rig, half which);
void posed_half_free(posed_half *self);

buffer bake_body_part(const posed_half *poses, body_part part, const md2_skins *skins);
buffer bake_weapon(const posed_half *top, const welded_mesh *weapon, const md2_skins *skins);

// A weapon with every pose and nothing to see, for a player who has none.
buffer bake_empty_hands(const posed_half *top, const md2_skins *skins);

#endif
