// md25-bench: prints the table of docs/speed.md.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct row {
  const char *name, *work;
  result (*measure)(const char *subject);
  const char *subject;
  const char *scale; // what the figure counts
  double goal;
  bool at_least; // otherwise the goal is the most that the figure may be
} row;

#define BUSY(rules, goal)                                                                          \
  { rules, rules ".lua, busy", measure_busy, rules, "calls", goal, false }
#define IDLE(rules)                                                                                \
  { "idle-" rules, rules ".lua, idle", measure_idle, rules, "calls", 1.5, false }

static const row rows[] = {
    {"machine", "Stand, run, fire and die, busy", measure_against_quakec, "machine",
     "x QuakeC at -O0", 1, false},
    {"optimised", "The same", measure_against_optimised_quakec, "machine", "x QuakeC at -O2", 1,
     false},
    {"guarded", "The same, with a Lua condition", measure_against_quakec, "guarded",
     "x QuakeC at -O0", 1, false},
    BUSY("minimal", 24),
    BUSY("player", 80),
    BUSY("classic", 80),
    BUSY("demo", 120),
    BUSY("quake3", 120),
    IDLE("browse"),
    IDLE("classic"),
    IDLE("demo"),
    IDLE("loop"),
    IDLE("minimal"),
    IDLE("monster"),
    IDLE("player"),
    IDLE("quake1"),
    IDLE("quake2"),
    IDLE("quake3"),
    IDLE("skeletal"),
    IDLE("ufoai"),
    {"worst", "The demo's worst tick", measure_worst_tick, "demo", "x the median", 3, false},
    {"crowd-10k", "A tick among 10,000 players", measure_scaling, "10000", "x among 1000", 1.3,
     false},
    {"crowd-100k", "A tick among 100,000", measure_scaling, "100000", "x among 1000", 1.3, false},
    {"memory", "A player, with Lua's share", measure_actor_memory, "player", "bytes", 2048, false},
    {"pose-bones", "Pose 38 bones from one scene", measure_posing, "bones", "calls", 27, false},
    {"pose-parts", "Pose a player's four parts", measure_posing, "player", "calls", 12, false},
    {"record-idle", "A record of the demo, idle", measure_idle_record, "demo", "calls", 10, false},
    {"record-busy", "The same, busy", measure_busy_record, "demo", "calls", 80, false},
    {"record-memory", "What its sender keeps", measure_sender_memory, "demo", "bytes", 20000,
     false},
    {"blend-2", "Blend 2 poses for a crowd", measure_crowd_blend, "2", "x memcpy", 1.25, false},
    {"blend-4", "Blend 4 poses for a crowd", measure_crowd_blend, "4", "x memcpy", 1.5, false},
    {"blend-avx2", "Blend 2 poses in cache, AVX2", measure_hot_blend, "AVX2", "x plain C's speed",
     12, true},
    {"blend-sse2", "The same, SSE2 or NEON", measure_hot_blend, "SSE2", "x plain C's speed", 7,
     true},
    {"skin", "Skin mrfixit.iqm", measure_skinning, ASSIMP_MODELS "/../IQM/mrfixit.iqm",
     "x plain C's speed", 3, true},
    {"load", "Load sydney.md2", measure_loading, SYDNEY, "x memcpy", 25, false},
    {"load-memory", "Its memory", measure_model_memory, SYDNEY, "x the file", 2.3, false},
    {"load-steady", "Load it with the cure for wobble", measure_steadying, SYDNEY, "ms", 50,
     false}};

#define ROW_FORMAT "| %-13s | %-32s | %11s | %-22s | %-13s | %-7s |\n"

static void write_amount(char text[32], double amount, const char *unit) {
  if (isnan(amount))
    text[0] = '\0';
  else
    snprintf(text, 32, "%.*f %s", amount < 10 ? 2 : amount < 100 ? 1 : 0, amount, unit);
}

// Returns whether it missed its goal.
static bool run_row(const row *r) {
  result got = r->measure(r->subject);
  if (isnan(got.cost)) got.figure = NAN;
  bool missed = r->at_least ? got.figure < r->goal : got.figure > r->goal;
  char cost[32], figure[32], goal[32];
  write_amount(cost, got.cost, got.unit);
  write_amount(figure, got.figure, r->scale);
  snprintf(goal, sizeof goal, "%s %g", r->at_least ? "at least" : "at most", r->goal);
  printf(ROW_FORMAT, r->name, r->work, cost, figure, goal,
         isnan(got.figure) ? "skipped"
         : missed          ? "MISSED"
                           : "met");
  fflush(stdout);
  return missed;
}

// Chooses the row of this name, and those whose names go on from it with a hyphen.
static bool choose(const char *name, bool *chosen) {
  bool found = false;
  size_t length = strlen(name);
  for (int i = 0; i < COUNT_OF(rows); i++) {
    if (strncmp(rows[i].name, name, length) != 0) continue;
    if (rows[i].name[length] == '\0' || rows[i].name[length] == '-') found = chosen[i] = true;
  }
  return found;
}

static int explain(FILE *stream, int status) {
  fputs("usage: md25-bench [--check | --quick] [ROW...]\n\n"
        "Prints what each piece of work costs, and whether that meets its goal.\n\n"
        "  --check  exit 1 if a goal is missed\n"
        "  --quick  one small round of each, for a profiler; its times mean little\n"
        "  ROW      a row, or a group such as idle or blend; all by default:\n",
        stream);
  for (int i = 0; i < COUNT_OF(rows); i++)
    fprintf(stream, "    %-14s %s\n", rows[i].name, rows[i].work);
  return status;
}

int main(int argc, char **argv) {
  bool check = false, chosen[COUNT_OF(rows)] = {false}, all = true;
  for (int i = 1; i < argc; i++) {
    if (choose(argv[i], chosen)) {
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
  open_host();
  printf(ROW_FORMAT, "Row", "Work", "Cost", "Figure", "Goal", "Result");
  printf(ROW_FORMAT, "---", "---", "---:", "---", "---", "---");
  int misses = 0;
  for (int i = 0; i < COUNT_OF(rows); i++) misses += (all || chosen[i]) && run_row(&rows[i]);
  return check && misses > 0;
}
