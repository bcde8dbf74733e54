// A crowd through the program's own renderer, on whatever OpenGL driver there is.
#include "bench.h"

#include "base/memory.h"
#include "workbench/crowd_view.h"

#include <stdlib.h>

typedef struct scene {
  render_context tools;
  crowd actors;
  batches moving, still;
  double now;
} scene;

static render_view view_of(const scene *self, batches *posed) {
  return crowd_render_view(&self->actors, posed, (camera){.yaw = -30, .pitch = 35});
}

static void pose(scene *self, batches *posed) {
  render_view picture = view_of(self, posed);
  float aspect = (float)self->tools.canvas.width / (float)self->tools.canvas.height;
  crowd_pose(&self->actors, self->now, renderer_view_projection(&picture, aspect), posed);
}

static void draw(scene *self, batches *posed) {
  render_view picture = view_of(self, posed);
  if (!renderer_draw(&self->tools.renderer, &picture, &self->tools.canvas)) give_up("cannot draw");
  glFinish();
}

static void draw_animated(void *context) {
  scene *self = context;
  self->now += 1 / 60.0;
  if (!crowd_step(&self->actors, self->now)) give_up("the rules failed");
  pose(self, &self->moving);
  draw(self, &self->moving);
}

// No rules run and nothing is posed. Each actor shows one whole pose.
static void draw_still(void *context) {
  scene *self = context;
  draw(self, &self->still);
}

void measure_drawing(void) {
  host owner;
  scene *self = allocate(1, sizeof *self);
  simulation_setup setup = {.character = SYDNEY, .hz = USUAL_HZ};
  if (!host_open(&owner, NULL, 0) ||
      !render_context_open(&self->tools, &owner,
                           &(render_context_setup){.width = 1280, .height = 720, .fast = true}) ||
      !crowd_open(&self->actors, &owner, &setup, quick ? 10 : 1000))
    give_up("cannot set the crowd up");

  pose(self, &self->still);
  self->now =
      1 + 0.5 / USUAL_HZ; // between ticks, so that rounding never leaves a frame without one
  runner runners[] = {{draw_animated, self, 1, 0}, {draw_still, self, 1, 0}};
  race(runners, COUNT_OF(runners), 10, true);
  double moving = runners[0].seconds * 1e3, still = runners[1].seconds * 1e3;
  record("draw 1000 animated actors: share of the frame rate at rest", moving, still, "ms",
         still / moving, AT_LEAST, 0.9);
  batches_free(&self->moving);
  batches_free(&self->still);
  crowd_close(&self->actors);
  render_context_close(&self->tools);
  host_close(&owner);
  free(self);
}
