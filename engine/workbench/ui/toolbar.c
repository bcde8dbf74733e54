#include "workbench/ui/toolbar.h"

#include "base/memory.h"

void toolbar_add(toolbar *self, SDL_Scancode key, const char *label, bool *on) {
  self->switches = grow_array(self->switches, self->count, sizeof *self->switches);
  toolbar_switch *place = &self->switches[self->count++];
  for (; place > self->switches && place[-1].key > key; place--) *place = place[-1];
  *place = (toolbar_switch){key, label, on};
}

bool toolbar_handle(const toolbar *self, const SDL_Event *event) {
  for (int i = 0; i < self->count; i++) {
    if (self->switches[i].key != event_key(event) || event->key.repeat) continue;
    *self->switches[i].on = !*self->switches[i].on;
    return true;
  }
  return false;
}

SDL_Rect toolbar_draw(const toolbar *self, ui *gui, SDL_Rect area) {
  ui_fill(gui, area, ui_surface);
  SDL_Rect bar = inset(area, gui->em * 3 / 4, gui->em * 3 / 8);
  for (int i = 0; i < self->count; i++) {
    toolbar_switch item = self->switches[i];
    if (ui_next_button(gui, &bar, SDL_GetScancodeName(item.key), item.label, *item.on))
      *item.on = !*item.on;
  }
  return bar;
}
