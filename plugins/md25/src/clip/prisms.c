// Lines of constant X through the corners cut an outline into bands. Within a band its edges run
// side by side, and the space between the first and second, the third and fourth, and so on, is
// inside. A trapezium goes on from band to band for as long as the same two edges bound it.
#include "clip/prisms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double negligible = 1e-7; // a length that only rounding can have made

// ---- Pieces ------------------------------------------------------------------------------------

static double thickness_at(const prism *p, point2 at) {
  double thickness = height_at(&p->top, at) - height_at(&p->bottom, at);
  return fabs(thickness) < negligible ? 0 : thickness;
}

// Shortens an edge to where the prism is solid. Returns false if nothing is left.
static bool trim_edge(const prism *p, edge *e) {
  double from = thickness_at(p, e->from), to = thickness_at(p, e->to);
  if (from >= 0 && to >= 0) return true;
  if (from < 0 && to < 0) return false;
  double fraction = from / (from - to);
  point2 cut = {e->from.x + (e->to.x - e->from.x) * fraction,
                e->from.y + (e->to.y - e->from.y) * fraction};
  *(from < 0 ? &e->from : &e->to) = cut;
  return true;
}

static bool is_near(point2 a, point2 b) {
  return fabs(a.x - b.x) + fabs(a.y - b.y) < negligible;
}

static void add_corner(piece *to, point2 at) {
  int count = to->corner_count;
  if (count > 0 && (is_near(at, to->corners[count - 1]) || is_near(at, to->corners[0]))) return;
  if (count < MAX_CORNERS) to->corners[to->corner_count++] = at;
}

static void add_piece(layer_builder *to, const prism *p, const point2 corners[4]) {
  piece added = {.bottom = p->bottom, .top = p->top};
  bool solid = false;
  for (int i = 0; i < 4; i++) {
    edge e = {corners[i], corners[(i + 1) % 4]};
    solid = solid || thickness_at(p, e.from) > 0;
    if (!trim_edge(p, &e)) continue;
    add_corner(&added, e.from);
    add_corner(&added, e.to);
  }
  if (!solid || added.corner_count < 3) return;
  to->pieces = mdi_extend(to->load, to->pieces, to->piece_count, sizeof added);
  to->pieces[to->piece_count++] = added;
}

static void add_side(layer_builder *to, const prism *p, edge e) {
  if (!trim_edge(p, &e)) return;
  to->sides = mdi_extend(to->load, to->sides, to->side_count, sizeof(side));
  to->sides[to->side_count++] = (side){{e.from, e.to},
                                       {height_at(&p->bottom, e.from), height_at(&p->bottom, e.to)},
                                       {height_at(&p->top, e.from), height_at(&p->top, e.to)}};
}

// ---- Bands -------------------------------------------------------------------------------------

// An edge, where it crosses a band.
typedef struct crossing {
  double left_y, right_y;
  int edge;
} crossing;

// For each edge, the trapezium that lies above it and is not yet finished.
typedef struct trapezium {
  int upper_edge;
  double left_x, right_x; // equal if there is none
} trapezium;

static point2 point_on(const edge *e, double x) {
  double fraction = (x - e->from.x) / (e->to.x - e->from.x);
  return (point2){x, e->from.y * (1 - fraction) + e->to.y * fraction};
}

static int by_value(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

static int by_height(const void *first, const void *second) {
  const crossing *a = first, *b = second;
  int order = by_value(&(double){a->left_y + a->right_y}, &(double){b->left_y + b->right_y});
  return order != 0 ? order : a->edge - b->edge;
}

// Returns how many edges cross the band, from the lowest, or -1 if two cross each other.
static int cross_band(const prism *p, double left, double right, crossing *found) {
  int count = 0;
  for (int i = 0; i < p->edge_count; i++) {
    const edge *e = &p->edges[i];
    if (fmin(e->from.x, e->to.x) > left || fmax(e->from.x, e->to.x) < right) continue;
    found[count++] = (crossing){point_on(e, left).y, point_on(e, right).y, i};
  }
  qsort(found, (size_t)count, sizeof *found, by_height);
  for (int i = 1; i < count; i++) {
    if (found[i].left_y < found[i - 1].left_y - negligible ||
        found[i].right_y < found[i - 1].right_y - negligible)
      return -1;
  }
  return count;
}

static void finish_trapezium(layer_builder *to, const prism *p, int lower_edge, trapezium t) {
  if (t.left_x == t.right_x) return;
  const edge *lower = &p->edges[lower_edge], *upper = &p->edges[t.upper_edge];
  add_piece(to, p,
            (point2[]){point_on(lower, t.left_x), point_on(lower, t.right_x),
                       point_on(upper, t.right_x), point_on(upper, t.left_x)});
}

static bool add_pieces(layer_builder *to, const prism *p) {
  double cuts[MAX_OUTLINE_EDGES];
  trapezium open[MAX_OUTLINE_EDGES];
  for (int i = 0; i < p->edge_count; i++) {
    cuts[i] = p->edges[i].from.x;
    open[i] = (trapezium){.upper_edge = -1};
  }
  qsort(cuts, (size_t)p->edge_count, sizeof *cuts, by_value);
  for (int band = 1; band < p->edge_count; band++) {
    double left = cuts[band - 1], right = cuts[band];
    crossing edges[MAX_OUTLINE_EDGES];
    int count = left < right ? cross_band(p, left, right, edges) : 0;
    if (count < 0) return false;
    for (int i = 0; i + 1 < count; i += 2) {
      trapezium *t = &open[edges[i].edge];
      if (t->upper_edge != edges[i + 1].edge || t->right_x != left) {
        finish_trapezium(to, p, edges[i].edge, *t);
        *t = (trapezium){edges[i + 1].edge, left, left};
      }
      t->right_x = right;
    }
  }
  for (int i = 0; i < p->edge_count; i++) finish_trapezium(to, p, i, open[i]);
  return true;
}

// ---- Layers ------------------------------------------------------------------------------------

bool mdi_add_prism(layer_builder *to, const prism *added) {
  int before = to->piece_count;
  if (!add_pieces(to, added)) return false;
  for (int i = 0; i < added->edge_count && to->piece_count > before; i++)
    add_side(to, added, added->edges[i]);
  return true;
}

static void *keep_copy(loader *load, const void *items, int count, size_t item_size) {
  void *copy = mdi_keep(load, count, item_size);
  return count > 0 ? memcpy(copy, items, (size_t)count * item_size) : copy;
}

shape_layer mdi_finish_layer(const layer_builder *built) {
  shape_layer layer = {
      .pieces = keep_copy(built->load, built->pieces, built->piece_count, sizeof(piece)),
      .sides = keep_copy(built->load, built->sides, built->side_count, sizeof(side)),
      .piece_count = built->piece_count,
      .side_count = built->side_count,
      .rotates = true,
      .within = {.x_axis = {1, 0}, .y_axis = {0, 1}, .z_scale = 1}};
  for (int i = 0; i < layer.piece_count; i++) {
    for (int k = 0; k < layer.pieces[i].corner_count; k++) {
      point2 at = layer.pieces[i].corners[k];
      if (i == 0 && k == 0) layer.low = layer.high = at;
      layer.low = (point2){fmin(layer.low.x, at.x), fmin(layer.low.y, at.y)};
      layer.high = (point2){fmax(layer.high.x, at.x), fmax(layer.high.y, at.y)};
    }
  }
  return layer;
}
