#include "model/scene.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CHARACTER_SCENES = 8 * MAX_SCENES };

// The most cells that a search of the hash table may probe. Real names need a few dozen at worst;
// names that are made to collide would make loading quadratic.
enum { MAX_SEARCH = 256 };

// A cell of the hash table has a scene's number plus 1: for its name, or negated for its alias.
static const char *name_in_cell(const scene_list *scenes, int cell) {
  if (cell == 0) return NULL;
  return cell > 0 ? scenes->items[cell - 1].info.name : scenes->items[-cell - 1].alias;
}

// The cell of the hash table that holds `name`, or the empty one where it would go. Probes at most
// `*steps` cells, and returns NULL after that. Otherwise sets `*steps` to the number probed.
static int *cell_for(const scene_list *scenes, const char *name, int *steps) {
  uint32_t hash = mdi_hash_name(name);
  for (int i = 0; i < *steps; i++) {
    int *cell = &scenes->by_name[(hash + (uint32_t)i) & scenes->name_mask];
    const char *known = name_in_cell(scenes, *cell);
    if (known && strcmp(known, name) != 0 && !mdi_same_name(known, name)) continue;
    *steps = i + 1;
    return cell;
  }
  return NULL;
}

static void index_scene(loader *load, scene_list *list, int entry) {
  const md25_scene *info = &list->items[abs(entry) - 1].info;
  int steps = MAX_SEARCH, *cell = cell_for(list, name_in_cell(list, entry), &steps);
  if (!cell) {
    mdi_fail(load, (place){info->sidecar ? info->sidecar : load->subject, info->line},
             "over the limit of %d scenes whose names hash alike; rename some", MAX_SEARCH);
  }
  if (*cell == 0) *cell = entry;
  if (steps > list->longest_search) list->longest_search = steps;
}

scene_list mdi_keep_scenes(loader *load, const scene *scenes, int count, const char *sidecar) {
  load->scene_total += count;
  if (load->scene_total > MAX_CHARACTER_SCENES) {
    mdi_fail(load, (place){load->subject, 0},
             "its parts and lenders are over the limit of %d scenes in all; let parts follow "
             "another, or remove scenes",
             MAX_CHARACTER_SCENES);
  }
  int names = count, cells = 4;
  for (int i = 0; i < count; i++) names += scenes[i].alias != NULL;
  while (cells < names * 2) cells *= 2;
  scene_list list = {.items = mdi_keep(load, count, sizeof(scene)),
                     .count = count,
                     .sidecar = sidecar,
                     .by_name = mdi_keep(load, cells, sizeof(int)),
                     .name_mask = (uint32_t)cells - 1};
  for (int i = 0; i < count; i++) {
    list.items[i] = scenes[i];
    md25_scene *info = &list.items[i].info;
    info->size = sizeof *info;
    if (!info->sidecar && info->line > 0) info->sidecar = sidecar;
    if (!info->name || !info->name[0]) info->name = mdi_format(load, "groupified_%d_anim", i);
    index_scene(load, &list, i + 1);
    if (list.items[list.default_scene].info.whole && !info->whole) list.default_scene = i;
  }
  for (int i = count - 1; i >= 0; i--) {
    if (scenes[i].alias) index_scene(load, &list, -(i + 1));
  }
  return list;
}

// N for "groupified_N_anim", which is what DarkPlaces calls a scene with no name; otherwise -1.
static int number_in_default_name(const char *name) {
  if (!mdi_starts_with(name, "groupified_")) return -1;
  const char *digits = name + sizeof "groupified_" - 1, *c = digits;
  int number = 0;
  while (is_digit(*c) && number < 2 * MAX_SCENES) number = number * 10 + (*c++ - '0');
  return c > digits && mdi_same_name(c, "_anim") ? number : -1;
}

int mdi_find_scene(const scene_list *scenes, const char *name) {
  const int *cell = cell_for(scenes, name, &(int){scenes->longest_search});
  int number = cell ? abs(*cell) - 1 : -1;
  if (number < 0) number = number_in_default_name(name);
  return number < scenes->count ? number : -1;
}

cue_index mdi_find_cue(const scene_list *scenes, const char *name) {
  for (int i = 0; name && i < scenes->count; i++) {
    for (int j = 0; j < scenes->items[i].cue_count; j++) {
      if (scenes->items[i].cues[j].name == name) return (cue_index){i, j};
    }
  }
  return (cue_index){0, 0};
}

void mdi_clamp_scene(loader *load, place where, md25_scene *s, int pose_count, bool in_sidecar) {
  const char *precedent = in_sidecar ? ", as in DarkPlaces" : "";
  int first = s->first, count = s->count;
  if (s->first < 0) s->first = 0;
  if (s->first >= pose_count) s->first = pose_count - 1;
  if (s->count < 1) s->count = 1;
  if (s->count > pose_count - s->first) s->count = pose_count - s->first;
  if (s->lead_in >= s->count) s->lead_in = s->count - 1;
  if (first < 0 || count < 1) {
    mdi_warn(
        load, where,
        "\"%d %d\" is clamped to \"%d %d\"%s; the first pose is 0 or more, and the count 1 or more",
        first, count, s->first, s->count, precedent);
  } else if (first != s->first || count != s->count) {
    mdi_warn(load, where,
             "this scene ends at pose %lld, but the model has %d poses, so it is clamped to \"%d "
             "%d\"%s; poses count from 0%s",
             (long long)first + count - 1, pose_count, s->first, s->count, precedent,
             in_sidecar ? ", and the second field is a count" : "");
  }
}
