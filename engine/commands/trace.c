#include "base/number.h"
#include "base/system.h"
#include "base/text.h"
#include "commands/commands.h"
#include "net/session.h"

#include <inttypes.h>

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
}

static void print_figure(double time, const figure *seen) {
  for (int i = 0; i < seen->pose.part_count; i++) {
    print_part(time, &seen->pose.parts[i]);
    if (seen->name) {
      text_print_field(stdout, seen->name);
      for (int axis = 0; axis < 3; axis++) print_number_field(seen->position[axis], COARSE);
    }
    putchar('\n');
  }
}

static void print_figures(session *run) {
  int count = session_look(run, run->now);
  for (int i = 0; i < count; i++) print_figure(run->now, &run->figures[i]);
}

static void print_cues(session *run) {
  for (session_cue cue; session_next_cue(run, &cue);) {
    number_print(stdout, cue.time, FINE);
    text_print_field(stdout, cue.part ? cue.part : "-");
    text_print_field(stdout, cue.name);
    if (cue.actor) text_print_field(stdout, cue.actor);
    putchar('\n');
  }
}

static void print_header(bool cues, bool remote) {
  fputs(cues ? "time\tpart\tcue"
             : "time\tpart\tscene\tframe\tframe2\tlerpfrac\tx\ty\tz\tyaw\tposes",
        stdout);
  if (remote) fputs(cues ? "\tactor" : "\tactor\tactor_x\tactor_y\tactor_z", stdout);
  putchar('\n');
}

static void report_payload(const relay *link) {
  const payload *steady = &link->steady, *opening = &link->opening;
  fflush(stdout);
  fprintf(stderr,
          "payload: %.2f bytes a snapshot (%" PRId64 " bytes in %" PRId64 " snapshots, largest %d)",
          payload_average(steady), steady->bytes, steady->snapshots, steady->largest);
  fprintf(stderr,
          ", after %" PRId64 " bytes in %" PRId64
          " whole record%s before the first acknowledgement\n",
          opening->bytes, opening->snapshots, opening->snapshots == 1 ? "" : "s");
}

static bool trace(session *run, const options *chosen) {
  double seconds = chosen->given & OPTION_SECONDS ? chosen->seconds : run->scenario->end + 1;
  if (!simulation_can_reach(run->hz, seconds)) return false;
  // The allowance keeps a last tick that rounding has put just past the end.
  int64_t last_tick = (int64_t)(seconds * run->hz + 1e-6);
  if (run->client) {
    system_catch_stop_requests(); // so as to tell the server
    fprintf(stderr, "joined %s as player%d\n", run->client->address.text,
            run->client->own_seat + 1);
  }

  bool cues = chosen->given & OPTION_CUES;
  print_header(cues, run->client != NULL);
  while (run->ticks <= last_tick && !ferror(stdout) && !system_stop_requested()) {
    if (!session_tick(run)) return false;
    (cues ? print_cues : print_figures)(run);
    if (run->client) fflush(stdout); // it runs in real time
  }
  if (run->relay) report_payload(run->relay);
  return !session_failed(run);
}

static exit_status run_trace(host *owner, const options *chosen) {
  simulation_setup setup = chosen->simulation;
  setup.no_skins = true;
  session run;
  bool traced = session_open(&run, owner, &setup, &chosen->net) && trace(&run, chosen);
  session_close(&run);
  return traced ? EXIT_OK : EXIT_BAD_INPUT;
}

const command trace_command = {
    .name = "trace",
    .usage = "[CHARACTER]",
    .summary = "print what every part plays, tick by tick",
    .details =
        "Runs the rules and prints a tab-separated row for each visible part on each tick:\n"
        "time part scene frame frame2 lerpfrac x y z yaw poses. Without --seconds it stops a\n"
        "second past the scenario's end.\n\n"
        "With --wire the rows are what a receiver sees over a simulated link, and the payload is\n"
        "reported at the end. With --connect it plays the scenario on a server, in real time, and\n"
        "prints every actor there, adding the columns actor actor_x actor_y actor_z.",
    .most_operands = 1,
    .accepts =
        OPTIONS_OF_RULES | OPTION_SECONDS | OPTION_CUES | OPTIONS_OF_LINK | OPTIONS_OF_CLIENT,
    .run = run_trace,
};
