#include "pose/fade.h"

double mdi_fading_weight(const slot *s, double time) {
  if (s->fade_length <= 0) return s->weight;
  double left = 1 - (time - s->fade_start) / s->fade_length;
  if (left < 1e-9) return 0; // so that a rounding error does not prolong a fade
  return s->weight * (left < 1 ? left : 1);
}

void mdi_slot_weights(const slot slots[MD25_SLOTS], double time, double weights[MD25_SLOTS]) {
  weights[0] = 1;
  for (int i = 1; i < MD25_SLOTS; i++) {
    weights[i] = mdi_fading_weight(&slots[i], time);
    if (!slots[i].moves) weights[0] -= weights[i];
  }
  if (!slots[1].moves) return;
  weights[1] *= weights[0] > 0 ? weights[0] : 0;
  weights[0] -= weights[1];
}
