#include "pose/anim_state.h"

#include <math.h>

void mdi_reset_anim_state(anim_state *anim) {
  for (int t = 0; t < anim->character->track_count; t++) {
    const track_info *info = &anim->character->tracks[t];
    anim->tracks[t] = fresh_track();
    if (anim->character->parts[info->leader].bones)
      anim->tracks[t].slots[0].scene = anim->tracks[t].last_own_scene = info->scenes.default_scene;
  }
  for (int i = 0; i < anim->character->part_count; i++) {
    anim->parts[i] = mdi_default_fields(&anim->character->parts[i]);
  }
}

static bool is_valid_control(const md25_character *character, const md25_bone_control *control) {
  if (control->part < 0 || control->part >= character->part_count) return false;
  const md25_mesh *mesh = character->parts[control->part].info.mesh;
  bool valid = mesh && control->first >= 0 && control->first <= control->last &&
               control->last < mesh->bone_count &&
               (control->action == MD25_TURN_BONES || control->action == MD25_SET_BONES ||
                control->action == MD25_AIM_BONES);
  for (int i = 0; i < 3; i++)
    valid = valid && fabsf(control->point[i]) < 1e7F && fabsf(control->angles[i]) < 1e7F;
  return valid;
}

bool mdi_add_control(anim_state *anim, md25_bone_control control) {
  if (!anim->controls || anim->controls->count == MD25_MAX_CONTROLS ||
      !is_valid_control(anim->character, &control))
    return false;
  control.part = anim->character->parts[control.part].owner;
  anim->controls->items[anim->controls->count++] = control;
  return true;
}
