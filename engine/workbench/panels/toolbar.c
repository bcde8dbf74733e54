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

bool notice_is_fresh(const notice *news) {
  const double seconds_shown = 8;
  return news->text && system_seconds() - news->at < seconds_shown;
}

void toolbar_draw(ui *tools, SDL_Rect area, bool switches[SWITCH_COUNT], const notice *news) {
  ui_fill(tools, area, ui_surface);
  SDL_Rect bar = inset(area, tools->em * 3 / 4, tools->em * 3 / 8);
  for (int i = 0; i < SWITCH_COUNT; i++) {
    const char *key = SDL_GetScancodeName(buttons[i].key);
    if (ui_next_button(tools, &bar, key, buttons[i].label, switches[i])) switches[i] = !switches[i];
  }
  if (!notice_is_fresh(news) || news->kind == MARK_ERROR) return;
  ui_text(tools, bar, UI_RIGHT, news->kind == MARK_WARNING ? ui_accent : ui_good, "%s", news->text);
}
