// A box that shows a number or a text. A number is dragged sideways, and either is clicked to type.
#ifndef ENGINE_VALUE_FIELD_H
#define ENGINE_VALUE_FIELD_H

#include "workbench/ui/ui.h"

#include <md25/md25.h>

typedef enum field_action { FIELD_NONE, FIELD_DRAGGED, FIELD_CLICKED } field_action;

// Draws it, and says what the mouse does to it. A drag is of `gui->mouse.moved` pixels.
field_action value_field(ui *gui, SDL_Rect area, md25_value value, SDL_Color colour);

// Where a drag takes a number whose range is unknown. A pixel changes its second digit, so one
// sweep goes from 0 to thousands. Near 0 the steps are hundredths, or finer if `usual` is under
// 0.1.
double dragged_number(double value, double usual, int pixels);

#endif
