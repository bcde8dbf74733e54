#include "workbench/panels/value_field.h"

#include <math.h>
#include <stdlib.h>

field_action value_field(ui *gui, SDL_Rect area, md25_value value, SDL_Color colour) {
  ui_fill(gui, area, ui_hovered(gui, area) ? ui_raised : ui_well);
  SDL_Rect words = inset(area, gui->em / 4, 0);
  if (value.type == MD25_TEXT) {
    ui_text(gui, words, UI_CENTRE, colour, "%s", value.text);
  } else {
    ui_text(gui, words, UI_CENTRE, colour, "%.5g", value.number);
  }
  if (!ui_held(gui, area)) return FIELD_NONE;
  if (value.type == MD25_NUMBER && gui->mouse.moved) return FIELD_DRAGGED;
  if (!gui->mouse.released || gui->mouse.dragged) return FIELD_NONE;
  SDL_StartTextInput();
  return FIELD_CLICKED;
}

// The power of ten of a number's second digit.
static double second_digit(double size) {
  return floor(log10(size)) - 1;
}

// Dividing by a power of ten gives the very number that its digits read as, and multiplying by a
// tenth would not.
static double step_once(double value, double finest, int direction) {
  const double nudge = 1e-6; // so that 100 steps down to 99, and up to 110
  double ahead = fabs(value + direction * nudge * fabs(value));
  double power = fmax(second_digit(ahead), finest), scale = pow(10, fabs(power));
  double steps = power < 0 ? value * scale : value / scale;
  steps = direction > 0 ? floor(steps + nudge) + 1 : ceil(steps - nudge) - 1;
  return power < 0 ? steps / scale : steps * scale;
}

double dragged_number(double value, double usual, int pixels) {
  double finest = usual != 0 ? SDL_clamp(second_digit(fabs(usual)), -12, -2) : -2;
  for (int i = 0; i < abs(pixels) && isfinite(value); i++)
    value = step_once(value, finest, pixels > 0 ? 1 : -1);
  return value;
}
