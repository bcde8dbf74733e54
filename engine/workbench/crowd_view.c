#include "workbench/crowd_view.h"

#include "base/memory.h"
#include "base/system.h"

typedef struct frame_times {
  double rules, posing, drawing, awake; // seconds, and actors
  int frames;
} frame_times;

render_view crowd_render_view(const crowd *actors, batches *posed, camera viewpoint) {
  static const md25_pose nobody;
  float radius = 0.7F * actors->spacing * (float)actors->across;
  if (viewpoint.distance == 0) viewpoint.distance = 2.6F * radius + 2 * actors->spacing;
  return (render_view){.pose = &nobody,
                       .crowd = posed,
                       .bounds = {.radius = radius},
                       .camera = viewpoint,
                       .size = fmaxf(radius / 3, actors->spacing / 2),
                       .floor_height =
                           geometry_floor_height(actors->first.api, actors->first.character)};
}

// Returns false when it is time to stop.
static bool poll_events(camera *viewpoint) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    bool escape = event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE;
    if (event.type == SDL_QUIT || escape) return false;
    if (event.type == SDL_MOUSEWHEEL)
      viewpoint->distance =
          glm_clamp(viewpoint->distance * powf(0.9F, (float)event.wheel.y), 1e-3F, 1e7F);
    if (event.type != SDL_MOUSEMOTION || !event.motion.state) continue;
    viewpoint->yaw = fmodf(viewpoint->yaw - 0.3F * (float)event.motion.xrel, 360);
    viewpoint->pitch =
        glm_clamp(viewpoint->pitch + 0.3F * (float)event.motion.yrel, 1, CAMERA_STEEPEST);
  }
  return !system_stop_requested();
}

static void draw_times(render_context *graphics, SDL_Point window, int actors,
                       const frame_times *lately) {
  double each = 1000.0 / SDL_max(lately->frames, 1);
  char lines[5][64] = {[4] = "Drag to orbit, wheel to zoom, Esc to quit"};
  snprintf(lines[0], sizeof *lines, "%d actors, %.0f awake", actors, lately->awake * each / 1000);
  snprintf(lines[1], sizeof *lines, "rules  %.2f ms", lately->rules * each);
  snprintf(lines[2], sizeof *lines, "posing  %.2f ms", lately->posing * each);
  snprintf(lines[3], sizeof *lines, "drawing  %.2f ms", lately->drawing * each);
  int em = (int)(15 * display_density(&graphics->display));
  overlay_begin(&graphics->overlay, window.x, window.y, em);
  SDL_Point widest = overlay_measure(&graphics->overlay, lines[4], 0);
  overlay_panel(&graphics->overlay,
                (SDL_Rect){0, 0, widest.x + 2 * em, COUNT_OF(lines) * widest.y + 2 * em},
                (SDL_Color){8, 11, 17, 200});
  for (int i = 0; i < COUNT_OF(lines); i++) {
    overlay_text(&graphics->overlay, (SDL_Point){em, em + i * widest.y},
                 (SDL_Color){218, 224, 233, 255}, lines[i], 0);
  }
  overlay_end(&graphics->overlay);
}

static SDL_Point window_size(const render_context *graphics) {
  SDL_Point size;
  SDL_GL_GetDrawableSize(graphics->display.window, &size.x, &size.y);
  return (SDL_Point){SDL_max(size.x, 1), SDL_max(size.y, 1)};
}

static bool draw(render_context *graphics, const render_view *picture, SDL_Point window) {
  if (!canvas_resize_for_window(&graphics->canvas, window.x, window.y) ||
      !renderer_draw(&graphics->renderer, picture, &graphics->canvas))
    return false;
  canvas_show(&graphics->canvas, (SDL_Rect){0, 0, window.x, window.y});
  display_bind(window.x, window.y);
  glFinish(); // so that the time measured includes the driver's
  return true;
}

static void add_frame(frame_times *to, const double times[4], int awake) {
  to->rules += times[1] - times[0];
  to->posing += times[2] - times[1];
  to->drawing += times[3] - times[2];
  to->awake += awake;
  to->frames++;
}

static void print_means(int actors, const frame_times *all) {
  double each = 1000.0 / SDL_max(all->frames, 1);
  printf("actors\tawake\tframes\trules_ms\tposing_ms\tdrawing_ms\n%d\t%.0f\t%d\t%.3f\t%.3f\t%.3f\n",
         actors, all->awake * each / 1000, all->frames, all->rules * each, all->posing * each,
         all->drawing * each);
}

// The rules take at most one step for each frame.
bool crowd_view(render_context *graphics, crowd *actors, camera viewpoint, double seconds) {
  batches posed = {0};
  render_view picture = crowd_render_view(actors, &posed, viewpoint);
  frame_times all = {0}, lately = {0}, shown = {0};
  double start = system_seconds(), shown_at = -INFINITY, now = 0;
  bool succeeded = true;
  while (succeeded && poll_events(&picture.camera) && (now < seconds || all.frames == 0)) {
    double times[4] = {system_seconds()};
    now = times[0] - start;
    succeeded = crowd_step(actors, now);
    times[1] = system_seconds();
    SDL_Point window = window_size(graphics);
    float aspect = (float)window.x / (float)window.y;
    crowd_pose(actors, now, renderer_view_projection(&picture, aspect), &posed);
    times[2] = system_seconds();
    succeeded = draw(graphics, &picture, window) && succeeded;
    times[3] = system_seconds();
    add_frame(&all, times, actors->first.api->world_awake(actors->first.world));
    add_frame(&lately, times, actors->first.api->world_awake(actors->first.world));
    if (now >= shown_at + 0.5) {
      shown = lately;
      lately = (frame_times){0};
      shown_at = now;
    }
    draw_times(graphics, window, actors->count, &shown);
    SDL_GL_SwapWindow(graphics->display.window);
  }
  if (succeeded) print_means(actors->count, &all);
  batches_free(&posed);
  return succeeded;
}
