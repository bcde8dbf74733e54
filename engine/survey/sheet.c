#include "survey/sheet.h"

#include "base/text.h"
#include "render/caption.h"
#include "render/render_context.h"

#include <stdlib.h>

typedef struct column {
  const char *caption;
  situation shown;
  float camera_yaw;
  bool is_original; // it shows the character as it came, and not its split
} column;

static const column columns[SHEET_COLUMNS] = {
    {"as it came, running", {.runs = true, .time = 0.15}, .camera_yaw = -65, .is_original = true},
    {"standing", {.time = 0}, .camera_yaw = -65},
    {"running, firing", {.runs = true, .fires = true, .time = 0.15}, .camera_yaw = -40},
    {"pitch -60", {.pitch = -60}, .camera_yaw = -75},
    {"pitch 60", {.pitch = 60}, .camera_yaw = -75},
    {"pitch 60, twisted", {.pitch = 60, .turn = 30}, .camera_yaw = 140},
    {"crouched", {.crouches = true}, .camera_yaw = -65},
    {"crouched, pitch -60", {.crouches = true, .pitch = -60}, .camera_yaw = 60},
    {"dead", {.dies = true, .time = 10}, .camera_yaw = -65},
};

typedef struct painter {
  render_context context;
  const sheet_row *row;
  SDL_Surface *sheet;
  int top;
} painter;

static performer *pose_column(const sheet_row *row, const column *wanted) {
  performer *shown = row->split && !wanted->is_original ? row->split : row->original;
  performer_act(shown, wanted->shown);
  return shown;
}

// The living share a camera, so that they can be compared. A corpse may have been thrown far.
static point_cloud points_to_fit(const sheet_row *row, const column *wanted) {
  point_cloud cloud = {0};
  for (const column *next = columns; next < columns + SHEET_COLUMNS; next++) {
    if (next->shown.dies && !wanted->shown.dies) continue;
    const performer *shown = pose_column(row, next);
    geometry_add_pose(&cloud, shown->api, shown->pose);
  }
  return cloud;
}

static void draw_caption(painter *self, const column *wanted, const md25_pose *pose) {
  overlay *text = &self->context.overlay;
  char scenes[64];
  caption_scenes(scenes, sizeof scenes, pose);
  overlay_begin(text, PICTURE_WIDTH, PICTURE_HEIGHT, 11);
  overlay_text(text, (SDL_Point){4, 1}, (SDL_Color){232, 237, 244, 255}, wanted->caption, 0);
  overlay_text(text, (SDL_Point){4, PICTURE_HEIGHT - 15}, (SDL_Color){232, 237, 244, 255}, scenes,
               0);
  overlay_end(text);
}

static bool draw_picture(painter *self, int index) {
  const column *wanted = &columns[index];
  point_cloud cloud = points_to_fit(self->row, wanted);
  sphere bounds = geometry_cloud_bounds(&cloud);
  camera viewpoint = {.target = bounds.centre, .yaw = wanted->camera_yaw, .pitch = 8};
  camera_fit(&viewpoint, &cloud, (float)PICTURE_WIDTH / PICTURE_HEIGHT);
  viewpoint.distance *= 0.87F; // the pictures are small, so they have less of a margin
  free(cloud.points);

  const performer *shown = pose_column(self->row, wanted);
  render_view picture = {.pose = shown->pose,
                         .bounds = geometry_pose_bounds(shown->api, shown->pose),
                         .camera = viewpoint,
                         .size = bounds.radius,
                         .floor_height = geometry_floor_height(shown->api, shown->character)};
  if (!renderer_draw(&self->context.renderer, &picture, &self->context.canvas)) return false;
  draw_caption(self, wanted, shown->pose);
  canvas_read(&self->context.canvas, self->sheet, index * PICTURE_WIDTH,
              self->top + HEADING_HEIGHT);
  return true;
}

// The first test that failed, or NULL.
static const outcome *first_failure(const verdict *judged) {
  for (const outcome *next = judged->tests; next < judged->tests + TEST_COUNT; next++) {
    if (next->result == FAILED) return next;
  }
  return NULL;
}

static bool draw_heading(painter *self) {
  const outcome *failure = first_failure(self->row->judged);
  canvas *target = &self->context.canvas;
  if (!canvas_resize(target, SHEET_WIDTH, HEADING_HEIGHT)) return false;
  canvas_resolve(target);
  char *heading = failure ? text_format("%s: %s%s%s", self->row->name, failure->reason,
                                        *failure->detail ? ": " : "", failure->detail)
                          : text_format("%s: passes", self->row->name);
  overlay *text = &self->context.overlay;
  overlay_begin(text, SHEET_WIDTH, HEADING_HEIGHT, 16);
  overlay_panel(text, (SDL_Rect){0, 0, SHEET_WIDTH, HEADING_HEIGHT},
                failure ? (SDL_Color){120, 30, 30, 255} : (SDL_Color){24, 72, 44, 255});
  overlay_text(text, (SDL_Point){6, 2}, (SDL_Color){255, 255, 255, 255}, heading, 0);
  overlay_end(text);
  free(heading);
  canvas_read(target, self->sheet, 0, self->top);
  return true;
}

bool sheet_draw_row(const host *owner, const sheet_row *row, SDL_Surface *sheet, int top) {
  painter self = {.row = row, .sheet = sheet, .top = top};
  render_context_setup setup = {
      .width = PICTURE_WIDTH, .height = PICTURE_HEIGHT, .text = true, .fast = true};
  bool drawn = render_context_open(&self.context, owner, &setup);
  for (int i = 0; drawn && row->original && i < SHEET_COLUMNS; i++) {
    if (!draw_picture(&self, i)) break; // the heading is still worth having
  }
  drawn = drawn && draw_heading(&self);
  render_context_close(&self.context);
  return drawn;
}
