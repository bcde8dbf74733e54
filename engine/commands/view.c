#include "base/number.h"
#include "base/text.h"
#include "commands/commands.h"
#include "render/studio.h"
#include "workbench/hud.h"

#include <stdlib.h>

// After a longer stall the clock slips, so that a slow machine does not fall ever further behind.
static const double longest_frame = 0.25;
static const double shortest_frame = 0.004; // in case the driver does not wait for the screen

typedef struct viewer {
  const options *chosen;
  simulation *run;
  studio *studio;
  controls controls;
  hud hud;
  float size, floor_height; // as in a shot
  double clock;
  const md25_scene *logged[MD25_MAX_PARTS];
} viewer;

static void log_changes(viewer *self) {
  md25_pose pose;
  simulation_pose(self->run, self->run->now, &pose);
  for (const md25_part *part = pose.parts; part < pose.parts + pose.part_count; part++) {
    if (self->logged[part->index] == part->scene) continue;
    self->logged[part->index] = part->scene;
    number_print(stdout, self->run->now, 6);
    text_print_field(stdout, part->name);
    text_print_field(stdout, part->scene->name);
    putchar('\n');
  }
  fflush(stdout);
}

// Frames the first pose, with room for it to jump, turn and fall.
static void set_up(viewer *self) {
  const simulation *run = self->run;
  md25_pose pose;
  simulation_pose(run, 0, &pose);
  sphere bounds = geometry_pose_bounds(run->api, &pose);
  self->size = bounds.radius;
  self->floor_height = geometry_floor_height(run->api, run->character);

  camera viewpoint = self->chosen->camera;
  viewpoint.target = bounds.centre;
  if (viewpoint.distance == 0) viewpoint.distance = 5.4F * bounds.radius;
  if (hypotf(bounds.centre.x, bounds.centre.y) < bounds.radius / 2) {
    viewpoint.target.x = viewpoint.target.y = 0; // the axis that a character turns about
  }
  controls_init(&self->controls, &self->run->inputs, viewpoint);
}

static void catch_up(viewer *self) {
  simulation *run = self->run;
  SDL_Event event;
  while (SDL_PollEvent(&event)) controls_handle(&self->controls, &event, simulation_next_time(run));
  while (simulation_next_time(run) <= self->clock) {
    controls_tick(&self->controls, simulation_next_time(run), 1 / run->hz);
    simulation_tick(run);
    if (self->chosen->given & OPTION_LOG) log_changes(self);
  }
}

static bool draw(viewer *self) {
  studio *tools = self->studio;
  int width = 0, height = 0;
  SDL_GL_GetDrawableSize(tools->display.window, &width, &height);
  if (width < 1 || height < 1) return true;
  if (!canvas_resize(&tools->canvas, width, height)) return false;

  md25_pose pose;
  simulation_pose(self->run, self->clock, &pose);
  const player *mover = &self->controls.player;
  shot picture = {.pose = &pose,
                  .bounds = geometry_pose_bounds(self->run->api, &pose),
                  .camera = controls_camera(&self->controls),
                  .size = self->size,
                  .floor_height = self->floor_height - (float)mover->height,
                  .travelled = {mover->position[0], mover->position[1]}};
  picture.camera.target.z -= 0.25F * (float)mover->height; // lags, so that a jump is seen to rise
  if (width < height) picture.camera.distance *= (float)height / (float)width;
  if (!renderer_draw(&tools->renderer, &picture, &tools->canvas)) return false;

  hud_frame frame = {&self->controls, &pose, self->clock, self->run->failed, width, height};
  hud_draw(&self->hud, &tools->overlay, &frame);
  canvas_show(&tools->canvas);
  SDL_GL_SwapWindow(tools->display.window);
  return true;
}

static double seconds_since(Uint64 counter) {
  return (double)(SDL_GetPerformanceCounter() - counter) / (double)SDL_GetPerformanceFrequency();
}

static bool play(viewer *self) {
  double end = self->chosen->given & OPTION_SECONDS ? self->chosen->seconds : INFINITY;
  if (self->chosen->given & OPTION_LOG) puts("time\tpart\tscene");
  simulation_tick(self->run);
  if (self->chosen->given & OPTION_LOG) log_changes(self);
  set_up(self);

  for (;;) {
    Uint64 started = SDL_GetPerformanceCounter();
    catch_up(self);
    if (!draw(self)) return false;
    if (self->controls.quit || self->clock >= end) return !self->run->failed;

    while (seconds_since(started) < shortest_frame) SDL_Delay(1);
    self->clock = fmin(self->clock + fmin(seconds_since(started), longest_frame), end);
  }
}

static bool show(const host *owner, simulation *run, const options *chosen) {
  const char *character = chosen->simulation.character;
  char *title = text_format("md25: %s", character ? character : "demo");
  text_disarm(title);
  studio_setup setup = {.title = title,
                        .width = chosen->width ? chosen->width : 1120,
                        .height = chosen->height ? chosen->height : 700,
                        .text = true};
  studio tools;
  viewer self = {.chosen = chosen, .run = run, .studio = &tools};
  bool shown = studio_open(&tools, &owner->search, &setup) && play(&self);
  controls_free(&self.controls);
  studio_close(&tools);
  free(title);
  return shown;
}

static exit_status run_view(host *owner, const options *chosen) {
  simulation run;
  bool shown = simulation_open(&run, owner, &chosen->simulation) && show(owner, &run, chosen);
  simulation_close(&run);
  return shown ? EXIT_OK : EXIT_BAD_INPUT;
}

const command view_command = {
    .name = "view",
    .usage = "[CHARACTER]",
    .summary = "play a character in a window",
    .details =
        "Opens a window in which the keyboard and the mouse play the character. The keys are\n"
        "listed on screen, with one for every input that the rules declare.",
    .most_operands = 1,
    .accepts = OPTIONS_OF_RULES | OPTION_SECONDS | OPTION_SIZE | OPTION_CAMERA | OPTION_LOG,
    .run = run_view,
};
