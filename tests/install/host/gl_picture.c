// gl_picture GAME_FOLDER SECONDS FILE.bmp
// Draws the trooper with examples/gl_painter.c, from where the other examples' cameras are. Then it
// alters the pose, to check what the demo does not show: other windings, skins and views.
#include "gl_painter.h"
#include "trooper.h"

#include <SDL.h>
#include <cglm/cglm.h>
#include <epoxy/gl.h>

enum { WIDTH = 480, HEIGHT = 600, MAX_INDICES = 1 << 15 };
static const SDL_Color sky = {200, 215, 230, 255};
static vec3 place = {500, 200, 24}, elsewhere = {0, 0, -500};
static SDL_Color first[HEIGHT][WIDTH], pixels[HEIGHT][WIDTH];

#define CHECK(holds) check(holds, #holds, __LINE__)
static void check(bool holds, const char *text, int line) {
  if (holds) return;
  SDL_Log("gl_picture.c:%d: this does not hold: %s", line, text);
  exit(1);
}

static bool open_window(void) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
  return window && SDL_GL_CreateContext(window);
}

// Fills `pixels`.
static void draw(gl_painter *painter, const md25_pose *pose, vec3 origin, vec3 eye) {
  mat4 projection, view, camera;
  glm_perspective(2 * atanf(0.25F), (float)WIDTH / HEIGHT, 10, 1000, projection);
  glm_lookat((vec3){590, 80, 28}, (vec3){500, 200, 28}, GLM_ZUP, view);
  glm_mat4_mul(projection, view, camera);
  glClearColor((float)sky.r / 255, (float)sky.g / 255, (float)sky.b / 255, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  gl_painter_draw(painter, pose, origin, (const float *)camera, eye);
  for (int y = 0; y < HEIGHT; y++) {
    glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels[y]);
  }
  CHECK(glGetError() == GL_NO_ERROR);
}

static void save(const char *file) {
  SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(
      pixels, WIDTH, HEIGHT, 32, sizeof pixels[0], SDL_PIXELFORMAT_RGBA32);
  CHECK(picture && SDL_SaveBMP(picture, file) == 0);
  SDL_FreeSurface(picture);
}

static bool is_sky(SDL_Color now, SDL_Color was) {
  (void)was;
  return now.r == sky.r && now.g == sky.g && now.b == sky.b;
}

static bool is_as_before(SDL_Color now, SDL_Color was) {
  return abs(now.r - was.r) + abs(now.g - was.g) + abs(now.b - was.b) < 8;
}

static bool is_a_red_trooper(SDL_Color now, SDL_Color was) {
  return is_sky(was, was) ? is_sky(now, now) : now.r > 100 && now.g + now.b == 0;
}

// Whether that holds for all pixels but a few on edges.
static bool picture(bool holds(SDL_Color now, SDL_Color was)) {
  int exceptions = 0;
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) exceptions += !holds(pixels[y][x], first[y][x]);
  }
  return exceptions < 50;
}

static void check_first_person(gl_painter *painter, md25_pose pose) {
  for (int i = 0; i < pose.part_count; i++) pose.parts[i].at_eye = true;
  draw(painter, &pose, elsewhere, place);
  CHECK(picture(is_as_before));
}

static void check_other_winding(gl_painter *painter, md25_pose pose) {
  static uint32_t indices[MAX_INDICES];
  md25_mesh mesh = *pose.parts[0].mesh;
  CHECK(mesh.index_count <= MAX_INDICES);
  for (int i = 0; i < mesh.index_count; i++) indices[i] = mesh.indices[i / 3 * 3 + 2 - i % 3];
  mesh.indices = indices;
  pose.parts[0].mesh = &mesh;
  draw(painter, &pose, place, elsewhere);
  CHECK(!picture(is_as_before));
  mesh.clockwise = !mesh.clockwise;
  draw(painter, &pose, place, elsewhere);
  CHECK(picture(is_as_before));
}

static void check_pixels_and_alpha(gl_painter *painter, md25_pose pose) {
  md25_pixels clear_red = {sizeof clear_red, 7, 1, 1, (const uint8_t[]){255, 0, 0, 0}};
  md25_skin skin = {.pixels = &clear_red};
  for (int i = 0; i < pose.part_count; i++) {
    CHECK(pose.parts[i].mesh->surface_count == 1);
    pose.parts[i].skins = &skin;
  }
  draw(painter, &pose, place, elsewhere);
  CHECK(picture(is_sky));
  skin.opaque = true;
  draw(painter, &pose, place, elsewhere);
  CHECK(picture(is_a_red_trooper));
}

int main(int argc, char **argv) {
  static trooper actor;
  CHECK(argc == 4 && trooper_open(&actor, argv[1]) && open_window());
  gl_painter *painter = gl_painter_create(actor.host);
  CHECK(painter != NULL);
  trooper_advance(&actor, SDL_atof(argv[2]));
  draw(painter, &actor.pose, place, elsewhere);
  save(argv[3]);
  SDL_memcpy(first, pixels, sizeof first);
  check_first_person(painter, actor.pose);
  check_other_winding(painter, actor.pose);
  check_pixels_and_alpha(painter, actor.pose);
  gl_painter_destroy(painter);
  trooper_close(&actor);
  return 0;
}
