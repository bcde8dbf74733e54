#include "workbench/toolbar.h"

#include "base/system.h"

bool toolbar_press(bool switches[SWITCH_COUNT], SDL_Scancode key) {
  int index = (int)key - SDL_SCANCODE_F1;
  if (index < 0 || index >= SWITCH_COUNT) return false;
  switches[index] = !switches[index];
  return true;
}

bool notice_is_fresh(const notice *news) {
  const double seconds_shown = 8;
  return news->text && system_seconds() - news->at < seconds_shown;
}

void toolbar_draw(ui *tools, SDL_Rect area, bool switches[SWITCH_COUNT], const notice *news) {
  static const char *const labels[SWITCH_COUNT] = {"Panels", "Scene browser", "Wireframe", "Axes",
                                                   "Skins"};
  ui_fill(tools, area, ui_surface);
  SDL_Rect bar = inset(area, tools->em * 3 / 4, tools->em * 3 / 8);
  for (int i = 0; i < SWITCH_COUNT; i++) {
    const char *key = SDL_GetScancodeName((SDL_Scancode)(SDL_SCANCODE_F1 + i));
    if (ui_next_button(tools, &bar, key, labels[i], switches[i])) switches[i] = !switches[i];
  }
  if (!notice_is_fresh(news) || news->kind == MARK_ERROR) return;
  ui_text(tools, bar, UI_RIGHT, news->kind == MARK_WARNING ? ui_accent : ui_good, "%s", news->text);
}
