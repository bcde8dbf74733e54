// Moves an upright cylinder, or a point, until it meets a shape.
//
// Pieces and cylinders are convex, so while the two are apart some plane lies between them, and
// the cylinder can safely move as far as that plane. It does so again and again, each time with the
// plane that lets it go furthest, until it is touching or a plane shows that it never will be. No
// step can pass through anything, however thin.
#include "clip/placement.h"

#include <math.h>

enum { MAX_STEPS = 64 };

static const double cylinder_gap = 1.0 / 128; // a cylinder stops this short, like DIST_EPSILON
static const double negligible = 1e-6;
static const double resting_overlap = 1e-3; // a host's floats may leave a cylinder this far in

typedef struct point3 {
  double x, y, z;
} point3;

typedef struct mover {
  point3 from, travel; // of the middle of its base
  double radius, height;
  double gap, overlap; // what it keeps from a surface, and how far in it may start
  bool is_thin;        // it has no radius, or no height
} mover;

// One step towards one piece.
typedef struct approach {
  const mover *body;
  const piece *solid;
  double fraction; // of the travel, so far
  point3 at;
  bool apart, passes; // some plane lies between; and one stays between to the end
  double best_fraction;
  point3 normal; // of the plane that lets it go furthest
} approach;

static double dot3(point3 a, point3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// How far the cylinder is beyond the piece, in a direction of unit length.
static double clearance(const approach *a, point3 n) {
  double furthest = -INFINITY;
  for (int i = 0; i < a->solid->corner_count; i++) {
    point2 corner = a->solid->corners[i];
    double z = height_at(n.z > 0 ? &a->solid->top : &a->solid->bottom, corner);
    furthest = fmax(furthest, dot3(n, (point3){corner.x, corner.y, z}));
  }
  return dot3(n, a->at) + fmin(n.z, 0) * a->body->height -
         a->body->radius * sqrt(n.x * n.x + n.y * n.y) - furthest;
}

static void try_plane(approach *a, point3 n) {
  double length = sqrt(dot3(n, n));
  if (a->passes || !(length > 0)) return;
  n = (point3){n.x / length, n.y / length, n.z / length};
  double clear = clearance(a, n), closing = -dot3(n, a->body->travel);
  if (clear < -a->body->overlap) return;
  bool stays_clear = clear - closing * (1 - a->fraction) > a->body->gap / 2 + negligible;
  bool grazes = !stays_clear && closing <= negligible;
  if (grazes && a->body->is_thin) return; // it would slip through the joint between two pieces
  a->apart = true;
  a->passes = stays_clear || grazes;
  if (a->passes) return;
  double fraction = a->fraction + (clear - a->body->gap) / closing;
  if (fraction <= a->best_fraction) return;
  a->best_fraction = fraction;
  a->normal = n;
}

// The plane through a sloping edge that faces one of the cylinder's rims.
static void try_edge(approach *a, point2 from, point2 to, const plane *along, double rim_z) {
  double from_z = height_at(along, from);
  point3 run = {to.x - from.x, to.y - from.y, height_at(along, to) - from_z};
  if (fabs(run.z) < negligible) return;
  double fraction = (rim_z - from_z) / run.z;
  point2 out = {a->at.x - from.x - run.x * fraction, a->at.y - from.y - run.y * fraction};
  try_plane(a, (point3){out.x, out.y, -(out.x * run.x + out.y * run.y) / run.z});
}

// Tries every plane that could separate the cylinder from the piece.
static void try_planes(approach *a) {
  const piece *p = a->solid;
  try_plane(a, (point3){-p->top.slope.x, -p->top.slope.y, 1});
  try_plane(a, (point3){p->bottom.slope.x, p->bottom.slope.y, -1});
  for (int i = 0; i < p->corner_count; i++) {
    point2 from = p->corners[i], to = p->corners[(i + 1) % p->corner_count];
    try_plane(a, (point3){to.y - from.y, from.x - to.x, 0});
  }
  if (a->body->gap == 0) return; // a point meets only faces
  try_plane(a, (point3){0, 0, 1});
  try_plane(a, (point3){0, 0, -1});
  for (int i = 0; i < p->corner_count; i++) {
    point2 from = p->corners[i], to = p->corners[(i + 1) % p->corner_count];
    try_plane(a, (point3){a->at.x - from.x, a->at.y - from.y, 0});
    try_edge(a, from, to, &p->top, a->at.z);
    try_edge(a, from, to, &p->bottom, a->at.z + a->body->height);
  }
}

static point3 point_at(const mover *m, double fraction) {
  return (point3){m->from.x + m->travel.x * fraction, m->from.y + m->travel.y * fraction,
                  m->from.z + m->travel.z * fraction};
}

typedef struct contact {
  double fraction; // above 1 if there is none
  point3 normal;
  bool inside;
} contact;

static contact trace_piece(const mover *m, const piece *solid) {
  contact found = {0};
  double length = sqrt(dot3(m->travel, m->travel));
  for (int step = 0; step < MAX_STEPS; step++) {
    approach a = {m, solid, found.fraction, point_at(m, found.fraction),
                  .best_fraction = -INFINITY};
    try_planes(&a);
    if (a.passes) return (contact){.fraction = 2};
    if (!a.apart) return (contact){found.fraction, found.normal, step == 0};
    bool arrived = (a.best_fraction - found.fraction) * length < negligible;
    if (!arrived || step == 0) found.normal = a.normal;
    if (arrived) break;
    found.fraction = fmin(a.best_fraction, 1);
  }
  return found;
}

static contact trace_layer(const mover *m, const shape_layer *layer, const float matrix[16],
                           contact first) {
  placement p;
  point3 end = point_at(m, 1);
  double margin = m->radius + m->gap + negligible;
  point2 low = {fmin(m->from.x, end.x) - margin, fmin(m->from.y, end.y) - margin};
  point2 high = {fmax(m->from.x, end.x) + margin, fmax(m->from.y, end.y) + margin};
  if (!mdi_place_layer(layer, matrix, &p) || !mdi_layer_overlaps(layer, &p, low, high))
    return first;
  for (int i = 0; i < layer->piece_count && !first.inside; i++) {
    piece placed = mdi_place_piece(&p, &layer->pieces[i]);
    contact found = trace_piece(m, &placed);
    if (found.inside || found.fraction < first.fraction) first = found;
  }
  return first;
}

bool md25_shape_sweep(const md25_shape *info, const float matrix[16], const float from[3],
                      const float to[3], float radius, float height, md25_hit *hit) {
  bool is_ray = radius == 0 && height == 0;
  mover m = {{from[0], from[1], from[2]},
             {(double)to[0] - from[0], (double)to[1] - from[1], (double)to[2] - from[2]},
             radius,
             height,
             is_ray ? 0 : cylinder_gap,
             fmax(negligible, fmin(resting_overlap, fminf(radius, height) / 4)),
             fminf(radius, height) < 4 * negligible};
  double length = sqrt(dot3(m.travel, m.travel));
  if (!info || !isfinite(length + radius + height) || radius < 0 || height < 0) return false;
  contact first = {.fraction = 2};
  for (int i = 0; i < shape_of(info)->layer_count; i++)
    first = trace_layer(&m, &shape_of(info)->layers[i], matrix, first);
  if (first.fraction > 1) return false;
  point3 at = point_at(&m, first.fraction), n = first.normal;
  *hit = (md25_hit){.distance = (float)(first.fraction * length),
                    .position = {(float)at.x, (float)at.y, (float)at.z},
                    .normal = {(float)n.x, (float)n.y, (float)n.z},
                    .part = -1,
                    .triangle = -1,
                    .inside = first.inside};
  return true;
}
