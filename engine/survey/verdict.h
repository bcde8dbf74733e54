// What the survey finds out about one character.
#ifndef ENGINE_SURVEY_VERDICT_H
#define ENGINE_SURVEY_VERDICT_H

#include <SDL.h>
#include <stdbool.h>

typedef enum character_kind {
  QUAKE2_PLAYER,
  SKELETAL_PLAYER,
  PLAYER_IN_PARTS,
  QUAKE_MODEL,
  OTHER_CHARACTER,
  KIND_COUNT
} character_kind;

typedef enum test_id { TEST_PLAYS, TEST_AIMS, TEST_COUNT } test_id;
typedef enum test_result { UNTRIED, PASSED, FAILED } test_result;

typedef struct outcome {
  test_result result;
  char reason[200]; // of the first failure, in the same words for all that fail alike
  char detail[200]; // what is particular to this character
} outcome;

// The worst that was seen of each. Lengths are in hundredths of the character's height.
typedef enum measure_id {
  TOP_MISS,   // degrees from the view
  GUN_MISS,   // degrees from the view
  FEET_SHIFT, // while the top aims or fires
  SEAM_GAP,
  HAND_GAP,
  LONGEST_STRETCH,
  STRETCHED_AREA, // hundredths of the surface
  MEASURE_COUNT
} measure_id;

// It holds no pointers, since one process fills it and another reads it. A zeroed one is blank.
typedef struct verdict {
  outcome tests[TEST_COUNT];
  float measures[MEASURE_COUNT];
  bool measured[MEASURE_COUNT];
} verdict;

// Fails a test, unless it has failed already. Returns false.
bool outcome_fail(outcome *self, const char *reason, SDL_PRINTF_FORMAT_STRING const char *detail,
                  ...) SDL_PRINTF_VARARG_FUNC(3);

// Passes a test, unless it has failed.
void outcome_finish(outcome *self);

// Notes a measure, and fails TEST_AIMS if it is past its limit. `where` is such as "crouched".
void verdict_measure(verdict *self, measure_id id, float value, const char *where);

const char *measure_name(measure_id id); // as a column's heading

#endif
