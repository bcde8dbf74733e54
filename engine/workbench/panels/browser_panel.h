// The scene browser's keys and panels. All of these need it loaded.
#ifndef ENGINE_BROWSER_PANEL_H
#define ENGINE_BROWSER_PANEL_H

#include "workbench/panels/browser.h"
#include "workbench/ui/ui.h"

// A zeroed one is ready.
typedef struct browser_panel {
  int scroll;
  const md25_scene *revealed; // the last that the list was scrolled to; only ever compared
} browser_panel;

// Returns false if the key is not one of its own.
bool browser_panel_press(browser *scenes, SDL_Scancode key);

// The parts to pick from, and the scenes of the one that is picked.
void browser_panel_draw_list(browser_panel *self, ui *gui, SDL_Rect area, browser *scenes);

// What the scene is, and the poses of it that are on show.
void browser_panel_list_facts(column *rows, const browser *scenes, const md25_pose *pose);
void browser_panel_list_keys(column *rows);

// The buttons, the aim, and a cell for each pose to scrub along.
int browser_panel_strip_height(const ui *sizes);
void browser_panel_draw_strip(ui *gui, SDL_Rect area, browser *scenes);

#endif
