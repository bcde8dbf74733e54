#include "survey/summary.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REASONS = 8, MOST_EXAMPLES = 3 };

static const struct {
  const char *id, *title, *tests[TEST_COUNT]; // NULL for a test that does not apply
} kinds[KIND_COUNT] = {
    [QUAKE2_PLAYER] = {"quake2", "Quake 2 players", {"stand, run, fire and die", "split whole"}},
    [SKELETAL_PLAYER] = {"skeletal",
                         "Skeletal players",
                         {"stand, run, fire and die", "also aim, and fire over a run"}},
    [PLAYER_IN_PARTS] = {"parts",
                         "Players in parts",
                         {"stand, run, fire and die", "also aim, and fire over a run"}},
    [QUAKE_MODEL] = {"quake", "Quake's players and monsters", {"stand, run, fire and die"}},
    [OTHER_CHARACTER] = {"other", "Other characters", {"stand, run, fire and die"}},
};

// The characters that fail a test for one reason.
typedef struct failure_group {
  const char *reason;
  int count;
  const char *examples[MOST_EXAMPLES];
} failure_group;

typedef struct test_tally {
  int tried, passed;
  failure_group *groups;
  int group_count;
} test_tally;

static void add_failure(test_tally *self, const char *reason, const char *name) {
  int i = 0;
  while (i < self->group_count && strcmp(self->groups[i].reason, reason) != 0) i++;
  if (i == self->group_count) {
    self->groups = grow_array(self->groups, self->group_count++, sizeof *self->groups);
    self->groups[i] = (failure_group){.reason = reason};
  }
  failure_group *group = &self->groups[i];
  if (group->count < MOST_EXAMPLES) group->examples[group->count] = name;
  group->count++;
}

static int commonest_first(const void *a, const void *b) {
  const failure_group *first = a, *second = b;
  if (first->count != second->count) return second->count - first->count;
  return strcmp(first->reason, second->reason);
}

static test_tally count_results(const candidate_list *found, const verdict *verdicts,
                                character_kind kind, test_id test) {
  test_tally self = {0};
  for (int i = 0; i < found->count; i++) {
    if (found->items[i].kind != kind) continue;
    const outcome *result = &verdicts[i].tests[test];
    self.tried++;
    if (result->result == PASSED) {
      self.passed++;
    } else {
      add_failure(&self, result->reason, path_file_name(found->items[i].name));
    }
  }
  if (self.groups)
    qsort(self.groups, (size_t)self.group_count, sizeof *self.groups, commonest_first);
  return self;
}

static void print_group(FILE *stream, const failure_group *group) {
  fprintf(stream, "    %4d  ", group->count);
  text_print(stream, group->reason);
  for (int i = 0; i < SDL_min(group->count, MOST_EXAMPLES); i++) {
    fputs(i == 0 ? " (" : ", ", stream);
    text_print(stream, group->examples[i]);
  }
  fputs(group->count > MOST_EXAMPLES ? ", ...)\n" : ")\n", stream);
}

// A share is rounded down, so that 100% means all.
static void print_test(FILE *stream, const test_tally *counted, const char *title) {
  fprintf(stream, "  %d of %d (%d%%) %s\n", counted->passed, counted->tried,
          100 * counted->passed / counted->tried, title);
  int others = 0;
  for (int i = 0; i < counted->group_count; i++) {
    if (i < MOST_REASONS) {
      print_group(stream, &counted->groups[i]);
    } else {
      others += counted->groups[i].count;
    }
  }
  if (others > 0) fprintf(stream, "    %4d  for other reasons\n", others);
}

void summary_print(FILE *stream, const candidate_list *found, const verdict *verdicts) {
  for (character_kind kind = 0; kind < KIND_COUNT; kind++) {
    for (test_id test = 0; test < TEST_COUNT && kinds[kind].tests[test]; test++) {
      test_tally counted = count_results(found, verdicts, kind, test);
      if (counted.tried > 0 && test == 0) fprintf(stream, "%s\n", kinds[kind].title);
      if (counted.tried > 0) print_test(stream, &counted, kinds[kind].tests[test]);
      free(counted.groups);
    }
  }
}

static void print_row(FILE *stream, const candidate *subject, const verdict *judged) {
  static const char *const results[] = {[UNTRIED] = "", [PASSED] = "yes", [FAILED] = "no"};
  const outcome *plays = &judged->tests[TEST_PLAYS], *aims = &judged->tests[TEST_AIMS];
  bool is_aiming = kinds[subject->kind].tests[TEST_AIMS] != NULL;
  text_print_cell(stream, subject->name);
  fprintf(stream, "\t%s\t%s\t%s", kinds[subject->kind].id, results[plays->result],
          is_aiming ? results[aims->result] : "");
  const outcome *explained = plays->result == FAILED ? plays : aims;
  text_print_field(stream, explained->reason);
  text_print_field(stream, explained->detail);
  for (measure_id id = 0; id < MEASURE_COUNT; id++) {
    fputc('\t', stream);
    if (judged->measured[id]) fprintf(stream, "%.1f", judged->measures[id]);
  }
  fputc('\n', stream);
}

void summary_print_table(FILE *stream, const candidate_list *found, const verdict *verdicts) {
  fputs("character\tkind\tplays\taims\treason\tdetail", stream);
  for (measure_id id = 0; id < MEASURE_COUNT; id++) fprintf(stream, "\t%s", measure_name(id));
  fputc('\n', stream);
  for (int i = 0; i < found->count; i++) print_row(stream, &found->items[i], &verdicts[i]);
}
