#include "save/migrate_anim_state.h"

// Whether a scene of the old files and one of the new are the same. One with no name goes by its
// poses.
static bool is_same_scene(const md25_scene *a, const md25_scene *b) {
  if (!is_unnamed(a) || !is_unnamed(b)) return mdi_same_name(a->name, b->name);
  return a->first == b->first && a->count == b->count;
}

// A scene's new number, or -1. One that has no match may have been renamed or edited in its place.
static int migrate_scene(const scene_list *to, const scene_list *from, int number) {
  if (number < 0 || number >= from->count) return -1;
  const md25_scene *was = &from->items[number].info;
  const md25_scene *in_place = &scene_at(to, number)->info;
  if (number < to->count && is_same_scene(was, in_place)) return number;
  for (int i = 0; i < to->count; i++) {
    if (is_same_scene(was, &to->items[i].info)) return i;
  }
  bool is_new = is_unnamed(in_place) || mdi_find_scene(from, in_place->name) < 0;
  return number < to->count && is_new ? number : -1;
}

static void migrate_track(track *t, const scene_list *to, const scene_list *from) {
  for (slot *s = t->slots; s < t->slots + MD25_SLOTS; s++) {
    s->scene = migrate_scene(to, from, s->scene);
    s->origin = 0;
    if (s->scene >= 0) continue;
    s->scene = to->default_scene;
    s->weight = 0;
  }
  t->last_own_scene = migrate_scene(to, from, t->last_own_scene);
  if (t->last_own_scene < 0) t->last_own_scene = to->default_scene;
  t->unprefixed = migrate_scene(to, from, t->unprefixed - 1) + 1;
}

static void migrate_part(anim_state *to, int index, const anim_state *from, int old_index) {
  const part *p = &to->character->parts[index], *was = &from->character->parts[old_index];
  const part_state *old = &from->parts[old_index], old_defaults = mdi_default_fields(was);
  for (const part_field *field = part_fields; field < part_fields + PART_FIELD_COUNT; field++) {
    double value = get_field(old, field);
    // A field that had its old default takes the new one.
    if (is_same_number(value, get_field(&old_defaults, field))) continue;
    if (is_named(field)) {
      const char *name = mdi_field_value_name(from->character, was, field, (int)value);
      value = mdi_find_field_value(to->character, p, field, name);
      if (value < 0) continue;
    }
    set_field(&to->parts[index], field, value);
  }
  to->parts[index].written = old->written;
  if (p->follows) return;
  to->tracks[p->track] = from->tracks[was->track];
  migrate_track(&to->tracks[p->track], &to->character->tracks[p->track].scenes,
                &from->character->tracks[was->track].scenes);
}

void mdi_migrate_anim_state(anim_state *to, const anim_state *from) {
  for (int i = 0; i < to->character->part_count; i++) {
    int old_index = mdi_find_part(from->character, to->character->parts[i].info.name);
    if (old_index >= 0) migrate_part(to, i, from, old_index);
  }
  // Bone controls last only until the next tick, so it is enough that they are in range.
  for (int i = 0; from->controls && i < from->controls->count; i++)
    mdi_add_control(to, from->controls->items[i]);
}

bool mdi_migrate_ended(actor *to, const actor *from) {
  const md25_character *fresh = to->anim.character, *old = from->anim.character;
  for (int i = 0; i < from->ended.count; i++) {
    ended_oneshot item = from->ended.items[i];
    const track_info *was = &old->tracks[item.track];
    int index = mdi_find_part(fresh, old->parts[was->leader].info.name);
    if (index < 0) continue;
    item.track = fresh->parts[index].track;
    item.scene = migrate_scene(&fresh->tracks[item.track].scenes, &was->scenes, item.scene);
    if (item.scene >= 0 &&
        !mdi_note_ended(&to->ended, to->program->context.box.host, item, item.start))
      return false;
  }
  return true;
}
