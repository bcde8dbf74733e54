// An OBJ's faces of any shape, against brute force: a point is in as many triangles as it is in
// the face.
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CORNERS = 400, GRID = 7 };

typedef struct point {
  double x, y;
} point;

// Anticlockwise.
static point outline[MOST_CORNERS];
static int corner_count;

// How many times a ring goes anticlockwise round a point.
static int winding(const point *ring, int count, point at) {
  int turns = 0;
  for (int i = 0; i < count; i++) {
    point a = ring[i], b = ring[(i + 1) % count];
    if ((a.y > at.y) == (b.y > at.y)) continue;
    if (a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y) > at.x) turns += b.y > a.y ? 1 : -1;
  }
  return turns;
}

// Lays the outline in a random plane, from a random corner. Texture coordinates carry its own.
static const md25_mesh *load_outline(void) {
  static char text[MOST_CORNERS * 128];
  int first = random_below(corner_count), axis = random_below(3), side = 2 * random_below(2) - 1;
  double slope = random_below(2) * random_between(-2, 2);
  char *end = text;
  for (const point *p = outline; p < outline + corner_count; p++) {
    double at[] = {p->x * side, p->y, slope * (p->x + p->y / 2)};
    end += sprintf(end, "v %.9g %.9g %.9g\nvt %.9g %.9g\n", at[axis], at[(axis + 1) % 3],
                   at[(axis + 2) % 3], p->x, 1 - p->y);
  }
  *end++ = 'f';
  for (int i = 0; i < corner_count; i++) {
    int number = 1 + (first + i) % corner_count;
    end += sprintf(end, " %d/%d", number, number);
  }
  put_text("m.obj", text);
  put_text("m.tga", "");
  assert_true(load_character("m.obj"));
  return md25_character_part(fixture.character, 0)->mesh;
}

static void assert_covered_once(void) {
  const md25_mesh *mesh = load_outline();
  assert_int_equal(mesh->index_count, 3 * (corner_count - 2));
  for (int sample = 0; sample < 100; sample++) {
    point at = {random_between(0, GRID), random_between(0, GRID)};
    int covers = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
      point triangle[3];
      for (int k = 0; k < 3; k++) {
        const float *st = mesh->texcoords + 2 * mesh->indices[i + k];
        triangle[k] = (point){st[0], st[1]};
      }
      assert_in_range(winding(triangle, 3, at), 0, 1);
      covers += winding(triangle, 3, at);
    }
    assert_int_equal(covers, winding(outline, corner_count, at));
  }
}

// ---- Tangles that have been combed out ---------------------------------------------------------

static bool turns_left(point a, point b, point c) {
  return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
}

static void reverse(int first, int last) {
  for (; first < last; first++, last--) {
    point kept = outline[first];
    outline[first] = outline[last];
    outline[last] = kept;
  }
}

static bool undo_a_crossing(void) {
  for (int i = 0; i < corner_count; i++) {
    for (int j = i + 2; j < corner_count - (i == 0); j++) {
      point a = outline[i], b = outline[i + 1], c = outline[j], d = outline[(j + 1) % corner_count];
      if (turns_left(a, b, c) == turns_left(a, b, d) || turns_left(c, d, a) == turns_left(c, d, b))
        continue;
      reverse(i + 1, j);
      return true;
    }
  }
  return false;
}

TEST(any_simple_polygon_is_covered_once) {
  seed_random(1);
  for (int round = 0; round < 400; round++) {
    corner_count = 4 + random_below(30);
    for (int i = 0; i < corner_count; i++)
      outline[i] = (point){random_between(0, GRID), random_between(0, GRID)};
    while (undo_a_crossing()) continue;
    double area = 0;
    for (int i = 0, j = corner_count - 1; i < corner_count; j = i++)
      area += (outline[j].x - outline[i].x) * (outline[j].y + outline[i].y);
    if (area < 0) reverse(0, corner_count - 1);
    assert_covered_once();
  }
}

// ---- Mazes -------------------------------------------------------------------------------------

// Grows the outline by the square to the right of one of its edges, if that square is free. So it
// comes to have corners in line, slits, holes that slits lead to, and corners that touch.
static void add_square(bool taken[GRID][GRID]) {
  int edge = random_below(corner_count);
  point a = outline[edge], b = outline[(edge + 1) % corner_count], out = {b.y - a.y, a.x - b.x};
  int x = (int)floor((a.x + b.x + out.x) / 2), y = (int)floor((a.y + b.y + out.y) / 2);
  if (x < 0 || x >= GRID || y < 0 || y >= GRID || taken[x][y]) return;
  taken[x][y] = true;
  memmove(outline + edge + 3, outline + edge + 1, (size_t)(corner_count - edge - 1) * sizeof a);
  outline[edge + 1] = (point){a.x + out.x, a.y + out.y};
  outline[edge + 2] = (point){b.x + out.x, b.y + out.y};
  corner_count += 2;
}

TEST(a_polygon_may_touch_itself_and_repeat_a_corner) {
  seed_random(2);
  for (int round = 0; round < 600; round++) {
    bool taken[GRID][GRID] = {[3][3] = true};
    memcpy(outline, (const point[]){{3, 3}, {4, 3}, {4, 4}, {3, 4}}, 4 * sizeof *outline);
    corner_count = 4;
    for (int tries = random_below(120); tries > 0; tries--) add_square(taken);
    if (round % 2) outline[corner_count++] = outline[0];
    assert_covered_once();
  }
}

// ---- Limits ------------------------------------------------------------------------------------

static bool load_saw(int teeth) {
  char *text = malloc((size_t)teeth * 64), *end = text + sprintf(text, "v 0 -1 0\n");
  for (int i = 2 * teeth; i >= 0; i--) end += sprintf(end, "v %d %d 0\n", i, i % 2 * 9);
  *end++ = 'f';
  for (int i = 1; i <= 2 * teeth + 2; i++) end += sprintf(end, " %d", i);
  put_text("m.obj", text);
  free(text);
  return load_character("m.obj");
}

TEST(a_face_may_have_thousands_of_corners_but_the_work_is_limited) {
  assert_true(load_saw(2000));
  clear_messages();
  assert_false(load_saw(50000));
  assert_message("m.obj:100003: error: this concave face of 100002 corners is over the limit");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(any_simple_polygon_is_covered_once),
      FIXTURE_TEST(a_polygon_may_touch_itself_and_repeat_a_corner),
      FIXTURE_TEST(a_face_may_have_thousands_of_corners_but_the_work_is_limited),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
