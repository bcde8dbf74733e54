#include "load/description/shape_plans.h"

#include <math.h>

enum { MAX_PRISMS = 256, LAST_PICNUM = 32767 };

// Cutting a prism into convex pieces takes time by the square of its corners.
enum { MAX_CORNER_TOTAL = 1 << 17 };

// ---- Prisms ------------------------------------------------------------------------------------

typedef struct prism_draft {
  edge edges[MAX_OUTLINE_EDGES];
  prism read;
  bool has_outline, has_bottom, has_top;
} prism_draft;

static void read_loop(const reader *r, const char *key, prism_draft *to) {
  const char *example = "three or more corners, like { { 0, 0 }, { 8, 0 }, { 0, 8 } }";
  int count = mdi_as_list(r, key, MAX_OUTLINE_EDGES, example);
  if (count < 3) mdi_refuse(r, key, example);
  if (to->read.edge_count + count > MAX_OUTLINE_EDGES)
    mdi_refuse(r, key, "within the limit of 512 corners in a prism, with its holes");
  edge *loop = to->edges + to->read.edge_count;
  for (int i = 0; i < count; i++, lua_pop(r->lua, 1)) {
    double corner[2];
    reader item = mdi_push_item(r, i);
    mdi_as_numbers(&item, key, example, 2, corner);
    loop[i].from = loop[(i + count - 1) % count].to = (point2){corner[0], corner[1]};
  }
  to->read.edge_count += count;
}

static void read_holes(const reader *r, const char *key, prism_draft *to) {
  int count = mdi_as_list(r, key, MAX_OUTLINE_EDGES, "a list of outlines");
  for (int i = 0; i < count; i++, lua_pop(r->lua, 1)) {
    reader item = mdi_push_item(r, i);
    read_loop(&item, key, to);
  }
}

static plane as_plane(const reader *r, const char *key) {
  if (lua_type(r->lua, -1) == LUA_TNUMBER) return (plane){mdi_as_number(r, key), {0, 0}};
  double terms[3];
  mdi_as_numbers(r, key, "a height, or { height at 0, rise along x, rise along y }", 3, terms);
  return (plane){terms[0], {terms[1], terms[2]}};
}

static void read_prism_entry(const reader *r, const char *key, void *into) {
  enum { OUTLINE, HOLES, BOTTOM, TOP };
  static const char *const keys[] = {"outline", "holes", "bottom", "top"};
  prism_draft *draft = into;
  int which = mdi_known_key(r, key, keys, COUNT_OF(keys));
  if (which == OUTLINE) read_loop(r, key, draft);
  if (which == HOLES) read_holes(r, key, draft);
  if (which == BOTTOM) draft->read.bottom = as_plane(r, key);
  if (which == TOP) draft->read.top = as_plane(r, key);
  draft->has_outline |= which == OUTLINE;
  draft->has_bottom |= which == BOTTOM;
  draft->has_top |= which == TOP;
}

static void read_prisms(const reader *r, const char *key, shape_plan *plan) {
  const char *example = "a list like { { outline = { ... }, bottom = 0, top = 8 } }";
  plan->prism_count = mdi_as_list(r, key, MAX_PRISMS, example);
  plan->prisms = mdi_keep_array(r->lua, &r->load->scratch, plan->prism_count, sizeof(prism));
  plan->prism_places = mdi_keep_array(r->lua, &r->load->scratch, plan->prism_count, sizeof(place));
  for (int i = 0; i < plan->prism_count; i++, lua_pop(r->lua, 1)) {
    prism_draft draft = {.has_outline = false};
    reader item = mdi_push_item(r, i);
    mdi_as_record(&item, key, example, read_prism_entry, &draft);
    if (!draft.has_outline || !draft.has_bottom || !draft.has_top) {
      mdi_refuse(
          &item, key,
          lua_pushfstring(r->lua, "given an outline, a bottom and a top; number %d is not", i + 1));
    }
    r->out->corner_total += draft.read.edge_count;
    if (r->out->corner_total > MAX_CORNER_TOTAL)
      mdi_refuse(&item, key, "within the limit of 131072 corners in all of a character's shapes");
    edge *edges = mdi_keep_array(r->lua, &r->load->scratch, draft.read.edge_count, sizeof *edges);
    for (int k = 0; k < draft.read.edge_count; k++) edges[k] = draft.edges[k];
    plan->prism_places[i] = mdi_place_of_value(&item);
    plan->prisms[i] = draft.read;
    plan->prisms[i].edges = edges;
  }
}

// ---- Shapes ------------------------------------------------------------------------------------

static void read_scale(const reader *r, const char *key, double scale[3]) {
  const char *example = "a number other than 0, or one for each of { x, y, z }";
  if (lua_type(r->lua, -1) == LUA_TNUMBER) {
    scale[0] = scale[1] = scale[2] = mdi_as_number(r, key);
  } else {
    mdi_as_numbers(r, key, example, 3, scale);
  }
  if (fmin(fmin(fabs(scale[0]), fabs(scale[1])), fabs(scale[2])) < 1e-6)
    mdi_refuse(r, key, example);
}

static int as_picnum(const reader *r, const char *key) {
  double number = mdi_as_number(r, key);
  if (number < 1 || number > LAST_PICNUM || number != floor(number))
    mdi_refuse(r, key, "a whole number from 1 to 32767");
  return (int)number;
}

static void read_shape_entry(const reader *r, const char *key, void *into) {
  enum { PICNUM, MAP, FLOOR_ALIGNED, PRISMS, ROTATES, SCALE, OFFSET };
  static const char *const keys[] = {"picnum",  "map",   "floor_aligned", "prisms",
                                     "rotates", "scale", "offset"};
  shape_plan *plan = into;
  int which = mdi_known_key(r, key, keys, COUNT_OF(keys));
  if (which == PICNUM) plan->picnum = as_picnum(r, key);
  if (which == MAP) plan->map = mdi_as_file(r, key);
  if (which == PICNUM) plan->picnum_where = mdi_place_of_value(r);
  if (which == MAP) plan->map_where = mdi_place_of_value(r);
  if (which == FLOOR_ALIGNED) plan->floor_aligned = mdi_as_flag(r, key);
  if (which == PRISMS) read_prisms(r, key, plan);
  if (which == ROTATES) plan->fixed = !mdi_as_flag(r, key);
  if (which == SCALE) read_scale(r, key, plan->scale);
  if (which == OFFSET) mdi_as_numbers(r, key, "{ x, y, z }", 3, plan->offset);
}

static void read_shape(const reader *r, const char *owner, void *unused) {
  (void)unused;
  const char *example = "a table like { picnum = 1037, scale = 1 / 16 } or { prisms = { ... } }";
  if (r->out->shape_count == MD25_MAX_PARTS) mdi_refuse(r, "shapes", "within the limit of 64");
  shape_plan *plan = &r->out->shapes[r->out->shape_count++];
  *plan = (shape_plan){.scale = {1, 1, 1}, .where = mdi_place_of_value(r)};
  lua_pushstring(r->lua, owner);
  plan->owner = mdi_as_file(r, owner);
  lua_pop(r->lua, 1);
  reader entries = *r;
  entries.at.part = strchr(owner, '.') ? NULL : owner; // or else it is a model's file
  mdi_as_record(&entries, owner, example, read_shape_entry, plan);
  bool from_map = plan->picnum > 0 || plan->map || plan->floor_aligned;
  if (plan->prism_count > 0 ? from_map : plan->picnum == 0) mdi_refuse(r, owner, example);
}

void mdi_read_shape_plans(const reader *r) {
  r->out->shapes = mdi_keep_array(r->lua, &r->load->scratch, MD25_MAX_PARTS, sizeof(shape_plan));
  mdi_as_record(r, "shapes", "a table like { body = { picnum = 1037 } }", read_shape, NULL);
}
