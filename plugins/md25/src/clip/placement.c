#include "clip/placement.h"

#include <math.h>

static double cross2(point2 a, point2 b) {
  return a.x * b.y - a.y * b.x;
}

static double length_of(const float column[3]) {
  return hypot(hypot((double)column[0], column[1]), column[2]);
}

// Keeps a matrix's position, heading, scales and flips, and drops its tilt.
static placement upright(const float m[16], bool rotates) {
  double x_scale = length_of(m), y_scale = length_of(m + 4), z_scale = length_of(m + 8);
  placement p = {{x_scale, 0}, {0, y_scale}, {m[12], m[13]}, m[10] < 0 ? -z_scale : z_scale, m[14]};
  if (!rotates) return p;
  double level = hypot((double)m[0], m[1]);
  point2 ahead = level > 0 ? (point2){m[0] / level, m[1] / level} : (point2){1, 0};
  if (cross2(ahead, (point2){m[4], m[5]}) < 0) y_scale = -y_scale;
  p.x_axis = (point2){ahead.x * x_scale, ahead.y * x_scale};
  p.y_axis = (point2){-ahead.y * y_scale, ahead.x * y_scale};
  return p;
}

static point2 place_direction(placement p, point2 direction) {
  p.origin = (point2){0, 0};
  return place_point(&p, direction);
}

placement mdi_compose_placements(const placement *outer, const placement *inner) {
  return (placement){place_direction(*outer, inner->x_axis), place_direction(*outer, inner->y_axis),
                     place_point(outer, inner->origin), outer->z_scale * inner->z_scale,
                     place_height(outer, inner->z_origin)};
}

bool mdi_place_layer(const shape_layer *layer, const float matrix[16], placement *placed) {
  placement outer = upright(matrix, layer->rotates);
  *placed = mdi_compose_placements(&outer, &layer->within);
  double volume = cross2(placed->x_axis, placed->y_axis) * placed->z_scale;
  return volume != 0 && isfinite(volume + placed->origin.x + placed->origin.y + placed->z_origin);
}

static plane place_plane(const placement *p, plane original) {
  double scale = p->z_scale / cross2(p->x_axis, p->y_axis);
  point2 s = original.slope;
  plane placed = {0,
                  {(s.x * p->y_axis.y - s.y * p->x_axis.y) * scale,
                   (s.y * p->x_axis.x - s.x * p->y_axis.x) * scale}};
  placed.height = place_height(p, original.height) - height_at(&placed, p->origin);
  return placed;
}

piece mdi_place_piece(const placement *p, const piece *original) {
  bool mirrored = cross2(p->x_axis, p->y_axis) < 0, inverted = p->z_scale < 0;
  piece placed = {.corner_count = original->corner_count,
                  .bottom = place_plane(p, inverted ? original->top : original->bottom),
                  .top = place_plane(p, inverted ? original->bottom : original->top)};
  for (int i = 0; i < placed.corner_count; i++)
    placed.corners[mirrored ? placed.corner_count - 1 - i : i] =
        place_point(p, original->corners[i]);
  return placed;
}

bool mdi_layer_overlaps(const shape_layer *layer, const placement *p, point2 low, point2 high) {
  point2 half = {(layer->high.x - layer->low.x) / 2, (layer->high.y - layer->low.y) / 2};
  point2 middle = place_point(p, (point2){layer->low.x + half.x, layer->low.y + half.y});
  point2 reach = {fabs(p->x_axis.x) * half.x + fabs(p->y_axis.x) * half.y,
                  fabs(p->x_axis.y) * half.x + fabs(p->y_axis.y) * half.y};
  return middle.x + reach.x >= low.x && middle.x - reach.x <= high.x &&
         middle.y + reach.y >= low.y && middle.y - reach.y <= high.y;
}
