#include "load/description/rest_plans.h"

#include "model/character.h"

#include <math.h>
#include <string.h>

static void read_point(const reader *r, const char *key, double point[3]) {
  mdi_as_numbers(r, key, "three numbers, { x, y, z }", 3, point);
  for (int axis = 0; axis < 3; axis++) {
    if (fabs(point[axis]) > LARGEST_OFFSET) mdi_refuse(r, key, "within ten million units");
  }
}

void mdi_read_rest_entry(const reader *r, const char *key, rest_plan *into) {
  into->given = true;
  if (strcmp(key, "offset") == 0) {
    read_point(r, key, into->offset);
  } else if (strcmp(key, "pivot") == 0) {
    read_point(r, key, into->pivot);
  } else if (strcmp(key, "angles") == 0) {
    mdi_as_numbers(r, key, "three numbers of degrees, { yaw, pitch, roll }", 3, into->angles);
  } else {
    into->scale = mdi_as_number(r, key);
    if (into->scale <= 0 || into->scale > LARGEST_SCALE)
      mdi_refuse(r, key, "a number above 0, and at most 10000");
  }
}
