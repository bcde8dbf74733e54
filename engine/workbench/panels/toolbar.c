#include "workbench/panels/toolbar.h"

#include "base/system.h"

static const struct {
  SDL_Scancode key;
  const char *label;
} buttons[SWITCH_COUNT] = {{SDL_SCANCODE_F1, "Panels"},     {SDL_SCANCODE_F2, "Scene browser"},
                           {SDL_SCANCODE_F3, "Wireframe"},  {SDL_SCANCODE_F4, "Axes"},
                           {SDL_SCANCODE_F5, "Skins"},      {SDL_SCANCODE_F8, "First person"},
                           {SDL_SCANCODE_F9, "Clip shapes"}};

bool toolbar_press(bool switches[SWITCH_COUNT], SDL_Scancode key) {
  for (int i = 0; i < SWITCH_COUNT; i++) {
    if (buttons[i].key != key) continue;
    switches[i] = !switches[i];
    return true;
  }
  return false;
}

bool notice_is_fresh(const notice *latest_notice) {
  const double seconds_shown = 8;
  return latest_notice->text && system_seconds() - latest_notice->at < seconds_shown;
}

void toolbar_draw(ui *gui, SDL_Rect area, bool switches[SWITCH_COUNT],
                  const notice *latest_notice) {
  ui_fill(gui, area, ui_surface);
  SDL_Rect bar = inset(area, gui->em * 3 / 4, gui->em * 3 / 8);
  for (int i = 0; i < SWITCH_COUNT; i++) {
    const char *key = SDL_GetScancodeName(buttons[i].key);
    if (ui_next_button(gui, &bar, key, buttons[i].label, switches[i])) switches[i] = !switches[i];
  }
  if (!notice_is_fresh(latest_notice) || latest_notice->kind == MARK_ERROR) return;
  ui_text(gui, bar, UI_RIGHT, latest_notice->kind == MARK_WARNING ? ui_accent : ui_good, "%s",
          latest_notice->text);
}
