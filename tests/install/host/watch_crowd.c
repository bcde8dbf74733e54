// Linked into examples/crowd.c, this stands in for its clock and its painter. It runs 8 seconds at
// 125 frames a second, and prints a line for each soldier that is drawn:
//
//   frame  soldier  x  y  its legs' yaw  whether a vertex is in view  its legs' scene
//
// With NO_CULLING in the environment, every soldier's box is the whole world.
#include "gl_painter.h"

#include <SDL.h>
#include <cglm/cglm.h>
#include <epoxy/gl.h>
#include <stdio.h>

enum { FRAME_MILLISECONDS = 8, FRAMES = 1000, MAX_VERTICES = 4096 };

static int frame;
static uint32_t soldier;

Uint64 __wrap_SDL_GetTicks64(void) {
  return (Uint64)frame * FRAME_MILLISECONDS;
}

void __wrap_SDL_GL_SwapWindow(SDL_Window *window) {
  (void)window;
  if (++frame != FRAMES) return;
  glFinish(); // as a swap would: Mesa's llvmpipe can hang if it is closed with drawing under way
  SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}

bool __real_md25_actor_bounds(const md25_world *world, md25_actor actor, md25_box *box);
bool __wrap_md25_actor_bounds(const md25_world *world, md25_actor actor, md25_box *box) {
  soldier = actor.index;
  bool found = __real_md25_actor_bounds(world, actor, box);
  if (SDL_getenv("NO_CULLING")) *box = (md25_box){{-1e5F, -1e5F, -1e5F}, {1e5F, 1e5F, 1e5F}};
  return found;
}

static bool in_view(const md25_part *part, const float origin[3], const float camera[16]) {
  static md25_vertex vertices[MAX_VERTICES];
  mat4 model, whole;
  SDL_memcpy(model, part->matrix, sizeof model);
  SDL_memcpy(whole, camera, sizeof whole);
  for (int i = 0; i < 3; i++) model[3][i] += origin[i];
  glm_mat4_mul(whole, model, whole);
  int count = md25_part_vertices(part, vertices, MAX_VERTICES);
  for (int i = 0; i < count; i += 8) { // a sample, for speed
    vec4 at;
    glm_vec4(vertices[i].position, 1, at);
    glm_mat4_mulv(whole, at, at);
    if (fabsf(at[0]) < at[3] && fabsf(at[1]) < at[3] && fabsf(at[2]) < at[3]) return true;
  }
  return false;
}

void gl_painter_draw(gl_painter *self, const md25_pose *pose, const float origin[3],
                     const float camera[16], const float eye[3]) {
  (void)self, (void)eye;
  bool seen = false;
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    seen = seen || in_view(part, origin, camera);
  }
  double yaw = glm_deg(atan2f(pose->parts[0].matrix[1], pose->parts[0].matrix[0]));
  printf("%d %u %f %f %f %d %s\n", frame, soldier, origin[0], origin[1], yaw, seen,
         pose->parts[0].scene->name);
}

gl_painter *gl_painter_create(const md25_host *host) {
  (void)host;
  return SDL_malloc(1);
}

void gl_painter_destroy(gl_painter *self) {
  SDL_free(self);
}

void gl_painter_forget(gl_painter *self, const char *path) {
  (void)self, (void)path;
}
