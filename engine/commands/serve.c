#include "base/system.h"
#include "commands/commands.h"
#include "net/server.h"

// After a longer stall the clock slips, so that a slow machine does not fall ever further behind.
static const double longest_stall = 0.25;
static const double longest_wait = 0.02; // between looks at the files, and for a request to stop

static void serve(server *self, reloader *files, double end) {
  double epoch = system_seconds(); // when the world's clock read 0
  while (!system_stop_requested() && server_world_next_time(self->world) <= end) {
    server_reload(self, files);
    double due = server_world_next_time(self->world);
    server_listen(self, fmin(epoch + due - system_seconds(), longest_wait));
    double lateness = system_seconds() - epoch - due;
    if (lateness > longest_stall) epoch += lateness;
    if (lateness >= 0) server_tick(self);
  }
}

static bool open_and_serve(server_world *world, reloader *files, const options *chosen) {
  server self;
  bool opened = server_open(&self, world, &chosen->net);
  if (opened) serve(&self, files, chosen->given[OPTION_SECONDS] ? chosen->seconds : INFINITY);
  server_close(&self);
  return opened && !world->failed;
}

static exit_status run_serve(host *owner, const options *chosen) {
  system_catch_stop_requests();
  simulation_setup setup = chosen->simulation;
  setup.no_skins = true;
  reloader files;
  reloader_open(&files, owner, &setup);
  server_world world;
  bool served = server_world_open(&world, owner, &setup, chosen->net.bots) &&
                open_and_serve(&world, &files, chosen);
  server_world_close(&world);
  reloader_close(&files);
  return served ? EXIT_OK : EXIT_BAD_INPUT;
}

const command serve_command = {
    .name = "serve",
    .usage = "[CHARACTER]",
    .summary = "run a server with bots, with no display",
    .details =
        "Runs the rules for some bots, and for the players who join over UDP with \"md25 view\n"
        "--connect\" or \"md25 trace --connect\". The bots play --input over and over, or else a\n"
        "patrol of their own. The wire is full unless --wire says otherwise. It prints its "
        "address,\n"
        "then who comes and goes, until Ctrl+C or --seconds. Saved files take effect at once.",
    .most_operands = 1,
    .accepts = OPTIONS(OPTIONS_OF_RULES, OPTION_SECONDS, OPTION_WIRE, OPTION_SNAPSHOTS,
                       OPTION_LISTEN, OPTION_PORT, OPTION_BOTS, OPTION_CLIENTS, OPTION_TIMEOUT),
    .run = run_serve,
};
