// What a shape has above and below a point, and its edges.
#include "clip/placement.h"

#include <math.h>

static const double negligible = 1e-6; // a gap that only rounding can have made

// The upright line through a point.
typedef struct vertical_line {
  const shape *of;
  const float *matrix;
  point2 at;
} vertical_line;

typedef struct range {
  double bottom, top;
} range;

static bool covers(const piece *p, point2 at) {
  for (int i = 0; i < p->corner_count; i++) {
    point2 a = p->corners[i], b = p->corners[(i + 1) % p->corner_count];
    double inward = (b.x - a.x) * (at.y - a.y) - (b.y - a.y) * (at.x - a.x);
    if (inward < -negligible * (fabs(b.x - a.x) + fabs(b.y - a.y))) return false;
  }
  return true;
}

typedef struct probe {
  range around;          // the solid that is known to hold the point, or the point itself
  double floor, ceiling; // of what lies clear of that
  bool inside, grew;
} probe;

static void add_range(probe *s, range solid) {
  if (solid.top < s->around.bottom - negligible) {
    s->floor = fmax(s->floor, solid.top);
  } else if (solid.bottom > s->around.top + negligible) {
    s->ceiling = fmin(s->ceiling, solid.bottom);
  } else {
    s->inside = true;
    s->grew = s->grew || solid.bottom < s->around.bottom || solid.top > s->around.top;
    s->around = (range){fmin(solid.bottom, s->around.bottom), fmax(solid.top, s->around.top)};
  }
}

static void probe_layer(probe *s, const shape_layer *layer, const vertical_line *line) {
  placement p;
  point2 at = line->at;
  if (!mdi_place_layer(layer, line->matrix, &p) ||
      !mdi_layer_overlaps(layer, &p, (point2){at.x - negligible, at.y - negligible},
                          (point2){at.x + negligible, at.y + negligible}))
    return;
  for (int i = 0; i < layer->piece_count; i++) {
    piece placed = mdi_place_piece(&p, &layer->pieces[i]);
    if (!covers(&placed, at)) continue;
    range solid = {height_at(&placed.bottom, at), height_at(&placed.top, at)};
    if (solid.top > solid.bottom + negligible) add_range(s, solid);
  }
}

bool md25_shape_probe(const md25_shape *info, const float matrix[16], const float point[3],
                      float *floor, float *ceiling) {
  vertical_line line = {shape_of(info), matrix, {point[0], point[1]}};
  probe s = {{point[2], point[2]}, -INFINITY, INFINITY, .grew = info && !isnan(point[2])};
  // Solids that touch count as one, so repeat until the range around the point stops growing.
  while (s.grew) {
    s.grew = false;
    for (int i = 0; i < line.of->layer_count; i++) probe_layer(&s, &line.of->layers[i], &line);
  }
  if (floor) *floor = (float)(s.inside ? s.around.top : s.floor);
  if (ceiling) *ceiling = (float)(s.inside ? s.around.bottom : s.ceiling);
  return s.inside;
}

// ---- Edges -------------------------------------------------------------------------------------

enum { LINES_A_SIDE = 3 };

// A side's bottom edge, its top edge, and the upright at its first end. The next side draws the
// other.
static void draw_side(const placement *p, const side *s, md25_line lines[LINES_A_SIDE]) {
  for (int end = 0; end < 2; end++) {
    point2 at = place_point(p, s->ends[end]), first = place_point(p, s->ends[0]);
    const double points[LINES_A_SIDE][3] = {
        {at.x, at.y, place_height(p, s->bottoms[end])},
        {at.x, at.y, place_height(p, s->tops[end])},
        {first.x, first.y, place_height(p, end ? s->tops[0] : s->bottoms[0])}};
    for (int i = 0; i < LINES_A_SIDE * 3; i++)
      lines[i / 3].ends[end][i % 3] = (float)points[i / 3][i % 3];
  }
}

int md25_shape_edges(const md25_shape *info, const float matrix[16], md25_line *lines,
                     int capacity) {
  int count = 0;
  for (int i = 0; info && i < shape_of(info)->layer_count; i++) {
    const shape_layer *layer = &shape_of(info)->layers[i];
    placement p;
    if (!mdi_place_layer(layer, matrix, &p)) continue;
    for (int k = 0; k < layer->side_count; k++, count += LINES_A_SIDE) {
      if (lines && count + LINES_A_SIDE <= capacity) draw_side(&p, &layer->sides[k], lines + count);
    }
  }
  return count;
}
