#include "formats/mesh/obj_lines.h"

#include "base/name_table.h"
#include "formats/common/binary.h"
#include "formats/common/tokenizer.h"

#include <math.h>

enum { MAX_MATERIALS = 1024 };

// Statements that say nothing of a triangle's shape or material.
static const char *const ignored[] = {
    "g",      "o",          "s",         "l",        "p",        "mtllib", "maplib", "usemap",
    "mg",     "lod",        "bevel",     "c_interp", "d_interp", "ctech",  "stech",  "vp",
    "cstype", "deg",        "bmat",      "step",     "curv",     "curv2",  "surf",   "parm",
    "trim",   "shadow_obj", "trace_obj", "hole",     "scrv",     "sp",     "end",    "con"};

typedef struct reader {
  tokenizer text;
  span material;       // the latest that was named
  int material_number; // -1 until a face has it
  name_table materials;
  obj_lists lists;
} reader;

// ---- Tokens ------------------------------------------------------------------------------------

// A backslash at the end of a line joins the next to it.
static bool joins_lines(const char *c) {
  return *c == '\\' && *mdi_skip_blanks(c + 1) == '\n';
}

// Empty at the end of a statement. mdi_next_token cannot serve, as it would take the // of "1//2"
// for a comment.
static span take_token(tokenizer *t) {
  const char *start = mdi_skip_blanks(t->next);
  for (; joins_lines(start); t->where.line++) start = mdi_skip_blanks(strchr(start, '\n') + 1);
  if (*start == '#') start += strcspn(start, "\n");
  const char *c = start;
  while (*c && *c != '\n' && !mdi_blank_length(c) && !joins_lines(c)) c++;
  t->next = c;
  return (span){start, (int)(c - start)};
}

// Returns false at the end of the text.
static bool next_statement(tokenizer *t) {
  while (take_token(t).length > 0) continue;
  if (*t->next == '\0') return false;
  t->next++;
  t->where.line++;
  return true;
}

// ---- Vectors -----------------------------------------------------------------------------------

// Reads from `least` to `most` numbers. What follows them, such as a colour, is ignored.
static void read_vector(tokenizer *t, obj_vectors *into, int least, int most, const char *form) {
  float values[3] = {0};
  for (int i = 0; i < most; i++) {
    span token = take_token(t);
    if (token.length == 0 && i >= least) break;
    if (token.length == 0) mdi_fail(t->load, t->where, "a coordinate is missing; write %s", form);
    values[i] = (float)mdi_token_as_number(t, token, "coordinate", form);
  }
  into->items = mdi_extend(t->load, into->items, into->count, sizeof *into->items);
  into->items[into->count++] = (vec3){values[0], values[1], values[2]};
}

// ---- Faces -------------------------------------------------------------------------------------

static _Noreturn void refuse_corner(const tokenizer *t, span token) {
  mdi_fail(t->load, t->where,
           "\"%.*s\" is not a corner; write P, P/T, P//N or P/T/N, with whole numbers that count "
           "from 1",
           QUOTED(token));
}

// Takes one of a corner's numbers and the slash after it, moving `*at` on. A negative one counts
// back from the end of its list so far.
static int take_index(const tokenizer *t, span token, const char **at, const obj_vectors *list) {
  const char *end = token.start + token.length;
  double number;
  *at += mdi_scan_number((span){*at, (int)(end - *at)}, &number);
  if ((*at < end && **at != '/') || number != floor(number) || fabs(number) >= 1e9) {
    refuse_corner(t, token);
  }
  *at += *at < end;
  if (number < -list->count) {
    mdi_fail(t->load, t->where,
             "the corner \"%.*s\" counts back %.0f, but only %d come before it; check its numbers",
             QUOTED(token), -number, list->count);
  }
  if (number == 0) return OBJ_NOT_GIVEN;
  return number > 0 ? (int)number - 1 : list->count + (int)number;
}

static corner read_corner(const reader *r, span token) {
  const char *at = token.start;
  corner c;
  c.point = take_index(&r->text, token, &at, &r->lists.points);
  c.texcoord = take_index(&r->text, token, &at, &r->lists.texcoords);
  c.normal = take_index(&r->text, token, &at, &r->lists.normals);
  if (c.point == OBJ_NOT_GIVEN || at < token.start + token.length) refuse_corner(&r->text, token);
  return c;
}

static int find_or_add_material(reader *r) {
  obj_lists *lists = &r->lists;
  int number = mdi_insert_name(r->text.load, &r->materials, r->material, lists->material_count);
  if (number < lists->material_count) return number;
  if (lists->material_count == MAX_MATERIALS) {
    mdi_fail(r->text.load, r->text.where, "its materials are over the limit of %d; merge some",
             MAX_MATERIALS);
  }
  lists->materials =
      mdi_extend(r->text.load, lists->materials, lists->material_count, sizeof(span));
  lists->materials[lists->material_count] = r->material;
  return lists->material_count++;
}

static void add_triangle(reader *r, const obj_triangle *added) {
  obj_lists *lists = &r->lists;
  if (lists->triangle_count == MAX_TRIANGLES) {
    mdi_fail(r->text.load, r->text.where,
             "its triangles are over the limit of %d; split or simplify the model", MAX_TRIANGLES);
  }
  lists->triangles =
      mdi_extend(r->text.load, lists->triangles, lists->triangle_count, sizeof *added);
  lists->triangles[lists->triangle_count++] = *added;
}

// A polygon becomes a fan about its first corner.
static void read_face(reader *r) {
  if (r->material_number < 0) r->material_number = find_or_add_material(r);
  obj_triangle fan = {.material = r->material_number};
  int count = 0;
  for (span token = take_token(&r->text); token.length > 0; token = take_token(&r->text)) {
    fan.corners[1] = fan.corners[2];
    fan.corners[count == 0 ? 0 : 2] = read_corner(r, token);
    fan.line = r->text.where.line;
    if (++count >= 3) add_triangle(r, &fan);
  }
  if (count >= 3) return;
  mdi_fail(r->text.load, r->text.where,
           "a face needs 3 corners or more, and this has %d; add the rest, or remove the line",
           count);
}

static void check_index(const tokenizer *t, int index, const obj_vectors *list,
                        const char *keyword) {
  if (index < list->count) return;
  mdi_fail(t->load, t->where,
           "this face uses \"%s\" number %d, but the file has %d; check its numbers, or export the "
           "model again",
           keyword, index + 1, list->count);
}

// Left to the end, because a face may come before its vertices.
static void check_faces(const obj_lists *lists, tokenizer at) {
  for (int i = 0; i < 3 * lists->triangle_count; i++) {
    corner c = lists->triangles[i / 3].corners[i % 3];
    at.where.line = lists->triangles[i / 3].line;
    check_index(&at, c.point, &lists->points, "v");
    check_index(&at, c.texcoord, &lists->texcoords, "vt");
    check_index(&at, c.normal, &lists->normals, "vn");
  }
}

// ---- Statements --------------------------------------------------------------------------------

static void skip_statement(const tokenizer *t, span keyword) {
  for (int i = 0; i < COUNT_OF(ignored); i++) {
    if (mdi_span_is(keyword, ignored[i])) return;
  }
  mdi_warn(t->load, t->where,
           "\"%.*s\" is not an OBJ statement, so the line is skipped; mend it, or start it with #",
           QUOTED(keyword));
}

static void read_statement(reader *r) {
  span keyword = take_token(&r->text);
  if (mdi_span_is(keyword, "v")) {
    read_vector(&r->text, &r->lists.points, 3, 3, "v X Y Z");
  } else if (mdi_span_is(keyword, "vt")) {
    read_vector(&r->text, &r->lists.texcoords, 1, 2, "vt U V");
  } else if (mdi_span_is(keyword, "vn")) {
    read_vector(&r->text, &r->lists.normals, 3, 3, "vn X Y Z");
  } else if (mdi_span_is(keyword, "f")) {
    read_face(r);
  } else if (mdi_span_is(keyword, "usemtl")) {
    r->material = take_token(&r->text);
    r->material_number = -1;
  } else if (keyword.length > 0) {
    skip_statement(&r->text, keyword);
  }
}

// ---- Axes ---------------------------------------------------------------------------------------

// "md25 export" writes Quake's axes, and its first line says so.
static bool is_exported(const char *text) {
  span line = mdi_trim((span){text, (int)strcspn(text, "\n")});
  return line.length > 0 && mdi_starts_with(line.start, "# md25, at ") &&
         mdi_span_is((span){line.start + line.length - 6, 6}, "+Z up.");
}

static void swap_y_and_z(obj_vectors *list) {
  for (vec3 *v = list->items; v && v < list->items + list->count; v++)
    *v = (vec3){v->x, v->z, v->y};
}

// Any other file has Y up, and is turned as in DarkPlaces. That is a mirror image, which also makes
// its front faces clockwise.
static void turn_to_quake_axes(obj_lists *lists, bool exported) {
  if (!exported) {
    swap_y_and_z(&lists->points);
    swap_y_and_z(&lists->normals);
    return;
  }
  for (int i = 0; i < lists->triangle_count; i++) {
    corner *corners = lists->triangles[i].corners, first = corners[0];
    corners[0] = corners[2];
    corners[2] = first;
  }
}

obj_lists mdi_read_obj_lines(loader *load, const char *path, md25_file file) {
  reader r = {.text = mdi_tokenize(load, path, file),
              .material = {"", 0},
              .material_number = -1,
              .materials.case_sensitive = true};
  bool exported = is_exported(r.text.next);
  do {
    read_statement(&r);
  } while (next_statement(&r.text));
  if (r.lists.triangle_count == 0) {
    mdi_fail(load, (place){path, 0},
             "it has no faces, and points, lines and curves are not read; export it as polygons");
  }
  check_faces(&r.lists, r.text);
  turn_to_quake_axes(&r.lists, exported);
  return r.lists;
}
