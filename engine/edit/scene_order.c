#include "edit/scene_order.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

int scene_order_find(const scene_order *self, const char *name) {
  for (int i = 0; i < self->count; i++) {
    const scene_values *values = &self->items[i].values;
    if (values->is_named && text_compare(values->scene.info.name, name) == 0) return i;
  }
  return -1;
}

int scene_order_find_line(const scene_order *self, int file, int line, int near) {
  for (int i = 0; i < self->count; i++) {
    int number = (SDL_max(near, 0) + i) % self->count;
    if (self->items[number].file == file && self->items[number].line == line) return number;
  }
  return -1;
}

bool scene_values_equal(const scene_values *a, const scene_values *b) {
  const md25_scene *x = &a->scene.info, *y = &b->scene.info;
  bool same = x->first == y->first && x->count == y->count && x->fps == y->fps &&
              x->loop == y->loop && x->reversed == y->reversed && x->lead_in == y->lead_in &&
              x->whole == y->whole && x->rows == y->rows && x->speed == y->speed &&
              a->is_named == b->is_named && (!a->is_named || strcmp(x->name, y->name) == 0) &&
              a->offset_set == b->offset_set && strcmp(a->bones, b->bones) == 0 &&
              a->scene.cue_count == b->scene.cue_count;
  for (int i = 0; same && i < a->scene.cue_count; i++) {
    written_cue one = a->scene.cues[i], other = b->scene.cues[i];
    same = one.pose == other.pose && strcmp(one.name, other.name) == 0;
  }
  return same;
}

// ---- Stock annotations -------------------------------------------------------------------------

// The stock scene with the same name and poses, or NULL.
static const scene_values *find_stock(const sidecar_reading *stock, const md25_scene *scene) {
  for (int i = 0; i < stock->count; i++) {
    const md25_scene *known = &stock->lines[i].values.scene.info;
    if (text_compare(known->name, scene->name) != 0) continue;
    return known->first == scene->first && known->count == scene->count ? &stock->lines[i].values
                                                                        : NULL;
  }
  return NULL;
}

// As docs/sidecars.md has it under "Annotations".
static void borrow_annotations(scene_order *self, const sidecar_reading *stock) {
  for (int i = 0; i < self->count; i++) {
    const scene_values *own = &self->items[i].values;
    bool annotated = own->scene.info.whole || own->scene.info.rows > 1 || own->offset_set > 0;
    if (annotated && find_stock(stock, &own->scene.info)) return;
  }
  for (int i = 0; i < self->count; i++) {
    scene_values *own = &self->items[i].values;
    const scene_values *known = find_stock(stock, &own->scene.info);
    if (!known) continue;
    own->scene.info.whole = known->scene.info.whole;
    own->scene.info.rows = known->scene.info.rows;
    own->offset_set = known->offset_set;
    if (own->scene.cue_count > 0) continue;
    own->scene.cues = known->scene.cues;
    own->scene.cue_count = known->scene.cue_count;
  }
}

// ---- Numbering ---------------------------------------------------------------------------------

// A scene replaces the one of its name from an earlier file.
static void add_scenes(scene_order *self, const sidecar_reading *reading, int file) {
  for (int i = 0; i < reading->count; i++) {
    const scene_values *added = &reading->lines[i].values;
    int number = file > 0 && added->is_named ? scene_order_find(self, added->scene.info.name) : -1;
    if (number < 0 || self->items[number].file == file) number = self->count++;
    self->items[number] = (ordered_scene){.values = *added, .file = file, .line = i};
  }
}

scene_order scene_order_create(const sidecar_reading *readings, int count,
                               const sidecar_reading *stock) {
  size_t room = 1;
  for (int i = 0; i < count; i++) room += (size_t)readings[i].count;
  scene_order self = {allocate(room, sizeof *self.items), 0};
  add_scenes(&self, &readings[0], 0);
  borrow_annotations(&self, stock);
  for (int i = 1; i < count; i++) add_scenes(&self, &readings[i], i);
  for (int i = 0; i < self.count; i++) {
    ordered_scene *item = &self.items[i];
    if (item->values.is_named || item->file == 0) continue;
    snprintf(item->default_name, sizeof item->default_name, "groupified_%d_anim", i);
    item->values.scene.info.name = item->default_name;
  }
  return self;
}
