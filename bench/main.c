// md25-bench: measures the plugin against the machine's own limits, and against plain C.
#include "bench.h"

#include <stdio.h>
#include <string.h>

static const struct {
  const char *name;
  void (*run)(void);
} measures[] = {{"load", measure_loading},    {"steady", measure_steadying},
                {"blend", measure_blending},  {"skin", measure_skinning},
                {"rules", measure_rules},     {"scale", measure_scaling},
                {"threads", measure_threads}, {"draw", measure_drawing}};

enum { MEASURE_COUNT = sizeof measures / sizeof *measures };

static int misses;

void record(const char *work, double ours, double theirs, const char *unit, double figure,
            goal kind, double target) {
  bool met = kind == AT_MOST ? figure <= target : figure >= target;
  const char *result = kind == REPORTED ? "not checked" : met ? "met" : "MISSED";
  misses += kind != REPORTED && !met;
  printf("%s\t%.4g\t%.4g\t%s\t%.4g\t%s %g\t%s\n", work, ours, theirs, unit, figure,
         kind == AT_MOST ? "at most" : "at least", target, result);
  fflush(stdout);
}

static int explain(FILE *stream, int status) {
  fputs("usage: md25-bench [--check] [--quick] [MEASURE...]\n\n"
        "Prints a tab-separated row for each piece of work: our cost, the cost of what it is held\n"
        "against, and the figure that its target is set on.\n\n"
        "  --check  exit 1 if a figure misses its target\n"
        "  --quick  one small round of each, to see that it runs; its figures mean nothing\n"
        "  MEASURE  load, steady, blend, skin, rules, scale, threads or draw; all by default\n",
        stream);
  return status;
}

int main(int argc, char **argv) {
  bool check = false, chosen[MEASURE_COUNT] = {false}, all = true;
  for (int i = 1; i < argc; i++) {
    int found = 0;
    while (found < MEASURE_COUNT && strcmp(argv[i], measures[found].name) != 0) found++;
    if (found < MEASURE_COUNT) {
      chosen[found] = true;
      all = false;
    } else if (strcmp(argv[i], "--check") == 0) {
      check = true;
    } else if (strcmp(argv[i], "--quick") == 0) {
      quick = true;
    } else {
      return strcmp(argv[i], "--help") == 0 ? explain(stdout, 0) : explain(stderr, 2);
    }
  }
  if (check && quick) return explain(stderr, 2);
  puts("work\tours\tagainst\tunit\tfigure\ttarget\tresult");
  for (int i = 0; i < MEASURE_COUNT; i++) {
    if (all || chosen[i]) measures[i].run();
  }
  return check && misses > 0;
}
