#include "load/scenes/whole_scenes.h"

static void match_scene(loader *load, const scene_list *from, const md25_scene *whole,
                        scene_list *to, bool joined) {
  int number = mdi_find_scene(to, whole->name);
  place where = {whole->sidecar, whole->line};
  if (number < 0) {
    if (!joined) return;
    mdi_warn(load, where, "\"%s\" is @whole, but %s has no scene of that name; add it there",
             whole->name, to->sidecar ? to->sidecar : "the other half");
    return;
  }
  md25_scene *match = &to->items[number].info;
  bool reported = match->whole && to < from;
  match->whole = true;
  bool in_step =
      match->count == whole->count && match->fps == whole->fps && match->loop == whole->loop;
  if (in_step || reported || !match->sidecar) return;
  mdi_warn(load, where,
           "\"%s\" is @whole, but has another count, rate or loop flag at %s:%d, so the parts will "
           "fall out of step; make them agree",
           whole->name, match->sidecar, match->line);
}

static bool meet_at_waist(const md25_character *character, int a, int b) {
  const part *leader = &character->parts[character->tracks[a > b ? a : b].leader];
  return leader->waist && character->parts[leader->parent].track == (a > b ? b : a);
}

void mdi_match_whole_scenes(loader *load, md25_character *character) {
  for (int a = 0; a < character->track_count; a++) {
    const scene_list *from = &character->tracks[a].scenes;
    for (int i = 0; i < from->count; i++) {
      const md25_scene *s = &from->items[i].info;
      for (int b = 0; s->whole && s->sidecar && b < character->track_count; b++) {
        if (b == a) continue;
        match_scene(load, from, s, &character->tracks[b].scenes, meet_at_waist(character, a, b));
      }
    }
  }
}
