#include "pose/part_placement.h"

transform mdi_own_placement(const part *p, const part_state *state, transform turn) {
  if (!is_moved(p, state)) return turn;
  part_rest rest = rest_of(p);
  transform own = mdi_compose(&turn, &rest.turn);
  float scale = rest.scale * state->scale;
  own.forward = scaled(own.forward, scale);
  own.left = scaled(own.left, scale);
  own.up = scaled(own.up, scale);
  vec3 offset = add_scaled(rest.offset, (vec3){state->x, state->y, state->z}, 1);
  own.origin = add_scaled(offset, subtract(rest.pivot, mdi_rotate(&own, rest.pivot)), 1);
  return own;
}
