// Ear clipping: an ear is a convex corner whose triangle holds no other corner, and so can be cut
// off.
#include "formats/mesh/triangulate.h"

#include <math.h>

// A file may take FREE_TESTS, and TESTS_A_CORNER more for each corner that it has.
enum { FREE_TESTS = 1 << 27, TESTS_A_CORNER = 256 };

// A corner in the polygon's plane, where the ring of them runs anticlockwise.
typedef struct ring_corner {
  double x, y;
  struct ring_corner *before, *after;
} ring_corner;

triangulator mdi_begin_triangulating(loader *load, int most_corners) {
  triangulator work = {.tests_left = FREE_TESTS};
  work.ring = mdi_scratch(load, most_corners, sizeof *work.ring);
  work.triangles = mdi_scratch(load, most_corners, 3 * sizeof *work.triangles);
  return work;
}

// ---- The plane ---------------------------------------------------------------------------------

static double along(vec3 v, int axis) {
  return axis % 3 == 0 ? v.x : axis % 3 == 1 ? v.y : v.z;
}

// Twice the polygon's signed area, as seen down an axis.
static double area_down(const vec3 *corners, int count, int axis) {
  double area = 0;
  for (int i = 0; i < count; i++) {
    vec3 from = corners[i], to = corners[(i + 1) % count];
    area += (along(from, axis + 1) - along(to, axis + 1)) *
            (along(from, axis + 2) + along(to, axis + 2));
  }
  return area;
}

// Looks down the axis that shows the most of the polygon.
static void flatten(const vec3 *corners, int count, ring_corner *ring) {
  int axis = 0;
  double areas[3];
  for (int i = 0; i < 3; i++) {
    areas[i] = area_down(corners, count, i);
    if (fabs(areas[i]) > fabs(areas[axis])) axis = i;
  }
  double side = areas[axis] < 0 ? -1 : 1;
  for (int i = 0; i < count; i++) {
    ring[i] = (ring_corner){along(corners[i], axis + 1) * side, along(corners[i], axis + 2),
                            &ring[(i + count - 1) % count], &ring[(i + 1) % count]};
  }
}

// Above 0 if the way from `a` by `b` to `c` turns left, and 0 if they are in line.
static double turn(const ring_corner *a, const ring_corner *b, const ring_corner *c) {
  return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool same_place(const ring_corner *a, const ring_corner *b) {
  return a->x == b->x && a->y == b->y;
}

// ---- Ears --------------------------------------------------------------------------------------

// A corner at the same place as one of the ear's own is the other side of a slit, and no obstacle.
static bool blocks(const ring_corner *other, const ring_corner *ear) {
  const ring_corner *a = ear->before, *c = ear->after;
  return turn(c, a, other) >= 0 && turn(a, ear, other) >= 0 && turn(ear, c, other) >= 0 &&
         !same_place(other, a) && !same_place(other, ear) && !same_place(other, c);
}

// A corner that repeats a neighbour, or where the edge doubles back. Its triangle has no area.
static bool is_spike(const ring_corner *tip) {
  const ring_corner *a = tip->before, *c = tip->after;
  return turn(a, tip, c) == 0 &&
         (a->x - tip->x) * (c->x - tip->x) + (a->y - tip->y) * (c->y - tip->y) >= 0;
}

static bool is_ear(triangulator *work, const ring_corner *ear) {
  work->tests_left--;
  if (is_spike(ear)) return true;
  if (turn(ear->before, ear, ear->after) <= 0) return false;
  for (const ring_corner *other = ear->after->after; other != ear->before; other = other->after) {
    work->tests_left--;
    if (blocks(other, ear)) return false;
  }
  return true;
}

// A spike beside `start` goes first, as it makes its neighbours' angles meaningless. A ring that
// crosses itself may have no ear, and then `start` has to do.
static ring_corner *find_ear(triangulator *work, ring_corner *start) {
  if (is_spike(start->after)) return start->after;
  if (is_spike(start->before)) return start->before;
  ring_corner *at = start;
  while (work->tests_left > 0 && !is_ear(work, at) && (at = at->after) != start) continue;
  return at;
}

// ---- Triangles ---------------------------------------------------------------------------------

// Whether a fan about the first corner covers the polygon: it does if no triangle of it faces back.
static bool is_fan(const ring_corner *ring, int count) {
  for (int i = 1; i + 1 < count; i++) {
    if (turn(ring, &ring[i], &ring[i + 1]) < 0) return false;
  }
  return true;
}

bool mdi_triangulate(triangulator *work, const vec3 *corners, int count) {
  ring_corner *ring = work->ring, *start = &ring[1];
  flatten(corners, count, ring);
  bool fan = is_fan(ring, count);
  work->tests_left += (int64_t)TESTS_A_CORNER * count;
  for (int i = 0; i < count - 2; i++) {
    ring_corner *ear = fan ? &ring[i + 1] : find_ear(work, start);
    work->triangles[3 * i] = (int)(ear->before - ring);
    work->triangles[3 * i + 1] = (int)(ear - ring);
    work->triangles[3 * i + 2] = (int)(ear->after - ring);
    start = ear->after->before = ear->before;
    ear->before->after = ear->after;
  }
  return work->tests_left > 0;
}
