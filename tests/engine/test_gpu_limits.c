// The renderer on a driver that offers no more than OpenGL 3.3 promises. Epoxy calls OpenGL through
// pointers, which these tests turn to wrappers that report the minimums, and fail on going past
// one.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

#include "play/simulation.h"
#include "render/render_context.h"

enum { MOST_TEXELS_A_SIDE = 1024, MOST_LAYERS = 256, MOST_BUFFER_TEXELS = 65536, SIDE = 200 };

static bool limited;

// Declares `real` as the driver's own function.
#define FIND_REAL(type, name)                                                                      \
  union {                                                                                          \
    void *address;                                                                                 \
    type call;                                                                                     \
  } real = {SDL_GL_GetProcAddress(name)}

static void check_size(int width, int height, int layers) {
  if (!limited) return;
  assert_in_range(SDL_max(width, height), 0, MOST_TEXELS_A_SIDE);
  assert_in_range(layers, 0, MOST_LAYERS);
}

static void get_integer(GLenum name, GLint *value) {
  FIND_REAL(PFNGLGETINTEGERVPROC, "glGetIntegerv");
  real.call(name, value);
  if (!limited) return;
  if (name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_RENDERBUFFER_SIZE) *value = MOST_TEXELS_A_SIDE;
  if (name == GL_MAX_ARRAY_TEXTURE_LAYERS) *value = MOST_LAYERS;
  if (name == GL_MAX_TEXTURE_BUFFER_SIZE) *value = MOST_BUFFER_TEXELS;
}

static void image_2d(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                     GLint border, GLenum layout, GLenum type, const void *pixels) {
  FIND_REAL(PFNGLTEXIMAGE2DPROC, "glTexImage2D");
  check_size(width, height, 1);
  real.call(target, level, format, width, height, border, layout, type, pixels);
}

static void image_3d(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                     GLsizei layers, GLint border, GLenum layout, GLenum type, const void *pixels) {
  FIND_REAL(PFNGLTEXIMAGE3DPROC, "glTexImage3D");
  check_size(width, height, layers);
  real.call(target, level, format, width, height, layers, border, layout, type, pixels);
}

static void storage(GLenum target, GLsizei samples, GLenum format, GLsizei width, GLsizei height) {
  FIND_REAL(PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC, "glRenderbufferStorageMultisample");
  check_size(width, height, 1);
  assert_in_range(samples, 0, 4);
  real.call(target, samples, format, width, height);
}

static void texture_buffer(GLenum target, GLenum format, GLuint buffer) {
  (void)target, (void)format, (void)buffer;
  fail_msg("a texture buffer may hold too few texels for a model or a crowd");
}

static host owner;
static render_context graphics;

static void open_graphics(bool at_minimums, render_context_setup setup) {
  limited = at_minimums;
  glGetIntegerv = get_integer;
  glTexImage2D = image_2d;
  glTexImage3D = image_3d;
  glRenderbufferStorageMultisample = storage;
  glTexBuffer = texture_buffer;
  assert_true(host_open(&owner, NULL, 0));
  assert_true(render_context_open(&graphics, &owner, &setup));
}

static void close_graphics(void) {
  assert_int_equal(glGetError(), GL_NO_ERROR);
  render_context_close(&graphics);
  host_close(&owner);
}

static picture draw(const render_view *view) {
  assert_true(renderer_draw(&graphics.renderer, view, &graphics.canvas));
  picture drawn = {graphics.canvas.width, graphics.canvas.height, NULL};
  drawn.pixels = keep(allocate((size_t)drawn.width * (size_t)drawn.height, 4));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, graphics.canvas.resolved.framebuffer);
  glReadPixels(0, 0, drawn.width, drawn.height, GL_RGBA, GL_UNSIGNED_BYTE, drawn.pixels);
  return drawn;
}

static picture draw_pose(const md25_pose *pose) {
  sphere bounds = geometry_pose_bounds(owner.api, pose);
  return draw(&(render_view){.pose = pose,
                             .bounds = bounds,
                             .camera = {bounds.centre, -30, 15, 4 * bounds.radius, 0},
                             .size = bounds.radius,
                             .floor_height = bounds.centre.z - bounds.radius});
}

static picture draw_character(bool at_minimums, const char *character, render_context_setup setup) {
  static md25_pose pose;
  open_graphics(at_minimums, setup);
  simulation run;
  assert_true(simulation_open(&run, &owner, &(simulation_setup){.character = character, .hz = 60}));
  assert_true(simulation_run_to(&run, 0.25));
  simulation_pose(&run, 0.25, &pose);
  picture drawn = draw_pose(&pose);
  simulation_close(&run);
  close_graphics();
  return drawn;
}

static const render_context_setup as_in_a_window = {.width = SIDE, .height = SIDE, .fast = true};

static void the_demo_is_drawn_the_same(void **state) {
  (void)state;
  picture usual = draw_character(false, NULL, as_in_a_window);
  assert_true(count_hue(usual, GREY) < SIDE * SIDE * 99 / 100);
  assert_memory_equal(draw_character(true, NULL, as_in_a_window).pixels, usual.pixels,
                      4 * SIDE * SIDE);
}

// It loses its supersampling and half of its shadow map, so edges differ a little.
static void a_still_of_the_demo_is_nearly_the_same(void **state) {
  (void)state;
  render_context_setup still = {.width = 600, .height = 300};
  int differences =
      count_differences(draw_character(true, NULL, still), draw_character(false, NULL, still));
  assert_in_range(differences, 0, 600 * 300 / 100);
}

// Its skin is red and blue above yellow and cyan.
static picture draw_box(bool at_minimums, SDL_Point size) {
  unsigned *pixels = keep(allocate((size_t)size.x * (size_t)size.y, sizeof *pixels));
  for (int i = 0; i < size.x * size.y; i++)
    pixels[i] =
        (i % size.x < size.x / 2 ? 0xC00000 : 0xC0) | (i / size.x < size.y / 2 ? 0 : 0xC000);
  write_tga("box.tga", size.x, size.y, pixels);
  write_box("box.md2", "box.tga");
  return draw_character(at_minimums, "box.md2", as_in_a_window);
}

static void a_large_skin_looks_like_one_painted_smaller(void **state) {
  (void)state;
  static const SDL_Point sizes[][2] = {
      {{2048, 1100}, {1024, 550}}, {{4099, 500}, {1024, 500}}, {{500, 1025}, {500, 512}}};
  for (int i = 0; i < COUNT_OF(sizes); i++) {
    picture shrunk = draw_box(true, sizes[i][0]);
    assert_true(count_hue(shrunk, RED) > 100 && count_hue(shrunk, CYAN) > 100);
    assert_in_range(count_differences(shrunk, draw_box(false, sizes[i][1])), 0, SIDE * SIDE / 1000);
  }
}

// Every pose but one has all its vertices at one point. With 1100 poses of 1000 vertices, some lie
// across the end of a row, and pose 1048 across the end of the first layer.
static void any_pose_of_a_long_model_is_drawn_as_if_it_were_alone(void **state) {
  (void)state;
  enum { VERTICES = 1000, FRAMES = 1100 };
  static uint8_t blank[6 * VERTICES], shaped[6 * VERTICES];
  static uint32_t indices[VERTICES - 1];
  static float texcoords[2 * VERTICES];
  static md25_stored_pose poses[FRAMES];
  static md25_pose pose = {.part_count = 1};
  for (uint32_t i = 0; i < sizeof shaped; i++) shaped[i] = (uint8_t)(i * i * 2654435761U >> 24);
  for (uint32_t i = 0; i < COUNT_OF(indices); i++) indices[i] = i;
  md25_mesh mesh = {.size = sizeof mesh,
                    .vertex_count = VERTICES,
                    .index_count = COUNT_OF(indices),
                    .surface_count = 1,
                    .indices = indices,
                    .texcoords = texcoords,
                    .surfaces = &(md25_surface){0, COUNT_OF(indices)},
                    .poses = poses};
  pose.parts[0] = (md25_part){.mesh = &mesh,
                              .skins = &(md25_skin){0},
                              .weight_count = 1,
                              .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
  open_graphics(true, as_in_a_window);
  static const int chosen[] = {0, 1, 1048, FRAMES - 1};
  picture alone = {0};
  for (int i = 0; i < COUNT_OF(chosen); i++) {
    for (int k = 0; k < FRAMES; k++)
      poses[k] = (md25_stored_pose){.bytes = k == chosen[i] ? shaped : blank, .scale = {1, 1, 1}};
    mesh.id++;
    mesh.pose_count = i == 0 ? 1 : FRAMES;
    pose.parts[0].weights[0] = (md25_weight){chosen[i], 1};
    picture drawn = draw_pose(&pose);
    if (i == 0) alone = drawn;
    assert_memory_equal(drawn.pixels, alone.pixels, 4 * SIDE * SIDE);
  }
  assert_true(count_hue(alone, GREY) < SIDE * SIDE);
  close_graphics();
}

// The actor in sight comes last, so its blend lies beyond those of all the others.
static void the_last_of_a_large_crowd_is_drawn_as_if_it_were_alone(void **state) {
  (void)state;
  static md25_pose pose;
  write_sliding_box();
  open_graphics(true, as_in_a_window);
  simulation run;
  assert_true(simulation_open(&run, &owner, &(simulation_setup){.character = "box.md2", .hz = 60}));
  assert_true(simulation_run_to(&run, 0));
  static const md25_pose nobody;
  batches posed = {0};
  render_view view = {.pose = &nobody,
                      .crowd = &posed,
                      .bounds.radius = 50,
                      .camera = {.yaw = -30, .pitch = 15, .distance = 150},
                      .size = 10};
  picture drawn[2];
  for (int i = 0; i < 2; i++) {
    batches_clear(&posed);
    simulation_pose(&run, 0, &pose);
    for (int k = 0; k < i * (MOST_BUFFER_TEXELS + 7); k++)
      batches_add(&posed, owner.api, &pose, (vec3s){{0, 0, 9000}});
    pose.parts[0].weights[0].weight = 2; // twice the size of the others
    batches_add(&posed, owner.api, &pose, GLMS_VEC3_ZERO);
    drawn[i] = draw(&view);
  }
  assert_memory_equal(drawn[0].pixels, drawn[1].pixels, 4 * SIDE * SIDE);
  view.crowd = NULL;
  assert_true(count_differences(drawn[0], draw(&view)) > SIDE * SIDE / 20);
  batches_free(&posed);
  simulation_close(&run);
  close_graphics();
}

static void a_wide_window_and_its_text_fit(void **state) {
  (void)state;
  open_graphics(true, (render_context_setup){.width = 8, .height = 8, .text = true, .fast = true});
  assert_true(canvas_resize_for_window(&graphics.canvas, 2048, 100));
  assert_true(graphics.canvas.width == 1024 && graphics.canvas.height == 50);
  const char *text = replaced(FORMAT("%0300d", 0), "0", "long ");
  overlay_begin(&graphics.overlay, 2048, 100, 13);
  assert_int_equal(overlay_measure(&graphics.overlay, text, 0).x, MOST_TEXELS_A_SIDE);
  assert_true(overlay_measure(&graphics.overlay, text, 2000).y > 2 * 13);
  overlay_end(&graphics.overlay);
  close_graphics();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_demo_is_drawn_the_same),
      TEST(a_still_of_the_demo_is_nearly_the_same),
      TEST(a_large_skin_looks_like_one_painted_smaller),
      TEST(any_pose_of_a_long_model_is_drawn_as_if_it_were_alone),
      TEST(the_last_of_a_large_crowd_is_drawn_as_if_it_were_alone),
      TEST(a_wide_window_and_its_text_fit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
