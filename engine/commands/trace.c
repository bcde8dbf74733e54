#include "base/number.h"
#include "base/text.h"
#include "commands/commands.h"

enum { FINE = 6, COARSE = 4 }; // decimals: for times and weights, and for places and angles

static void print_number_field(double value, int decimals) {
  putchar('\t');
  number_print(stdout, value, decimals);
}

static void print_weights(const md25_part *part) {
  const char *separator = "";
  putchar('\t');
  for (const md25_weight *blend = part->weights; blend < part->weights + part->weight_count;
       blend++) {
    if (fabsf(blend->weight) < 5e-7F) continue; // it would read as 0
    printf("%s%d:", separator, blend->pose);
    number_print(stdout, blend->weight, FINE);
    separator = " ";
  }
}

static void print_part(double time, const md25_part *part) {
  const float *matrix = part->matrix;
  number_print(stdout, time, FINE);
  text_print_field(stdout, part->name);
  text_print_field(stdout, part->scene->name);
  printf("\t%d\t%d", part->frames[0], part->frames[1]);
  print_number_field(part->slot_weights[1], FINE);
  for (int axis = 0; axis < 3; axis++) print_number_field(matrix[12 + axis], COARSE);
  print_number_field(atan2((double)matrix[1], (double)matrix[0]) * 180 / GLM_PI, COARSE);
  print_weights(part);
  putchar('\n');
}

static void print_parts(const simulation *run) {
  md25_pose pose;
  simulation_pose(run, run->now, &pose);
  for (int i = 0; i < pose.part_count; i++) print_part(run->now, &pose.parts[i]);
}

static void print_cues(const simulation *run) {
  for (int i = 0;; i++) {
    const md25_cue *cue = run->api->world_cue(run->world, i);
    if (!cue) return;
    number_print(stdout, cue->time, FINE);
    text_print_field(stdout, cue->part ? cue->part : "-");
    text_print_field(stdout, cue->name);
    putchar('\n');
  }
}

static bool trace(simulation *run, const options *chosen) {
  double seconds = chosen->given & OPTION_SECONDS ? chosen->seconds : run->scenario.end + 1;
  if (!simulation_can_reach(run, seconds)) return false;
  // The allowance keeps a last tick that rounding has put just past the end.
  int64_t last_tick = (int64_t)(seconds * run->hz + 1e-6);

  bool cues = chosen->given & OPTION_CUES;
  puts(cues ? "time\tpart\tcue"
            : "time\tpart\tscene\tframe\tframe2\tlerpfrac\tx\ty\tz\tyaw\tposes");
  while (run->ticks <= last_tick && !ferror(stdout)) {
    simulation_tick(run);
    (cues ? print_cues : print_parts)(run);
  }
  return !run->failed;
}

static exit_status run_trace(host *owner, const options *chosen) {
  simulation_setup setup = chosen->simulation;
  setup.no_skins = true;
  simulation run;
  bool traced = simulation_open(&run, owner, &setup) && trace(&run, chosen);
  simulation_close(&run);
  return traced ? EXIT_OK : EXIT_BAD_INPUT;
}

const command trace_command = {
    .name = "trace",
    .usage = "[CHARACTER]",
    .summary = "print what every part plays, tick by tick",
    .details =
        "Runs the rules and prints a tab-separated row for each visible part on each tick:\n"
        "time part scene frame frame2 lerpfrac x y z yaw poses. Without --seconds it stops a\n"
        "second past the scenario's end.",
    .most_operands = 1,
    .accepts = OPTIONS_OF_RULES | OPTION_SECONDS | OPTION_CUES,
    .run = run_trace,
};
