// Points, rays and cylinders against random shapes, compared with sampling the prisms as given.
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_CORNERS = 14, PRISMS = 2 };

// A star about a point, with a hole in its middle, between two planes.
typedef struct star {
  double corners[MOST_CORNERS][2];
  int outline, count; // the hole's corners follow the outline's
  double bottom[3], top[3];
} star;

static star stars[PRISMS];
static float matrix[16];
static const double turn = 6.283185307179586;

// Whole numbers make edges that line up, and rays that run along joints.
static star random_star(void) {
  star s = {.outline = 5 + random_below(6)};
  s.count = s.outline + (random_below(2) ? 4 : 0);
  double x = random_below(21) - 10, y = random_below(21) - 10, steep = random_below(2) * 0.4;
  for (int i = 0; i < s.count; i++) {
    double angle = i < s.outline ? turn * i / s.outline : turn * i / 4;
    double reach = i < s.outline ? random_between(12, 40) : 6;
    s.corners[i][0] = x + round(reach * cos(angle));
    s.corners[i][1] = y + round(reach * sin(angle));
  }
  s.bottom[0] = random_below(30) - 20;
  s.top[0] = s.bottom[0] + 2 + random_below(20);
  for (int i = 1; i < 3; i++) {
    s.bottom[i] = random_between(-steep, steep);
    s.top[i] = random_between(-steep, steep);
  }
  return s;
}

static void load_prisms(const char *prisms) {
  put_blob("p/m.md2", make_md2(1, NULL));
  put_text("p/skin.tga", "");
  static char text[8192];
  snprintf(text, sizeof text,
           "return { parts = { { name = 'body', model = 'm.md2' } }, shapes = { body = { prisms = "
           "{ %s } } } }",
           prisms);
  put_text("p/character.lua", text);
  if (!load_character("p") || !load_update("")) fail_msg("%s", messages);
  step(0);
  memcpy(matrix, posed("body")->matrix, sizeof matrix);
}

#define APPEND(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

// The shape is mirrored, turned and scaled by the matrix, and the stars are left as they end up.
static const md25_shape *random_shape(void) {
  char text[4096] = "";
  for (star *s = stars; s < stars + PRISMS; s++) {
    *s = random_star();
    APPEND("{ outline = {");
    for (int i = 0; i < s->count; i++)
      APPEND("%s {%g,%g},", i == s->outline ? "}, holes = {{" : "", s->corners[i][1] / 2,
             s->corners[i][0] / 4);
    APPEND("%s, bottom = {%.17g,%.17g,%.17g}, top = {%.17g,%.17g,%.17g} },",
           s->count > s->outline ? "}}" : "}", s->bottom[0] * 2, s->bottom[2] * 4, s->bottom[1] * 8,
           s->top[0] * 2, s->top[2] * 4, s->top[1] * 8);
  }
  load_prisms(text);
  memcpy(matrix, (float[16]){0, 2, 0, 0, 4, 0, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 1}, sizeof matrix);
  return posed("body")->shape;
}

// ---- Brute force -------------------------------------------------------------------------------

static const double *next_corner(const star *s, int i) {
  return s->corners[i + 1 == s->outline ? 0 : i + 1 == s->count ? s->outline : i + 1];
}

static bool is_within(const star *s, double x, double y) {
  bool within = false;
  for (int i = 0; i < s->count; i++) {
    const double *a = s->corners[i], *b = next_corner(s, i);
    if ((a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
      within = !within;
  }
  return within;
}

static bool spans(const star *s, double x, double y, double low, double high) {
  double bottom = s->bottom[0] + s->bottom[1] * x + s->bottom[2] * y;
  double top = s->top[0] + s->top[1] * x + s->top[2] * y;
  return bottom < top && bottom < high && top > low;
}

typedef struct cylinder {
  double at[3], radius, height;
} cylinder;

// Samples the disc in rings, and each edge where it is in the disc.
static bool overlaps_star(const star *s, cylinder c, int rings, int spokes) {
  for (int i = 0; i <= rings * spokes; i++) {
    int ring = (i + spokes - 1) / spokes;
    double reach = c.radius * ring / fmax(rings, 1);
    double x = c.at[0] + reach * cos(turn * i / spokes),
           y = c.at[1] + reach * sin(turn * i / spokes);
    if (spans(s, x, y, c.at[2], c.at[2] + c.height) && is_within(s, x, y)) return true;
  }
  for (int i = 0; rings > 0 && i < s->count * spokes; i++) {
    const double *a = s->corners[i / spokes], *b = next_corner(s, i / spokes);
    double share = (double)(i % spokes) / spokes, x = a[0] + (b[0] - a[0]) * share,
           y = a[1] + (b[1] - a[1]) * share;
    if (hypot(x - c.at[0], y - c.at[1]) < c.radius && spans(s, x, y, c.at[2], c.at[2] + c.height))
      return true;
  }
  return false;
}

static bool overlaps(cylinder c, int rings, int spokes) {
  return overlaps_star(&stars[0], c, rings, spokes) || overlaps_star(&stars[1], c, rings, spokes);
}

static cylinder grown(cylinder c, double by) {
  return (cylinder){{c.at[0], c.at[1], c.at[2] - by}, c.radius + by, c.height + 2 * by};
}

static cylinder along(const float from[3], const float to[3], double share, double radius,
                      double height) {
  cylinder c = {.radius = radius, .height = height};
  for (int i = 0; i < 3; i++) c.at[i] = from[i] + (to[i] - from[i]) * share;
  return c;
}

static void random_path(float from[3], float to[3]) {
  int fixed = random_below(6); // half of them keep to an axis's plane
  for (int i = 0; i < 3; i++) {
    from[i] = (float)random_between(-60, 60);
    to[i] = i == fixed ? from[i] : (float)random_between(-30, 30);
  }
}

static double length_of(const float from[3], const float to[3]) {
  return hypotf(hypotf(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
}

// ---- Tests -------------------------------------------------------------------------------------

static bool is_solid(const float at[3], double rise) {
  return overlaps((cylinder){{at[0], at[1], at[2] + rise}, 0, 0}, 0, 1);
}

TEST(points_have_the_floors_and_ceilings_that_sampling_finds) {
  seed_random(1);
  int inside = 0;
  for (int round = 0; round < 40; round++) {
    const md25_shape *shape = random_shape();
    for (int i = 0; i < 100; i++) {
      float afar[3], at[3], floor, ceiling;
      random_path(afar, at);
      bool in = md25_shape_probe(shape, matrix, at, &floor, &ceiling);
      assert_int_equal(in, is_solid(at, 0));
      inside += in;
      double low = fmax(fminf(floor, ceiling), -99) - at[2],
             high = fmin(fmaxf(floor, ceiling), 99) - at[2];
      for (int k = 0; k <= 200; k++)
        assert_int_equal(is_solid(at, low + 1e-4 + (high - low - 2e-4) * k / 200), in);
      if (isfinite(floor)) assert_int_equal(is_solid(at, floor - at[2] + (in ? 1e-4 : -1e-4)), !in);
      if (isfinite(ceiling))
        assert_int_equal(is_solid(at, ceiling - at[2] + (in ? -1e-4 : 1e-4)), !in);
    }
  }
  assert_true(inside > 400);
}

TEST(a_ray_stops_on_the_first_surface) {
  seed_random(2);
  int hits = 0;
  for (int round = 0; round < 40; round++) {
    const md25_shape *shape = random_shape();
    for (int i = 0; i < 50; i++) {
      float from[3], to[3];
      random_path(from, to);
      md25_hit hit = {.distance = (float)length_of(from, to)};
      bool met = md25_shape_sweep(shape, matrix, from, to, 0, 0, &hit);
      assert_int_equal(hit.inside, is_solid(from, 0));
      double share = hit.distance / length_of(from, to);
      for (int k = 0; k < 500 && !hit.inside; k++)
        assert_false(overlaps(along(from, to, share * k / 500, 0, 0), 0, 1));
      if (!met || hit.inside) continue;
      hits++;
      assert_true(overlaps(along(from, to, share + 1e-5, 0, 0), 0, 1));
      float ends[2][3]; // the normal leads out of the solid, square to its surface
      for (int k = 0; k < 6; k++)
        ends[k % 2][k / 2] = hit.position[k / 2] + (k % 2 ? 1e-3F : -1e-3F) * hit.normal[k / 2];
      assert_true(is_solid(ends[0], 0) && !is_solid(ends[1], 0));
    }
  }
  assert_true(hits > 500);
}

TEST(a_cylinder_stops_touching_and_has_passed_through_nothing) {
  seed_random(3);
  int hits = 0;
  for (int round = 0; round < 30; round++) {
    const md25_shape *shape = random_shape();
    for (int i = 0; i < 20; i++) {
      float from[3], to[3], radius = (float)random_between(1, 12),
                            height = (float)random_between(1, 20);
      random_path(from, to);
      md25_hit hit = {.distance = (float)length_of(from, to)};
      bool met = md25_shape_sweep(shape, matrix, from, to, radius, height, &hit);
      double share = hit.distance / length_of(from, to);
      for (int k = 0; k <= 30 && !hit.inside; k++)
        assert_false(overlaps(along(from, to, share * k / 30, radius, height), 3, 60));
      if (!met) continue;
      cylinder stopped = along(from, to, share, radius, height);
      assert_true(overlaps(grown(stopped, 0.1), 40, 800));
      if (hit.inside) continue;
      hits++;
      float off[3]; // it can leave by the normal, and cannot go against it
      for (int k = 0; k < 3; k++) off[k] = hit.position[k] + 0.05F * hit.normal[k];
      assert_false(
          md25_shape_sweep(shape, matrix, hit.position, off, radius, height, &(md25_hit){0}));
      for (int k = 0; k < 3; k++) off[k] = hit.position[k] - 0.05F * hit.normal[k];
      assert_true(md25_shape_sweep(shape, matrix, hit.position, off, radius, height, &hit));
      assert_near(hit.distance, 0, 1e-3);
    }
  }
  assert_true(hits > 200);
}

#define ZIGZAG "outline = { {-90,-90}, {0,-95}, {90,-90}, {90,90}, {0,95}, {-90,90} }"

TEST(nothing_passes_through_a_thin_slab_at_any_speed_even_along_a_joint) {
  load_prisms("{ " ZIGZAG ", bottom = { 0, 0.1, 0 }, top = { 0.001, 0.1, 0 } }");
  const md25_shape *shape = posed("body")->shape;
  seed_random(4);
  for (int i = 0; i < 20000; i++) {
    float radius = i % 3 ? (float)random_between(0, 20) : 0,
          height = i % 5 ? (float)random_between(0, 60) : 0;
    float through[3] = {i % 2 ? (float)random_between(-80, 80) : 0, (float)random_between(-80, 80)};
    through[2] = through[0] / 10;
    double remote = pow(10, random_between(2, 5)) * (random_below(2) ? 1 : -1);
    double slant[3] = {i % 2 ? random_between(-1, 1) : 0, random_between(-1, 1), 1};
    float from[3], to[3];
    for (int k = 0; k < 3; k++) {
      from[k] = (float)(through[k] + remote * slant[k]);
      to[k] = (float)(through[k] - remote * slant[k]);
    }
    md25_hit hit;
    assert_true(md25_shape_sweep(shape, matrix, from, to, radius, height, &hit));
    assert_true(!hit.inside && hit.distance < length_of(from, through) + 0.05);
  }
}

TEST(a_cylinder_that_is_set_down_slides_over_joints_and_down_a_slope) {
  load_prisms("{ " ZIGZAG ", bottom = 0, top = 10 }");
  md25_hit hit;
  assert_false(md25_shape_sweep(posed("body")->shape, matrix, (float[]){-50, 0, 10},
                                (float[]){50, 3, 10}, 16, 56, &hit));
  load_prisms("{ " ZIGZAG ", bottom = -99, top = { 0, 0.5, 0 } }");
  assert_true(md25_shape_sweep(posed("body")->shape, matrix, (float[]){40, 0, 99},
                               (float[]){40, 0, 0}, 16, 56, &hit));
  assert_near(hit.position[2], (40 + 16) * 0.5, 0.01); // its rim rests on the higher side
  assert_near(hit.normal[0], -1 / sqrt(5), 1e-6);
  assert_false(md25_shape_sweep(posed("body")->shape, matrix, hit.position,
                                (float[]){-60, 9, hit.position[2] - 50}, 16, 56, &hit));
}

TEST(nonsense_meets_nothing) {
  load_prisms("{ " ZIGZAG ", bottom = 0, top = 10 }");
  const md25_shape *shape = posed("body")->shape;
  const float in[3] = {1, 1, 1}, lost[3] = {NAN, 1, 1}, flat[16] = {0};
  md25_hit hit;
  assert_false(md25_shape_sweep(shape, matrix, in, lost, 1, 1, &hit));
  assert_false(md25_shape_sweep(shape, matrix, in, in, -1, 1, &hit));
  assert_false(md25_shape_sweep(shape, flat, in, in, 1, 1, &hit));
  assert_false(md25_shape_sweep(NULL, matrix, in, in, 1, 1, &hit));
  assert_false(md25_shape_probe(shape, matrix, lost, NULL, NULL));
  assert_false(md25_shape_probe(NULL, matrix, in, NULL, NULL));
  assert_true(md25_shape_sweep(shape, matrix, in, in, 1, 1, &hit) && hit.inside);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(points_have_the_floors_and_ceilings_that_sampling_finds),
      FIXTURE_TEST(a_ray_stops_on_the_first_surface),
      FIXTURE_TEST(a_cylinder_stops_touching_and_has_passed_through_nothing),
      FIXTURE_TEST(nothing_passes_through_a_thin_slab_at_any_speed_even_along_a_joint),
      FIXTURE_TEST(a_cylinder_that_is_set_down_slides_over_joints_and_down_a_slope),
      FIXTURE_TEST(nonsense_meets_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
