#include "clip/triangle.h"

#include <math.h>

// Floats would let a long ray slip between two triangles.
typedef struct point {
  double x, y, z;
} point;

static point point_of(const double v[3]) {
  return (point){v[0], v[1], v[2]};
}

static point plus(point a, point b, double scale) {
  return (point){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static point times(point a, double scale) {
  return (point){a.x * scale, a.y * scale, a.z * scale};
}

static double dot(point a, point b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point cross(point a, point b) {
  return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static bool is_nearer(const ray *r, double fraction) {
  return fraction >= 0 && fraction < r->fraction;
}

// `away` points from the surface, and has any length. Returns true.
static bool take_hit(ray *r, double fraction, point away) {
  bool from_the_start = r->radius > 0 && fraction == 0;
  point normal = from_the_start ? (point){0, 0, 0} : times(away, 1 / sqrt(dot(away, away)));
  r->fraction = fraction;
  r->normal[0] = normal.x;
  r->normal[1] = normal.y;
  r->normal[2] = normal.z;
  return true;
}

// The ray is inside if it passes all three edges on one side. Neighbours work out a shared edge
// alike, so no ray slips between them.
static bool ray_hits(ray *r, const point corners[3]) {
  double sides[3];
  point normal = {0, 0, 0};
  for (int i = 0; i < 3; i++) {
    point across = cross(corners[i], corners[(i + 1) % 3]);
    sides[i] = dot(across, point_of(r->travel));
    normal = plus(normal, across, 1);
  }
  bool left = sides[0] >= 0 && sides[1] >= 0 && sides[2] >= 0;
  bool right = sides[0] <= 0 && sides[1] <= 0 && sides[2] <= 0;
  if (left == right) return false;
  double fraction = dot(normal, corners[0]) / (sides[0] + sides[1] + sides[2]);
  return is_nearer(r, fraction) && take_hit(r, fraction, times(normal, left ? -1 : 1));
}

// ---- A ball ------------------------------------------------------------------------------------

// When a point that leaves the origin first comes within the radius of `target`; -1 if never.
static double fraction_to_reach(point travel, point target, double radius) {
  double gap = dot(target, target) - radius * radius, closing = dot(travel, target);
  if (gap <= 0) return 0;
  point miss = cross(travel, target);
  double discriminant = dot(travel, travel) * radius * radius - dot(miss, miss);
  return closing > 0 && discriminant >= 0 ? gap / (closing + sqrt(discriminant)) : -1;
}

static bool ball_hits_corner(ray *r, point corner) {
  point travel = point_of(r->travel);
  double fraction = fraction_to_reach(travel, corner, r->radius);
  return is_nearer(r, fraction) && take_hit(r, fraction, plus(times(travel, fraction), corner, -1));
}

// Seen along the edge, it is a point.
static bool ball_hits_edge(ray *r, point start, point end) {
  point travel = point_of(r->travel), edge = plus(end, start, -1);
  double length = dot(edge, edge); // squared
  if (length == 0) return false;
  double travel_along = dot(travel, edge) / length, start_along = dot(start, edge) / length;
  point across = plus(travel, edge, -travel_along), target = plus(start, edge, -start_along);
  double fraction = fraction_to_reach(across, target, r->radius);
  double along = travel_along * fraction - start_along;
  return is_nearer(r, fraction) && along >= 0 && along <= 1 &&
         take_hit(r, fraction, plus(times(across, fraction), target, -1));
}

static bool ball_hits_face(ray *r, const point corners[3]) {
  point normal = cross(plus(corners[1], corners[0], -1), plus(corners[2], corners[0], -1));
  if (dot(normal, normal) == 0) return false;
  point away = times(normal, (dot(normal, corners[0]) > 0 ? -1 : 1) / sqrt(dot(normal, normal)));
  double gap = -dot(away, corners[0]) - r->radius, closing = -dot(away, point_of(r->travel));
  if (gap > 0 && closing <= 0) return false;
  double fraction = gap > 0 ? gap / closing : 0;
  if (!is_nearer(r, fraction)) return false;
  point middle = times(point_of(r->travel), fraction);
  for (int i = 0; i < 3; i++) {
    point edge = plus(corners[(i + 1) % 3], corners[i], -1);
    if (dot(cross(edge, plus(middle, corners[i], -1)), normal) < 0) return false;
  }
  return take_hit(r, fraction, away);
}

bool mdi_hits_triangle(ray *r, double corners[3][3]) {
  const point at[] = {point_of(corners[0]), point_of(corners[1]), point_of(corners[2])};
  if (r->radius == 0) return ray_hits(r, at);
  bool hit = ball_hits_face(r, at);
  for (int i = 0; i < 3; i++) {
    hit |= ball_hits_edge(r, at[i], at[(i + 1) % 3]);
    hit |= ball_hits_corner(r, at[i]);
  }
  return hit;
}
