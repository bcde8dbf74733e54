#include "base/memory.h"
#include "base/report.h"
#include "base/system_desktop.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/window/requests.h"
#include "plugins/files/src/path.h"
#include "workbench/crowd_view.h"

#include <limits.h>
#include <stdlib.h>

static const double shortest_frame = 1.0 / 125; // in case the driver does not wait for the screen

static bool catch_up(window *self) {
  live_session *live = &self->open->live;
  while (live_session_tick_is_due(live)) {
    if (!workbench_tick(self->bench)) return false;
    if (self->given.given[OPTION_LOG]) scene_log_print_changes(&self->log, &live->current->session);
  }
  return true;
}

static bool play(window *self) {
  const options *given = &self->given;
  double end = given->given[OPTION_SECONDS] ? given->seconds : INFINITY;
  if (given->given[OPTION_LOG]) scene_log_print_header(&self->open->live.current->session);
  for (double elapsed = 0;;) {
    requests_answer(self);
    live_session *live = &self->open->live;
    double started = system_seconds();
    workbench_update(self->bench, elapsed);
    live->clock = fmin(live->clock, end);
    if (!catch_up(self) || !screen_draw(&self->bench->screen)) return false;
    if (self->bench->controls.quit || system_stop_requested() || live->clock >= end)
      return !session_failed(&live->current->session) && !self->open->files.host.lacks_a_game;

    while (system_seconds() - started < shortest_frame) SDL_Delay(1);
    elapsed = system_seconds() - started;
  }
}

// With no --seconds, a signal is as good a way to end as any.
static exit_status status_after(bool shown, const options *chosen) {
  if (shown && chosen->given[OPTION_SECONDS] && system_stop_requested()) {
    shown = FAIL(NULL, 0, "stopped before the %g seconds were up", chosen->seconds);
  }
  return shown ? EXIT_OK : EXIT_BAD_INPUT;
}

static window *new_window(const options *given) {
  window *self = allocate(1, sizeof *self);
  self->viewer = &view_command;
  self->init = &init_command;
  self->given = *given;
  return self;
}

// ---- md25 view ---------------------------------------------------------------------------------

static exit_status show_crowd(host *owner, const options *chosen) {
  crowd actors;
  render_context graphics = {0};
  simulation_setup setup = chosen->simulation;
  setup.scenario = NULL; // a mod's own scenario is not for a crowd
  camera viewpoint = chosen->camera;
  if (!chosen->given[OPTION_CAMERA]) viewpoint.pitch = 30;
  bool shown = crowd_open(&actors, owner, &setup, chosen->crowd) &&
               window_open_graphics(&graphics, owner, chosen) &&
               crowd_view(&graphics, &actors, viewpoint,
                          chosen->given[OPTION_SECONDS] ? chosen->seconds : INFINITY);
  render_context_close(&graphics);
  crowd_close(&actors);
  return status_after(shown, chosen);
}

static exit_status run_view(const options *given) {
  if (given->crowd) {
    options chosen = *given;
    return command_host_run(&(command){.name = "view", .run = show_crowd}, &chosen);
  }
  window *self = new_window(given);
  stage_choice first = {.character = given->simulation.character, .rules = given->simulation.rules};
  bool shown = window_open(self, first) && play(self);
  window_close(self);
  free(self);
  return status_after(shown, given);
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
    .run_alone = run_view,
};

// ---- md25 with no command ----------------------------------------------------------------------

// Nothing is open yet for rules to run on, so a mod's rules bring their mod.
static void add_dropped(file_bar *bar, const char *path) {
  char *folder = path_folder(path);
  name_set_add(&bar->dropped, path);
  if (file_type_by_name(path) == FILE_LUA && mod_is_at(folder)) name_set_add(&bar->dropped, folder);
  free(folder);
  bar->request = REQUEST_DROP;
}

// The demo opens first, so that there is a window to say why a path cannot be opened.
static exit_status run_open(const options *given) {
  bool unheard = system_leave_console();
  window *self = new_window(given);
  self->from_desktop = true;
  for (int i = 0; i < given->operand_count; i++) add_dropped(&self->bar, given->operands[i]);
  file_bar_set_note(&self->bar, NOTE_NEWS,
                    text_copy("This is the demo: W A S D run, and F fires. Click New mod and then "
                              "Edit rules to change how it moves, or drop a model of your own on "
                              "this window."));
  bool shown = window_open(self, (stage_choice){0}) && play(self);
  bool user_quit = self->bench && self->bench->controls.quit;
  window_close(self);
  free(self);
  if (!shown && !user_quit && unheard && !system_stop_requested())
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "md25", report_latest(MD25_ERROR), NULL);
  return status_after(shown, given);
}

const command open_command = {
    .name = "PATH",
    .usage = "[PATH...]",
    .details = "Opens the workbench on models, folders, mods, archives or rules, as if they were\n"
               "dropped on its window. \"md25 view\" has more options.",
    .most_operands = INT_MAX,
    .accepts = OPTIONS(OPTION_SECONDS, OPTION_SIZE, OPTION_LOG),
    .run_alone = run_open,
};
