// A row for each input that the rules declare: its key, its value and a control for the mouse.
#ifndef ENGINE_INPUT_PANEL_H
#define ENGINE_INPUT_PANEL_H

#include "session/tick_history.h"
#include "workbench/input/controls.h"
#include "workbench/ui/ui.h"

// `past` is the moment whose values to show, which cannot be changed, or NULL for the present.
// `now` is the time of the tick that comes next.
void input_panel_list(column *rows, controls *state, const history_tick *past, double now);

// Adds the keys that belong to no one input.
void input_panel_list_keys(column *rows, const controls *state);

#endif
