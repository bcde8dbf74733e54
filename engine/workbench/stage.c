#include "workbench/stage.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/caption.h"

#include <stdlib.h>

enum { PANE_GAP = 2 }; // pixels

static const float sight = 100; // how far others are seen, in sizes of the character

void stage_init(stage *self, studio *tools, session *run, controls *state, camera viewpoint) {
  *self = (stage){.studio = tools, .run = run, .controls = state, .viewpoint = viewpoint};
  self->others = allocate(run->client ? MOST_SEATS : 0, sizeof *self->others);
}

void stage_free(stage *self) {
  free(self->others);
}

// Frames the first pose, with room for it to jump, turn and fall, and on a server for company.
static void frame_pose(stage *self, const md25_pose *pose) {
  const session *run = self->run;
  sphere bounds = geometry_pose_bounds(run->api, pose);
  self->size = bounds.radius;
  self->floor_height = geometry_floor_height(run->api, run->character);

  camera viewpoint = self->viewpoint;
  viewpoint.target = bounds.centre;
  if (viewpoint.distance == 0) viewpoint.distance = (run->client ? 15 : 5.4F) * bounds.radius;
  if (hypotf(bounds.centre.x, bounds.centre.y) < bounds.radius / 2) {
    viewpoint.target.x = viewpoint.target.y = 0; // the axis that a character turns about
  }
  controls_set_camera(self->controls, viewpoint);
}

static shot shoot(stage *self, const figure *subject) {
  if (self->size == 0) frame_pose(self, &subject->pose);
  const canvas *pane = &self->studio->canvas;
  float height = (float)subject->position[2];
  shot picture = {.pose = &subject->pose,
                  .bounds = geometry_pose_bounds(self->run->api, &subject->pose),
                  .others = self->others,
                  .camera = controls_camera(self->controls),
                  .size = self->size,
                  .floor_height = self->floor_height - height,
                  .travelled = {subject->position[0], subject->position[1]}};
  picture.camera.target.z -= 0.25F * height; // lags, so that a jump is seen to rise
  picture.camera.distance *= fmaxf(1, 0.8F * (float)pane->height / (float)pane->width);
  return picture;
}

static bool draw_pane(stage *self, const shot *picture, int left) {
  if (!renderer_draw(&self->studio->renderer, picture, &self->studio->canvas)) return false;
  canvas_show(&self->studio->canvas, left);
  return true;
}

static void add_label(stage *self, hud_label label, const char *text) {
  SDL_utf8strlcpy(label.text, text, sizeof label.text);
  self->labels[self->label_count++] = label;
}

// ---- One pane ----------------------------------------------------------------------------------

static void add_name_tag(stage *self, const shot *picture, vec3s offset, const char *name,
                         bool own) {
  const canvas *pane = &self->studio->canvas;
  float width = (float)pane->width, height = (float)pane->height;
  offset.z += self->floor_height + 1.9F * self->size;
  mat4s to_screen = camera_view_projection(&picture->camera, width / height, self->size);
  vec4s seen = glms_mat4_mulv(to_screen, glms_vec4(offset, 1));
  if (fabsf(seen.x) >= seen.w || fabsf(seen.y) >= seen.w) return;
  SDL_FPoint at = {width * (1 + seen.x / seen.w) / 2, height * (1 - seen.y / seen.w) / 2};
  add_label(self, (hud_label){.at = at, .strong = own, .backed = true}, name);
}

static void add_other(stage *self, shot *picture, const figure *own, const figure *other) {
  vec3s offset;
  for (int axis = 0; axis < 3; axis++) {
    offset.raw[axis] = (float)(other->position[axis] - own->position[axis]);
  }
  float distance = glms_vec3_norm(offset);
  if (distance > sight * self->size) return;
  picture->spread = fmaxf(picture->spread, distance);

  md25_pose *moved = &self->others[picture->other_count++];
  *moved = other->pose;
  for (md25_part *part = moved->parts; part < moved->parts + moved->part_count; part++) {
    glm_vec3_add(&part->matrix[12], offset.raw, &part->matrix[12]);
  }
  add_name_tag(self, picture, offset, other->name, false);
}

static bool draw_together(stage *self, const figure *figures, int count, SDL_Point window) {
  if (count == 0) return true;
  if (!canvas_resize(&self->studio->canvas, window.x, window.y)) return false;
  shot picture = shoot(self, figures);
  if (figures->name) add_name_tag(self, &picture, GLMS_VEC3_ZERO, figures->name, true);
  for (int i = 1; i < count; i++) add_other(self, &picture, figures, &figures[i]);
  return draw_pane(self, &picture, 0);
}

// ---- Two panes ---------------------------------------------------------------------------------

static bool draw_end(stage *self, const figure *end, int left, const char *title,
                     const char *note) {
  const canvas *pane = &self->studio->canvas;
  SDL_FPoint top = {(float)left + (float)pane->width / 2, (float)pane->height / 25};
  char scenes[sizeof self->labels->text];
  caption_scenes(scenes, sizeof scenes, &end->pose);
  add_label(self, (hud_label){.at = top, .strong = true}, title);
  add_label(self, (hud_label){.at = top, .line = 1}, note);
  add_label(self, (hud_label){.at = top, .line = 2}, scenes);
  shot picture = shoot(self, end);
  return draw_pane(self, &picture, left);
}

// Bytes a snapshot over the last whole second, so that the figure follows the keys.
static double recent_payload(stage *self, double clock) {
  const relay *link = self->run->relay;
  if (clock >= self->counted_at + 1) {
    payload total = {.snapshots = link->opening.snapshots + link->steady.snapshots,
                     .bytes = link->opening.bytes + link->steady.bytes};
    self->recent = (payload){.snapshots = total.snapshots - self->counted.snapshots,
                             .bytes = total.bytes - self->counted.bytes};
    self->counted = total;
    self->counted_at = clock;
  }
  return payload_average(&self->recent);
}

// The panes keep clear of the lists of keys where there is room, and share one camera.
static bool draw_side_by_side(stage *self, const figure *received, double clock, SDL_Point window) {
  int side = hud_side_width(window.x, window.y);
  if (self->controls->keys_hidden || 4 * side > window.x) side = 0;
  int width = SDL_max((window.x - PANE_GAP) / 2 - side, 1);
  if (!canvas_resize(&self->studio->canvas, width, window.y)) return false;

  const relay *link = self->run->relay;
  figure sent = {0}, nothing = {0};
  simulation_pose(link->sender, clock, &sent.pose);
  SDL_memcpy(sent.position, self->controls->player.position, sizeof sent.position);
  char *cost = text_format("%.1f bytes a snapshot", recent_payload(self, clock));
  char *delay =
      text_format("%s, %.0f ms behind", wire_mode_name(link->mode), 1000 * relay_delay(link));
  bool drawn = draw_end(self, &sent, side, "Sender", cost) &&
               draw_end(self, received ? received : &nothing, side + width + PANE_GAP, "Receiver",
                        received ? delay : "nothing has arrived");
  free(cost);
  free(delay);
  return drawn;
}

bool stage_draw(stage *self, double clock) {
  SDL_Window *window = self->studio->display.window;
  SDL_Point size = {0};
  SDL_GL_GetDrawableSize(window, &size.x, &size.y);
  if (size.x < 1 || size.y < 1) return true;
  display_bind(size.x, size.y);
  glClearColor(0.07F, 0.085F, 0.115F, 1);
  glClear(GL_COLOR_BUFFER_BIT);

  static const md25_pose no_parts;
  session *run = self->run;
  int count = session_look(run, clock);
  self->label_count = 0;
  bool drawn = run->relay ? draw_side_by_side(self, count ? run->figures : NULL, clock, size)
                          : draw_together(self, run->figures, count, size);
  if (!drawn) return false;

  hud_frame frame = {.controls = self->controls,
                     .pose = count && !run->relay ? &run->figures->pose : &no_parts,
                     .client = run->client,
                     .labels = self->labels,
                     .label_count = self->label_count,
                     .now = clock,
                     .rules_failed = session_failed(run),
                     .width = size.x,
                     .height = size.y};
  display_bind(size.x, size.y);
  hud_draw(&self->hud, &self->studio->overlay, &frame);
  SDL_GL_SwapWindow(window);
  return true;
}
