#include "capture/write.h"

#include "base/progress.h"
#include "base/report.h"
#include "base/text.h"
#include "capture/apng.h"
#include "files/image.h"
#include "files/output_file.h"
#include "render/first_person.h"

#include <stdlib.h>
#include <string.h>

typedef struct writer {
  const md25_api *api;
  const frame_list *frames;
  const capture_setup *setup;
  render_context *context;
  render_view picture;
  md25_pose pose;
  SDL_Surface *image; // the sheet, or one frame
} writer;

// Fits the camera to frame `first`, and to those after it in its camera group.
static void aim_camera(writer *self, int first) {
  enum { MOST_SAMPLES = 512 }; // of a long animation, whose neighbouring frames are much alike
  const capture_setup *setup = self->setup;
  const captured_frame *items = self->frames->items;
  int stride = setup->fps ? self->frames->count / MOST_SAMPLES + 1 : 1;
  point_cloud cloud = {0};
  for (int i = first; i < self->frames->count && items[i].camera_group == items[first].camera_group;
       i += stride) {
    frames_pose(self->frames, i, &self->pose);
    geometry_add_pose(&cloud, self->api, &self->pose);
  }
  sphere bounds = geometry_cloud_bounds(&cloud);
  camera viewpoint = setup->camera;
  viewpoint.target = bounds.centre;
  if (viewpoint.distance == 0) {
    camera_fit(&viewpoint, &cloud, (float)setup->width / (float)setup->height);
  }
  free(cloud.points);
  self->picture = (render_view){.pose = &self->pose,
                                .camera = viewpoint,
                                .size = bounds.radius,
                                .floor_height = geometry_floor_height(self->api, setup->character)};
}

// A caption has one line or two, and the first is drawn brighter.
static void draw_caption(writer *self, const char *caption) {
  static const SDL_Color colours[] = {{232, 237, 244, 255}, {165, 176, 194, 255}};
  overlay *text = &self->context->overlay;
  int width = self->setup->width, height = self->setup->height;
  int font_size = SDL_clamp(SDL_min(width / 20, height / 22), 10, 40), top = font_size / 3;
  overlay_begin(text, width, height, font_size);
  for (int i = 0; i < 2 && *caption; i++) {
    size_t length = strcspn(caption, "\n");
    char *line = text_slice(caption, length);
    int wrap = overlay_measure(text, line, 0).x > width - 4 ? SDL_max(width - 4, font_size) : 0;
    SDL_Point size = overlay_measure(text, line, wrap);
    overlay_text(text, (SDL_Point){SDL_max((width - size.x) / 2, 2), top}, colours[i], line, wrap);
    free(line);
    top += size.y;
    caption += length + (caption[length] == '\n');
  }
  overlay_end(text);
}

static bool draw_frame(writer *self, int index, int left, int top) {
  if (system_stop_requested())
    return FAIL(self->setup->output, 0, "stopped, so it was not written");
  if (self->frames->count > 1) progress_show("drawing", index + 1, self->frames->count);
  const captured_frame *next = &self->frames->items[index];
  if (index == 0 || next->camera_group != next[-1].camera_group) aim_camera(self, index);
  frames_pose(self->frames, index, &self->pose);
  self->picture.bounds = geometry_pose_bounds(self->api, &self->pose);
  if (self->setup->first_person)
    first_person_view(&self->picture, self->api, &self->pose, USUAL_EYE_HEIGHT);
  if (!renderer_draw(&self->context->renderer, &self->picture, &self->context->canvas))
    return false;
  if (self->setup->captions) draw_caption(self, next->caption);
  canvas_read(&self->context->canvas, self->image, left, top);
  return true;
}

static bool make_image(writer *self, int columns, int rows) {
  self->image = SDL_CreateRGBSurfaceWithFormat(
      0, columns * self->setup->width, rows * self->setup->height, 24, SDL_PIXELFORMAT_RGB24);
  return self->image || FAIL(NULL, 0, "cannot make the picture: %s", SDL_GetError());
}

// Skins are read as they are drawn, so only afterwards is it known that the output is none of them.
static bool may_replace_output(const writer *self) {
  return output_file_check(self->setup->output, FILE_IMAGE, self->context->renderer.skins.search);
}

static bool write_sheet(writer *self) {
  const capture_setup *setup = self->setup;
  int count = self->frames->count, columns = setup->columns;
  if (!make_image(self, columns, (count + columns - 1) / columns)) return false;
  SDL_FillRect(self->image, NULL,
               SDL_MapRGB(self->image->format, 28, 33, 43)); // behind a short last row
  for (int i = 0; i < count; i++) {
    if (!draw_frame(self, i, i % columns * setup->width, i / columns * setup->height)) return false;
  }
  return may_replace_output(self) && image_save_png(setup->output, self->image);
}

static bool encode_animation(FILE *stream, void *user) {
  writer *self = user;
  apng file;
  apng_begin(&file, stream, self->setup->width, self->setup->height, self->frames->count,
             self->setup->fps);
  bool drawn = true;
  for (int i = 0; drawn && i < self->frames->count && !ferror(stream); i++) {
    drawn = draw_frame(self, i, 0, 0) && apng_add(&file, self->image);
  }
  apng_end(&file);
  return drawn && may_replace_output(self);
}

static bool write_animation(writer *self) {
  return make_image(self, 1, 1) && output_file_write(self->setup->output, encode_animation, self);
}

bool capture_write(const md25_api *api, render_context *context, const frame_list *frames,
                   const capture_setup *setup) {
  writer self = {.api = api, .frames = frames, .setup = setup, .context = context};
  system_catch_stop_requests(); // so as to leave no unfinished file
  bool written = canvas_resize(&context->canvas, setup->width, setup->height) &&
                 (setup->fps ? write_animation(&self) : write_sheet(&self));
  if (frames->count > 1) progress_clear();
  SDL_FreeSurface(self.image);
  return written;
}
