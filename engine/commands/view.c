#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "commands/commands.h"
#include "workbench/crowd_view.h"
#include "workbench/scene_log.h"
#include "workbench/workbench.h"

#include <stdlib.h>

static const double shortest_frame = 1.0 / 125; // in case the driver does not wait for the screen

static bool catch_up(workbench *bench, scene_log *log) {
  live_session *live = bench->live;
  while (live_session_tick_is_due(live)) {
    if (!workbench_tick(bench)) return false;
    if (log) scene_log_print_changes(log, &live->current->session);
  }
  return true;
}

// `log` is NULL for none.
static bool play(workbench *bench, scene_log *log, double end) {
  live_session *live = bench->live;
  for (double elapsed = 0;;) {
    double started = system_seconds();
    workbench_update(bench, elapsed);
    live->clock = fmin(live->clock, end);
    if (!catch_up(bench, log) || !screen_draw(&bench->screen)) return false;
    bool quit = bench->controls.quit || system_stop_requested();
    if (quit || live->clock >= end) return !session_failed(&live->current->session);

    while (system_seconds() - started < shortest_frame) SDL_Delay(1);
    elapsed = system_seconds() - started;
  }
}

static bool play_in(render_context *graphics, live_session *live, prop_view *scenery,
                    const options *chosen) {
  camera viewpoint = chosen->camera;
  if (chosen->net.remote && !chosen->given[OPTION_CAMERA]) {
    viewpoint.pitch = 28; // over the others' heads
  }
  workbench *bench = allocate(1, sizeof *bench);
  workbench_open(bench, graphics, live, scenery, viewpoint);
  scene_log log = {0};
  bool logged = chosen->given[OPTION_LOG];
  if (logged) scene_log_print_header(&live->current->session);
  double end = chosen->given[OPTION_SECONDS] ? chosen->seconds : INFINITY;
  bool succeeded = play(bench, logged ? &log : NULL, end);
  workbench_close(bench);
  free(bench);
  return succeeded;
}

// Close the render context either way.
static bool open_window(render_context *graphics, const host *owner, const options *chosen) {
  const char *character = chosen->simulation.character;
  char *title = text_format("md25: %s", character ? character : "demo");
  text_sanitize(title);
  int usual_width = chosen->net.simulated ? 1440 : 1280;
  render_context_setup setup = {.title = title,
                                .width = chosen->width ? chosen->width : usual_width,
                                .height = chosen->height ? chosen->height : 820,
                                .text = true};
  system_catch_stop_requests(); // before SDL does, which would pass one off as a closed window
  bool opened = render_context_open(graphics, owner, &setup);
  if (opened && !chosen->width) display_suit_screen(&graphics->display);
  free(title);
  return opened;
}

static bool show(const host *owner, live_session *live, prop_view *scenery, const options *chosen) {
  render_context graphics;
  bool shown = open_window(&graphics, owner, chosen) && play_in(&graphics, live, scenery, chosen);
  render_context_close(&graphics);
  return shown;
}

static bool show_crowd(const host *owner, const options *chosen) {
  crowd actors;
  render_context graphics = {0};
  simulation_setup setup = chosen->simulation;
  setup.scenario = NULL; // a mod's own scenario is not for a crowd
  camera viewpoint = chosen->camera;
  if (!chosen->given[OPTION_CAMERA]) viewpoint.pitch = 30;
  bool shown = crowd_open(&actors, owner, &setup, chosen->crowd) &&
               open_window(&graphics, owner, chosen) &&
               crowd_view(&graphics, &actors, viewpoint,
                          chosen->given[OPTION_SECONDS] ? chosen->seconds : INFINITY);
  render_context_close(&graphics);
  crowd_close(&actors);
  return shown;
}

// The demo gets a table and a second actor as props, unless a scenario is to move it.
static bool open_prop_view(prop_view *scenery, const host *owner, const options *chosen) {
  static const prop_setup usual[] = {{"props/table", -10, 125, 90, NULL},
                                     {host_demo_character, -150, 70, -25, "red"}};
  bool is_bare_demo =
      !chosen->simulation.character &&
      !options_first_given(chosen, OPTIONS(OPTION_PROP, OPTION_INPUT, OPTION_CONNECT));
  return is_bare_demo ? prop_view_open(scenery, owner, usual, COUNT_OF(usual))
                      : prop_view_open(scenery, owner, chosen->props, chosen->prop_count);
}

// With no --seconds, a signal is as good a way to end as any.
static exit_status status_after(bool shown, const options *chosen) {
  if (shown && chosen->given[OPTION_SECONDS] && system_stop_requested()) {
    shown = FAIL(NULL, 0, "stopped before the %g seconds were up", chosen->seconds);
  }
  return shown ? EXIT_OK : EXIT_BAD_INPUT;
}

static exit_status run_view(host *owner, const options *chosen) {
  if (chosen->crowd) return status_after(show_crowd(owner, chosen), chosen);
  live_session live;
  prop_view scenery = {0};
  bool shown = live_session_open(&live, owner, &chosen->simulation, &chosen->net) &&
               open_prop_view(&scenery, owner, chosen) && show(owner, &live, &scenery, chosen);
  prop_view_close(&scenery);
  live_session_close(&live);
  return status_after(shown, chosen);
}

const command view_command = {
    .name = "view",
    .usage = "[CHARACTER]",
    .summary = "play a character in a window",
    .details =
        "Opens the workbench, in which the keyboard and the mouse play the character, and a file\n"
        "that you save shows at once. It has an inspector, a timeline and a scene editor. The\n"
        "keys are listed on screen, with one for every input that the rules declare.\n\n"
        "With --wire it shows the sender and the receiver of a simulated link side by side, with\n"
        "keys for the link. With --connect it plays on a server, among the others there.",
    .most_operands = 1,
    .accepts = OPTIONS(OPTIONS_OF_RULES, OPTION_SECONDS, OPTION_SIZE, OPTION_CAMERA, OPTION_LOG,
                       OPTION_SKIN, OPTION_STEADY, OPTION_VIEW, OPTION_PROP, OPTION_CROWD,
                       OPTIONS_OF_LINK, OPTIONS_OF_CLIENT),
    .run = run_view,
};
