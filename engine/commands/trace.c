#include "base/system.h"
#include "commands/commands.h"
#include "trace/expectation.h"
#include "trace/tracer.h"

#include <inttypes.h>

static void report_payload(const simulated_link *link) {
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

static bool write_at_once(const row *next, void *stream) {
  return row_write(next, stream) && fflush(stream) == 0;
}

static bool print_trace(session *run, trace_kind kind, double seconds) {
  if (!run->client) return tracer_run(run, kind, seconds, row_write, stdout);
  system_catch_stop_requests(); // so that the server hears at once that this player has left
  fprintf(stderr, "joined %s as player%d\n", run->client->address.text, run->client->own_slot + 1);
  return tracer_run(run, kind, seconds, write_at_once, stdout); // it runs in real time
}

static bool test_trace(session *run, trace_kind kind, double seconds, host *owner,
                       const char *file) {
  expectation expected;
  bool met = expectation_open(&expected, &owner->search, file);
  // Version 0.1 gave a lone skeleton no torso.
  if (met && kind != TRACE_CUES && host_is_one_model(owner, run->character))
    expectation_allow_without(&expected, "torso");
  met = met && tracer_run(run, kind, seconds, expectation_compare, &expected) &&
        expectation_finish(&expected) && !session_failed(run);
  if (met) printf("%d rows, as expected\n", expected.matched);
  expectation_close(&expected);
  return met;
}

static bool trace(host *owner, session *run, const options *chosen) {
  double seconds = chosen->given[OPTION_SECONDS] ? chosen->seconds : tracer_usual_end(run);
  trace_kind kind = chosen->given[OPTION_CUES] ? TRACE_CUES : TRACE_POSES;
  if (chosen->given[OPTION_CHANGES]) kind = TRACE_CHANGES;
  bool traced = chosen->expected ? test_trace(run, kind, seconds, owner, chosen->expected)
                                 : print_trace(run, kind, seconds);
  if (traced && run->simulated_link) report_payload(run->simulated_link);
  return traced && !session_failed(run);
}

static exit_status run_trace(host *owner, const options *chosen) {
  simulation_setup setup = chosen->simulation;
  setup.no_skins = true;
  if (!simulation_can_reach(setup.hz, chosen->seconds)) return EXIT_BAD_INPUT; // before joining
  session run;
  bool traced = session_open(&run, owner, &setup, &chosen->net) && trace(owner, &run, chosen);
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
        "With --expect it prints no rows. It compares them with a trace that was saved with the\n"
        "same options, names the first time and part that differ, and exits 1.\n\n"
        "With --wire the rows are what a receiver sees over a simulated link, and the payload is\n"
        "reported at the end. With --connect it plays the scenario on a server, in real time, and\n"
        "prints every actor there, adding the columns actor actor_x actor_y actor_z.",
    .most_operands = 1,
    .accepts = OPTIONS(OPTIONS_OF_RULES, OPTION_VIEW, OPTION_SECONDS, OPTION_CUES, OPTION_CHANGES,
                       OPTION_EXPECT, OPTIONS_OF_LINK, OPTIONS_OF_CLIENT),
    .mods = MODS_PLAYED,
    .run = run_trace,
};
