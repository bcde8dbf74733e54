// The GPU's picture against the CPU's vertices. `render` blends in a shader; `export` writes what
// md25_part_vertices gives, and a small rasteriser here draws that through the documented camera.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

#include "base/system.h"

enum { SIDE = 400, YAW_DEGREES = -50, PITCH_DEGREES = 20, DEMO_DISTANCE = 130, SKIN_SIDE = 256 };
static const double degree = 3.14159265358979323846 / 180;

// Top left, top right, bottom left and bottom right.
static const hue quarters[] = {RED, GREEN, BLUE, YELLOW};

typedef struct sample {
  hue colour;
  double nearness; // one over the depth
  double sunward;  // how squarely the surface faces the sun, from -1 to 1
} sample;

// A skin of four plain quarters.
static void paint(const char *path) {
  unsigned *pixels = keep(allocate(SKIN_SIDE * SKIN_SIDE, sizeof *pixels));
  for (int i = 0; i < SKIN_SIDE * SKIN_SIDE; i++) {
    hue colour = quarters[2 * (i / SKIN_SIDE >= SKIN_SIDE / 2) + (i % SKIN_SIDE >= SKIN_SIDE / 2)];
    pixels[i] =
        (colour & RED ? 0xC00000 : 0) | (colour & GREEN ? 0xC000 : 0) | (colour & BLUE ? 0xC0 : 0);
  }
  write_tga(path, SKIN_SIDE, SKIN_SIDE, pixels);
}

static void paint_demo(void) {
  name_set files = {0};
  system_list_folder("build/game/players/demo", &files);
  for (int i = 0; i < files.count; i++) {
    if (!text_ends_with(files.names[i], ".tga")) continue;
    paint(FORMAT("mod/players/demo/%s", files.names[i]));
  }
  name_set_clear(&files);
}

static double along(const double *vector, double yaw, double elevation) {
  double level = vector[0] * cos(yaw * degree) + vector[1] * sin(yaw * degree);
  return level * cos(elevation * degree) + vector[2] * sin(elevation * degree);
}

// To pixels across, pixels down and nearness.
static void project(const obj *mesh, int distance, const double *position, double *screen) {
  double offset[3];
  for (int k = 0; k < 3; k++) offset[k] = position[k] - (mesh->low[k] + mesh->high[k]) / 2;
  screen[2] = 1 / (distance - along(offset, YAW_DEGREES, PITCH_DEGREES));
  double scale = screen[2] * SIDE / 2 / tan(15 * degree);
  screen[0] = SIDE / 2.0 + scale * along(offset, YAW_DEGREES + 90, 0);
  screen[1] = SIDE / 2.0 - scale * along(offset, YAW_DEGREES, PITCH_DEGREES + 90);
}

static double twice_area(const double *a, const double *b, const double *c) {
  return (c[0] - a[0]) * (b[1] - a[1]) - (b[0] - a[0]) * (c[1] - a[1]);
}

static void shade(sample *pixel, const obj_corner *corners, double screen[3][3], const double *at) {
  double whole = twice_area(screen[0], screen[1], screen[2]), weights[3], nearness = 0;
  for (int k = 0; k < 3; k++) {
    double share = twice_area(at, screen[(k + 1) % 3], screen[(k + 2) % 3]);
    if (share < 0 || whole <= 0) return; // outside it, or seen from behind
    weights[k] = share / whole * screen[k][2];
    nearness += weights[k];
  }
  if (nearness <= pixel->nearness) return;
  double across = 0, up = 0, sunward = 0;
  for (int k = 0; k < 3; k++) {
    across += weights[k] / nearness * corners[k].texcoord[0];
    up += weights[k] / nearness * corners[k].texcoord[1];
    sunward += weights[k] / nearness * along(corners[k].normal, YAW_DEGREES - 55, 50);
  }
  *pixel = (sample){quarters[2 * (up < 0.5) + (across >= 0.5)], nearness, sunward};
}

static sample *rasterise(const obj *mesh, int distance) {
  sample *pixels = keep(allocate(SIDE * SIDE, sizeof *pixels));
  for (int i = 0; i < mesh->count; i++) {
    double screen[3][3], low[2] = {SIDE, SIDE}, high[2] = {0, 0};
    for (int k = 0; k < 3; k++) project(mesh, distance, mesh->triangles[i][k].position, screen[k]);
    for (int k = 0; k < 6; k++) {
      low[k % 2] = fmax(fmin(low[k % 2], screen[k / 2][k % 2]), 0);
      high[k % 2] = fmin(fmax(high[k % 2], screen[k / 2][k % 2]), SIDE - 1);
    }
    for (int y = (int)low[1]; y <= (int)high[1]; y++) {
      for (int x = (int)low[0]; x <= (int)high[0]; x++) {
        shade(&pixels[y * SIDE + x], mesh->triangles[i], screen, (double[]){x + 0.5, y + 0.5});
      }
    }
  }
  return pixels;
}

// A pixel on an edge is a blend of both sides, so it proves nothing.
static bool on_edge(const sample *pixel) {
  for (int i = 0; i < 9; i++) {
    if (pixel[(i / 3 - 1) * SIDE + i % 3 - 1].colour != pixel->colour) return true;
  }
  return false;
}

typedef struct comparison {
  int covered, wrong;
  double sunny, shady; // the mean brightness of what faces the sun, and of what faces away
} comparison;

static comparison compare(picture gpu, const sample *cpu) {
  comparison found = {0};
  double sums[2] = {0}, counts[2] = {0};
  for (int i = SIDE + 1; i < SIDE * (SIDE - 1) - 1; i++) {
    if (on_edge(&cpu[i])) continue;
    found.wrong += hue_at(gpu, i % SIDE, i / SIDE) != cpu[i].colour;
    if (cpu[i].colour == GREY) continue;
    found.covered++;
    if (cpu[i].sunward > 0 && cpu[i].sunward < 0.7) continue;
    const uint8_t *pixel = gpu.pixels[i];
    sums[cpu[i].sunward > 0] += fmax(fmax(pixel[0], pixel[1]), pixel[2]);
    counts[cpu[i].sunward > 0]++;
  }
  found.shady = sums[0] / counts[0];
  found.sunny = sums[1] / counts[1];
  return found;
}

static picture draw_on_gpu(const char *subject, double time, int distance) {
  md25_ok(FORMAT("render %s --at %g -o gpu.png --size %dx%d --camera %d,%d,%d", subject, time, SIDE,
                 SIDE, YAW_DEGREES, PITCH_DEGREES, distance));
  return read_png("gpu.png");
}

static const sample *draw_on_cpu(const char *subject, double time, int distance) {
  md25_ok(FORMAT("export %s --at %g -o cpu.obj", subject, time));
  obj mesh = read_obj("cpu.obj");
  return rasterise(&mesh, distance);
}

#define DEMO "--game mod --input in.txt"

static void write_demo_files(void) {
  paint_demo();
  write_text("in.txt", "0 pitch=-33\n0.5 forward=300 yaw=20\n0.52 fire\n2 dead=true die\n");
}

static void the_two_agree_in_the_middle_of_blends(void **state) {
  (void)state;
  write_demo_files();
  static const double times[] = {0.555, 1.234, 2.04}; // fading into a shot; running; falling
  for (int i = 0; i < COUNT_OF(times); i++) {
    comparison found = compare(draw_on_gpu(DEMO, times[i], DEMO_DISTANCE),
                               draw_on_cpu(DEMO, times[i], DEMO_DISTANCE));
    print_message(
        "at %g s, %d of %d pixels differ; brightness %.0f in the sun and %.0f out of it\n",
        times[i], found.wrong, found.covered, found.sunny, found.shady);
    assert_true(found.covered > SIDE * SIDE / 20);
    assert_true(found.wrong < found.covered / 500);
    assert_true(found.sunny > 1.2 * found.shady);
  }
}

static void one_tick_of_difference_is_noticed(void **state) {
  (void)state;
  write_demo_files();
  comparison found = compare(draw_on_gpu(DEMO, 1.234, DEMO_DISTANCE),
                             draw_on_cpu(DEMO, 1.234 + 1.0 / 60, DEMO_DISTANCE));
  print_message("%d of %d pixels differ\n", found.wrong, found.covered);
  assert_true(found.wrong > found.covered / 50);
}

static void the_two_agree_on_skinning(void **state) {
  (void)state;
  copy_file(TEST_ASSIMP_FOLDER "/../IQM/mrfixit.iqm", "fixit/m.iqm");
  paint("fixit/Body.tga");
  paint("fixit/Head.tga");
  write_text("r.lua", "return require('md25').rules { update = function(rig) rig.body:play('idle') "
                      "rig.body:turn_bone({ 1, 12 }, 8, 5) end }");
  const char *subject = "fixit/m.iqm --rules r.lua";
  picture gpu = draw_on_gpu(subject, 1.23, 20);
  comparison found = compare(gpu, draw_on_cpu(subject, 1.23, 20));
  print_message("%d of %d pixels differ\n", found.wrong, found.covered);
  assert_true(found.covered > SIDE * SIDE / 40);
  assert_true(found.wrong < found.covered / 500);
  assert_true(found.sunny > 1.2 * found.shady);
}

// From close by, where the steps of an MD2 are some pixels wide.
static void the_two_agree_on_a_steadied_model(void **state) {
  (void)state;
  enum { CLOSE = 45 };
  write_demo_files();
  picture gpu = draw_on_gpu(DEMO " --steady", 1.234, CLOSE);
  comparison same = compare(gpu, draw_on_cpu(DEMO " --steady", 1.234, CLOSE));
  comparison plain = compare(gpu, draw_on_cpu(DEMO, 1.234, CLOSE));
  print_message("%d of %d pixels differ, and %d from the plain model\n", same.wrong, same.covered,
                plain.wrong);
  assert_true(same.covered > SIDE * SIDE / 20);
  assert_true(same.wrong < plain.wrong / 4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_two_agree_in_the_middle_of_blends),
      TEST(one_tick_of_difference_is_noticed),
      TEST(the_two_agree_on_skinning),
      TEST(the_two_agree_on_a_steadied_model),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
