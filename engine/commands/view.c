#include "base/system.h"
#include "base/text.h"
#include "commands/commands.h"
#include "workbench/scene_log.h"
#include "workbench/stage.h"

#include <stdlib.h>

// After a longer stall the clock slips, so that a slow machine does not fall ever further behind.
static const double longest_frame = 0.25;
static const double shortest_frame = 0.004; // in case the driver does not wait for the screen

typedef struct viewer {
  const options *chosen;
  session *run;
  controls controls;
  stage stage;
  scene_log log;
  double clock;
} viewer;

static bool catch_up(viewer *self) {
  session *run = self->run;
  controls_poll(&self->controls, session_next_time(run));
  while (session_next_time(run) <= self->clock) {
    controls_tick(&self->controls, session_next_time(run), 1 / run->hz);
    if (!session_tick(run)) return false;
    if (self->chosen->given & OPTION_LOG) scene_log_print_changes(&self->log, run);
  }
  return true;
}

// A server's clock does not wait for ours, so with one ours cannot slip.
static double advanced_clock(const viewer *self, double elapsed) {
  const client *joined = self->run->client;
  return joined ? client_clock(joined) : self->clock + fmin(elapsed, longest_frame);
}

static bool play(viewer *self) {
  double end = self->chosen->given & OPTION_SECONDS ? self->chosen->seconds : INFINITY;
  if (self->chosen->given & OPTION_LOG) scene_log_print_header(self->run);
  for (;;) {
    double started = system_seconds();
    if (!catch_up(self) || !stage_draw(&self->stage, self->clock)) return false;
    if (self->controls.quit || self->clock >= end) return !session_failed(self->run);

    while (system_seconds() - started < shortest_frame) SDL_Delay(1);
    self->clock = fmin(advanced_clock(self, system_seconds() - started), end);
  }
}

static bool play_in(studio *tools, session *run, const options *chosen) {
  viewer self = {.chosen = chosen, .run = run};
  controls_init(&self.controls, run->inputs, run->relay);
  run->position = self.controls.player.position;
  camera viewpoint = chosen->camera;
  if (run->client && !(chosen->given & OPTION_CAMERA))
    viewpoint.pitch = 28; // over the others' heads
  stage_init(&self.stage, tools, run, &self.controls, viewpoint);
  bool played = play(&self);
  run->position = NULL;
  stage_free(&self.stage);
  controls_free(&self.controls);
  return played;
}

static bool show(const host *owner, session *run, const options *chosen) {
  const char *character = chosen->simulation.character;
  char *title = text_format("md25: %s", character ? character : "demo");
  text_disarm(title);
  int usual_width = run->relay ? 1280 : 1120;
  studio_setup setup = {.title = title,
                        .width = chosen->width ? chosen->width : usual_width,
                        .height = chosen->height ? chosen->height : 700,
                        .text = true};
  studio tools;
  bool shown = studio_open(&tools, &owner->search, &setup) && play_in(&tools, run, chosen);
  studio_close(&tools);
  free(title);
  return shown;
}

static exit_status run_view(host *owner, const options *chosen) {
  session run;
  bool shown =
      session_open(&run, owner, &chosen->simulation, &chosen->net) && show(owner, &run, chosen);
  session_close(&run);
  return shown ? EXIT_OK : EXIT_BAD_INPUT;
}

const command view_command = {
    .name = "view",
    .usage = "[CHARACTER]",
    .summary = "play a character in a window",
    .details =
        "Opens a window in which the keyboard and the mouse play the character. The keys are\n"
        "listed on screen, with one for every input that the rules declare.\n\n"
        "With --wire it shows the sender and the receiver of a simulated link side by side, with\n"
        "keys for the link. With --connect it plays on a server, among the others there.",
    .most_operands = 1,
    .accepts = OPTIONS_OF_RULES | OPTION_SECONDS | OPTION_SIZE | OPTION_CAMERA | OPTION_LOG |
               OPTION_SKIN | OPTIONS_OF_LINK | OPTIONS_OF_CLIENT,
    .run = run_view,
};
