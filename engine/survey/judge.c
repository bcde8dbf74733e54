#include "survey/judge.h"

#include "base/report.h"
#include "survey/aims.h"
#include "survey/guns.h"
#include "survey/plays.h"
#include "survey/tears.h"

#define LEAST_KEPT_AREA 0.99F

// Whatever else seemed wrong may only follow from this, so it takes that one's place.
static void check_rules(const performer *subject, outcome *result) {
  if (!subject->failed) return;
  result->result = UNTRIED;
  outcome_fail(result, "its rules fail", "%s", report_latest(MD25_ERROR));
}

void judge_character(performer *subject, character_kind kind, verdict *result) {
  outcome *plays = &result->tests[TEST_PLAYS], *aims = &result->tests[TEST_AIMS];
  judge_playing(subject, kind, plays);
  check_rules(subject, plays);
  if (kind != SKELETAL_PLAYER && kind != PLAYER_IN_PARTS) return;
  if (plays->result == PASSED) {
    judge_aiming(subject, result);
    check_rules(subject, aims);
  } else {
    outcome_fail(aims, "it does not play", "%s", plays->reason);
  }
  outcome_finish(aims);
}

void judge_split(performer *original, performer *split, verdict *result) {
  outcome *aims = &result->tests[TEST_AIMS];
  outcome plays = {0};
  judge_playing(split, PLAYER_IN_PARTS, &plays);
  if (result->tests[TEST_PLAYS].result == FAILED) {
    outcome_fail(aims, "it does not play", "%s", result->tests[TEST_PLAYS].reason);
  } else if (plays.result == FAILED) {
    outcome_fail(aims, "the split does not play", "%s", plays.reason);
  }
  judge_aiming(split, result);
  likeness like = likeness_find(original, split);
  if (like.kept_area < LEAST_KEPT_AREA) {
    outcome_fail(aims, "the split lacks some of its surface", "it has %.1f%%",
                 100 * like.kept_area);
  } else {
    judge_guns(original, split, &like, result);
    judge_tears(split, &like, result);
  }
  likeness_free(&like);
  check_rules(split, aims);
  outcome_finish(aims);
}
