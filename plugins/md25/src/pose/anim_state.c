#include "pose/anim_state.h"

#include <math.h>

anim_state mdi_anim_state_in(anim_storage *storage, const md25_character *character) {
  storage->controls = (control_list){storage->control_room, 0};
  return (anim_state){character, storage->tracks, storage->parts,
                      character->has_bones ? &storage->controls : NULL, 0};
}

void mdi_copy_anim_state(anim_state *to, const anim_state *from) {
  memcpy(to->tracks, from->tracks, (size_t)from->character->track_count * sizeof(track));
  memcpy(to->parts, from->parts, (size_t)from->character->part_count * sizeof(part_state));
  if (!from->controls) return;
  to->controls->count = from->controls->count;
  for (int i = 0; i < from->controls->count; i++) to->controls->items[i] = from->controls->items[i];
}

static bool has_same_controls(const control_list *a, const control_list *b) {
  bool same = a->count == b->count;
  for (int i = 0; same && i < a->count; i++) {
    const md25_bone_control *one = &a->items[i], *other = &b->items[i];
    same = has_same_target(one, other);
    for (int k = 0; k < 3; k++)
      same = same && one->point[k] == other->point[k] && one->angles[k] == other->angles[k];
  }
  return same;
}

bool mdi_looks_the_same(const anim_state *a, const anim_state *b) {
  for (int t = 0; t < a->character->track_count; t++) {
    if (a->tracks[t].aim != b->tracks[t].aim || !has_same_slots(&a->tracks[t], &b->tracks[t]))
      return false;
  }
  for (int i = 0; i < a->character->part_count; i++) {
    if (!mdi_same_fields(&a->parts[i], &b->parts[i])) return false;
  }
  return !a->controls || has_same_controls(a->controls, b->controls);
}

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
