#include "survey/verdict.h"

#include <stdarg.h>
#include <stdio.h>

// docs/survey.md explains each limit.
static const struct {
  const char *name, *unit;
  float limit;
  const char *reason;
} measures[MEASURE_COUNT] = {
    [TOP_MISS] = {"top_miss", " degrees", 15, "its top does not follow the view"},
    [GUN_MISS] = {"gun_miss", " degrees", 10, "a gun does not follow the view"},
    [FEET_SHIFT] = {"feet_shift", "% of its height", 3, "aiming or firing moves its feet"},
    [SEAM_GAP] = {"seam_gap", "% of its height", 1, "its waist or neck opens"},
    [HAND_GAP] = {"hand_gap", "% of its height", 3, "a gun leaves its hand"},
    [LONGEST_STRETCH] = {"longest_stretch", "% of its height", 20, "an edge is pulled far out"},
    [STRETCHED_AREA] = {"stretched_area", "% of its surface", 8, "its surface is stretched"},
};

bool outcome_fail(outcome *self, const char *reason, const char *detail, ...) {
  if (self->result == FAILED) return false;
  self->result = FAILED;
  SDL_utf8strlcpy(self->reason, reason, sizeof self->reason);
  va_list arguments;
  va_start(arguments, detail);
  vsnprintf(self->detail, sizeof self->detail, detail, arguments);
  va_end(arguments);
  return false;
}

void outcome_finish(outcome *self) {
  if (self->result == UNTRIED) self->result = PASSED;
}

void verdict_measure(verdict *self, measure_id id, float value, const char *where) {
  self->measured[id] = true;
  self->measures[id] = SDL_max(self->measures[id], value);
  if (value <= measures[id].limit) return;
  outcome_fail(&self->tests[TEST_AIMS], measures[id].reason, "%.1f%s, %s", value, measures[id].unit,
               where);
}

const char *measure_name(measure_id id) {
  return measures[id].name;
}
