#include "formats/mesh/obj_lines.h"

#include "formats/common/binary.h"
#include "formats/mesh/obj_tokens.h"

#include <math.h>

enum { MAX_OBJ_MIB = 128, MAX_MATERIALS = 1024 };
enum { UNGROUPED = -1 }; // faces before any "s" are smoothed together, as in DarkPlaces

// Statements that say nothing of a triangle's shape or material.
static const char *const ignored[] = {
    "g",         "o",        "l",        "p",     "maplib", "usemap", "mg",     "lod",
    "bevel",     "c_interp", "d_interp", "ctech", "stech",  "vp",     "cstype", "deg",
    "bmat",      "step",     "curv",     "curv2", "surf",   "parm",   "trim",   "shadow_obj",
    "trace_obj", "hole",     "scrv",     "sp",    "end",    "con"};

typedef struct reader {
  tokenizer text;
  span material;       // the latest that was named
  int material_number; // -1 until a face has it
  int smoothing_group;
  obj_lists lists;
} reader;

// ---- Vectors -----------------------------------------------------------------------------------

void mdi_add_obj_vector(loader *load, obj_vectors *to, vec3 added) {
  to->items = mdi_extend(load, to->items, to->count, sizeof *to->items);
  to->items[to->count++] = added;
}

// Reads from `least` to `most` numbers. What follows them, such as a colour, is ignored.
static void read_vector(tokenizer *t, obj_vectors *into, int least, int most, const char *form) {
  float values[3] = {0};
  for (int i = 0; i < most; i++) {
    span token = mdi_take_obj_word(t);
    if (token.length == 0 && i >= least) break;
    if (token.length == 0) mdi_fail(t->load, t->where, "a coordinate is missing; write %s", form);
    values[i] = (float)mdi_token_as_number(t, token, "coordinate", form);
  }
  mdi_add_obj_vector(t->load, into, (vec3){values[0], values[1], values[2]});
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
  int number =
      mdi_insert_name(r->text.load, &lists->materials_by_name, r->material, lists->material_count);
  if (number < lists->material_count) return number;
  if (lists->material_count == MAX_MATERIALS) {
    mdi_fail(r->text.load, r->text.where, "its materials are over the limit of %d; merge some",
             MAX_MATERIALS);
  }
  lists->materials =
      mdi_extend(r->text.load, lists->materials, lists->material_count, sizeof(obj_material));
  lists->materials[lists->material_count] = (obj_material){.name = r->material};
  return lists->material_count++;
}

static void add_corner(reader *r, obj_face *face, corner added) {
  obj_lists *lists = &r->lists;
  if (++face->corner_count >= 3 && ++lists->triangle_count > MAX_TRIANGLES) {
    mdi_fail(r->text.load, r->text.where,
             "its triangles are over the limit of %d; split or simplify the model", MAX_TRIANGLES);
  }
  lists->corners = mdi_extend(r->text.load, lists->corners, lists->corner_count, sizeof added);
  lists->corners[lists->corner_count++] = added;
}

static bool has_three_words(tokenizer ahead) {
  for (int i = 0; i < 2; i++) mdi_take_obj_word(&ahead);
  return mdi_take_obj_word(&ahead).length > 0;
}

static void read_face(reader *r) {
  obj_lists *lists = &r->lists;
  if (!has_three_words(r->text)) {
    mdi_warn(
        r->text.load, r->text.where,
        "this face has fewer than 3 corners, so it is skipped; add the rest, or remove the line");
    return;
  }
  if (r->material_number < 0) r->material_number = find_or_add_material(r);
  obj_face face = {.first_corner = lists->corner_count,
                   .material = r->material_number,
                   .smoothing_group = r->smoothing_group,
                   .line = r->text.where.line};
  for (span token = mdi_take_obj_word(&r->text); token.length > 0;
       token = mdi_take_obj_word(&r->text))
    add_corner(r, &face, read_corner(r, token));
  lists->faces = mdi_extend(r->text.load, lists->faces, lists->face_count, sizeof face);
  lists->faces[lists->face_count++] = face;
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
  for (const obj_face *face = lists->faces; face < lists->faces + lists->face_count; face++) {
    at.where.line = face->line;
    for (int i = 0; i < face->corner_count; i++) {
      corner c = lists->corners[face->first_corner + i];
      check_index(&at, c.point, &lists->points, "v");
      check_index(&at, c.texcoord, &lists->texcoords, "vt");
      check_index(&at, c.normal, &lists->normals, "vn");
    }
  }
}

// ---- Statements --------------------------------------------------------------------------------

// A number, or "off", which is 0. Exporters also write "on", and 3ds Max a mask of 32 bits.
static int read_smoothing_group(tokenizer *t) {
  span word = mdi_take_obj_word(t);
  double number;
  if (mdi_span_is(word, "off")) return OBJ_FLAT;
  if (mdi_scan_number(word, &number) == 0 || !(fabs(number) <= UINT32_MAX)) return UNGROUPED;
  return (int)(number > INT32_MAX ? number - UINT32_MAX - 1 : fmax(number, INT32_MIN));
}

static void add_library(reader *r) {
  obj_lists *lists = &r->lists;
  lists->libraries = mdi_extend(r->text.load, lists->libraries, lists->library_count, sizeof(span));
  lists->libraries[lists->library_count++] = mdi_take_obj_name(&r->text);
}

static void skip_statement(const tokenizer *t, span keyword) {
  for (int i = 0; i < COUNT_OF(ignored); i++) {
    if (mdi_span_is(keyword, ignored[i])) return;
  }
  mdi_warn(t->load, t->where,
           "\"%.*s\" is not an OBJ statement, so the line is skipped; mend it, or start it with #",
           QUOTED(keyword));
}

static void read_statement(reader *r) {
  span keyword = mdi_take_obj_word(&r->text);
  if (mdi_span_is(keyword, "v")) {
    read_vector(&r->text, &r->lists.points, 3, 3, "v X Y Z");
  } else if (mdi_span_is(keyword, "vt")) {
    read_vector(&r->text, &r->lists.texcoords, 1, 2, "vt U V");
  } else if (mdi_span_is(keyword, "vn")) {
    read_vector(&r->text, &r->lists.normals, 3, 3, "vn X Y Z");
  } else if (mdi_span_is(keyword, "f")) {
    read_face(r);
  } else if (mdi_span_is(keyword, "usemtl")) {
    r->material = mdi_take_obj_name(&r->text);
    r->material_number = -1;
  } else if (mdi_span_is(keyword, "mtllib")) {
    add_library(r);
  } else if (mdi_span_is(keyword, "s")) {
    r->smoothing_group = read_smoothing_group(&r->text);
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
static void turn_to_quake_axes(obj_lists *lists) {
  swap_y_and_z(&lists->points);
  swap_y_and_z(&lists->normals);
  lists->clockwise = true;
}

obj_lists mdi_read_obj_lines(loader *load, const char *path, md25_file file) {
  if (file.size > (size_t)MAX_OBJ_MIB << 20) {
    mdi_fail(load, (place){path, 0},
             "it is over the limit of %d MiB for an OBJ; split or simplify the model", MAX_OBJ_MIB);
  }
  reader r = {.text = {load, {path, 1}, mdi_text_of_any_size(load, path, file).text},
              .material = {"", 0},
              .material_number = -1,
              .smoothing_group = UNGROUPED,
              .lists.materials_by_name.case_sensitive = true};
  bool exported = is_exported(r.text.next);
  do {
    read_statement(&r);
  } while (mdi_next_obj_statement(&r.text));
  if (r.lists.triangle_count == 0) {
    mdi_fail(load, (place){path, 0},
             "it has no faces, and points, lines and curves are not read; export it as polygons");
  }
  check_faces(&r.lists, r.text);
  if (!exported) turn_to_quake_axes(&r.lists);
  return r.lists;
}
