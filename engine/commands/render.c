#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"
#include "files/image.h"
#include "net/session.h"
#include "render/caption.h"
#include "render/studio.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 8192 * 8192 };

// A grid of pictures; a still is a sheet of one.
typedef struct sheet {
  const double *times;
  md25_pose *poses; // one for each time
  int count, columns, rows;
  int width, height; // of each picture
} sheet;

static sheet lay_out(const options *chosen) {
  sheet layout = {.times = chosen->times, .count = chosen->time_count};
  int fitting = layout.count <= 5 ? layout.count : (int)ceil(sqrt(2.0 * layout.count));
  layout.columns = chosen->columns ? SDL_min(chosen->columns, layout.count) : fitting;
  layout.rows = (layout.count + layout.columns - 1) / layout.columns;
  SDL_Point usual = layout.count == 1 ? (SDL_Point){960, 720} : (SDL_Point){320, 400};
  layout.width = chosen->width ? chosen->width : usual.x;
  layout.height = chosen->height ? chosen->height : usual.y;
  return layout;
}

static bool check_usage(const sheet *layout, const char *output) {
  if (!text_ends_with(output, ".png")) {
    return FAIL(NULL, 0, "render writes PNG, so \"%s\" should end in .png", output);
  }
  int width = layout->columns * layout->width, height = layout->rows * layout->height;
  if ((int64_t)width * height <= MOST_PIXELS) return true;
  return FAIL(NULL, 0, "a sheet of %dx%d is over the limit of %d pixels; lower --size", width,
              height, MOST_PIXELS);
}

static void take_pose(session *run, double time, md25_pose *pose) {
  if (session_look(run, time) > 0) {
    *pose = run->figures[0].pose;
  } else {
    report(MD25_WARNING, NULL, 0,
           "nothing has reached the receiver by %g seconds, so that picture is empty; try a later "
           "--at",
           time);
  }
}

// The pictures keep the order that they were asked for in, but time only runs forwards.
static bool take_poses(session *run, const sheet *layout) {
  for (double done = -1;;) {
    double next = INFINITY;
    for (int i = 0; i < layout->count; i++) {
      if (layout->times[i] > done) next = fmin(next, layout->times[i]);
    }
    if (isinf(next)) return true;
    if (!session_run_to(run, next)) return false;
    for (int i = 0; i < layout->count; i++) {
      if (layout->times[i] == next) take_pose(run, next, &layout->poses[i]);
    }
    done = next;
  }
}

// One camera for every picture, so that they can be compared.
static shot frame_poses(const session *run, const sheet *layout, camera viewpoint) {
  point_cloud cloud = {0};
  for (int i = 0; i < layout->count; i++) geometry_add_pose(&cloud, run->api, &layout->poses[i]);
  sphere bounds = geometry_cloud_bounds(&cloud);
  viewpoint.target = bounds.centre;
  if (viewpoint.distance == 0) {
    camera_fit(&viewpoint, &cloud, (float)layout->width / (float)layout->height);
  }
  free(cloud.points);
  return (shot){.camera = viewpoint,
                .size = bounds.radius,
                .floor_height = geometry_floor_height(run->api, run->character)};
}

static void draw_caption(overlay *text, const sheet *layout, int index) {
  char scenes[224], caption[256];
  caption_scenes(scenes, sizeof scenes, &layout->poses[index]);
  snprintf(caption, sizeof caption, "%g s   %s", layout->times[index], scenes);
  int font_size = SDL_clamp(layout->width / 24, 10, 40);
  overlay_begin(text, layout->width, layout->height, font_size);
  SDL_Point at = {(layout->width - overlay_measure(text, caption, 0).x) / 2, font_size / 2};
  at.x = SDL_max(at.x, 2);
  overlay_text(text, at, (SDL_Color){215, 222, 232, 255}, caption, 0);
  overlay_end(text);
}

static bool draw_sheet(studio *tools, const md25_api *api, const sheet *layout, shot picture,
                       SDL_Surface *image) {
  for (int i = 0; i < layout->count; i++) {
    picture.pose = &layout->poses[i];
    picture.bounds = geometry_pose_bounds(api, picture.pose);
    if (!renderer_draw(&tools->renderer, &picture, &tools->canvas)) return false;
    if (layout->count > 1) draw_caption(&tools->overlay, layout, i);
    canvas_read(&tools->canvas, image, i % layout->columns * layout->width,
                i / layout->columns * layout->height);
  }
  return true;
}

static bool write_sheet(const host *owner, const sheet *layout, shot picture, const char *output) {
  SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(
      0, layout->columns * layout->width, layout->rows * layout->height, 24, SDL_PIXELFORMAT_RGB24);
  if (!image) return FAIL(NULL, 0, "cannot make the picture: %s", SDL_GetError());
  SDL_FillRect(image, NULL, SDL_MapRGB(image->format, 28, 33, 43)); // behind a short last row

  studio tools;
  studio_setup setup = {
      .width = layout->width, .height = layout->height, .text = layout->count > 1};
  bool written = studio_open(&tools, &owner->search, &setup) &&
                 draw_sheet(&tools, owner->api, layout, picture, image) &&
                 image_save_png(output, image);
  studio_close(&tools);
  SDL_FreeSurface(image);
  return written;
}

static exit_status run_render(host *owner, const options *chosen) {
  sheet layout = lay_out(chosen);
  if (!check_usage(&layout, chosen->output)) return EXIT_BAD_USAGE;
  layout.poses = allocate((size_t)layout.count, sizeof *layout.poses);
  session run;
  bool written =
      session_open(&run, owner, &chosen->simulation, &chosen->net) && take_poses(&run, &layout) &&
      write_sheet(owner, &layout, frame_poses(&run, &layout, chosen->camera), chosen->output);
  session_close(&run);
  free(layout.poses);
  return written ? EXIT_OK : EXIT_BAD_INPUT;
}

const command render_command = {
    .name = "render",
    .usage = "[CHARACTER] -o FILE.png",
    .summary = "draw a still or a contact sheet, with no display",
    .details = "Runs the rules up to a moment and draws the character. Several moments make a\n"
               "labelled contact sheet. A still is 960x720, and each picture of a sheet 320x400.\n"
               "With --wire it draws what a receiver sees over a simulated link.",
    .most_operands = 1,
    .accepts = OPTIONS_OF_RULES | OPTION_OUTPUT | OPTION_TIMES | OPTION_COLUMNS | OPTION_SIZE |
               OPTION_CAMERA | OPTION_SKIN | OPTIONS_OF_LINK,
    .requires = OPTION_OUTPUT,
    .run = run_render,
};
