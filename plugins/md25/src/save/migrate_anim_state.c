#include "save/migrate_anim_state.h"

static bool is_unnamed(const md25_scene *s) {
  return mdi_starts_with(s->name, "groupified_");
}

// A scene with no name is known by its poses.
static bool is_twin(const md25_scene *a, const md25_scene *b) {
  if (!is_unnamed(a) || !is_unnamed(b)) return mdi_same_name(a->name, b->name);
  return a->first == b->first && a->count == b->count;
}

// A scene's new number, or -1. One that has no twin may have been renamed or edited in its place.
static int carry_scene(const scene_list *to, const scene_list *from, int number) {
  if (number < 0 || number >= from->count) return -1;
  const md25_scene *was = &from->items[number].info;
  const md25_scene *in_place = &scene_at(to, number)->info;
  if (number < to->count && is_twin(was, in_place)) return number;
  for (int i = 0; i < to->count; i++) {
    if (is_twin(was, &to->items[i].info)) return i;
  }
  bool is_new = is_unnamed(in_place) || mdi_find_scene(from, in_place->name) < 0;
  return number < to->count && is_new ? number : -1;
}

static void carry_track(track *t, const scene_list *to, const scene_list *from) {
  for (slot *s = t->slots; s < t->slots + MD25_SLOTS; s++) {
    s->scene = carry_scene(to, from, s->scene);
    s->origin = 0;
    if (s->scene >= 0) continue;
    s->scene = to->opening;
    s->weight = 0;
  }
  t->resume = carry_scene(to, from, t->resume);
  if (t->resume < 0) t->resume = to->opening;
  t->family = carry_scene(to, from, t->family - 1) + 1;
  t->finished.scene = carry_scene(to, from, t->finished.scene);
}

static void carry_part(anim_state *to, int index, const anim_state *from, int old_index) {
  const part *p = &to->character->parts[index], *was = &from->character->parts[old_index];
  part_state state = from->parts[old_index];
  state.model = state.model > 0 ? mdi_find_model(p, was->models[state.model].name) : 0;
  state.skin =
      state.skin > 0 ? mdi_find_skin(to->character, from->character->skins[state.skin]) : 0;
  if (state.skin < 0) state.skin = 0;
  if (state.hidden == was->hidden) state.hidden = p->hidden;
  to->parts[index] = state;
  if (p->follows) return;
  to->tracks[p->track] = from->tracks[was->track];
  carry_track(&to->tracks[p->track], &to->character->tracks[p->track].scenes,
              &from->character->tracks[was->track].scenes);
}

void mdi_migrate_anim_state(anim_state *to, const anim_state *from) {
  for (int i = 0; i < to->character->part_count; i++) {
    int old_index = mdi_find_part(from->character, to->character->parts[i].info.name);
    if (old_index >= 0) carry_part(to, i, from, old_index);
  }
  // Bone controls last only until the next tick, so it is enough that they are in range.
  for (int i = 0; from->controls && i < from->controls->count; i++)
    mdi_add_control(to, from->controls->items[i]);
}
