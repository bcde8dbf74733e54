#include "formats/sidecar/framegroups.h"

#include "formats/sidecar/annotations.h"
#include "formats/sidecar/sidecar_lines.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_FPS = 20, DARKPLACES_NAME_BYTES = 31 };

#define FIELD_ORDER "write first count fps loop name"

typedef struct reader {
  loader *load;
  sidecar_scanner scanner;
  sidecar_line line;
  int next_field;
} reader;

static void note(reader *r, quirk kind) {
  mdi_note_quirk(&r->scanner, r->line.where, kind);
}

static bool is_number_at(const reader *r, int field) {
  return field < r->line.field_count && mdi_starts_as_number(r->line.fields[field]);
}

// ---- Numbers -----------------------------------------------------------------------------------

// Letters after a number are a unit, as in "24fps", and DarkPlaces drops them too. Anything else
// there, as in "0-9", changes what the line means.
static void check_suffix(reader *r, span field, int digits, const char *what) {
  span suffix = {field.start + digits, field.length - digits};
  if (suffix.length == 0 || mdi_span_is(suffix, "fps")) return;
  for (int i = 0; i < suffix.length; i++) {
    if (is_letter(suffix.start[i])) continue;
    mdi_fail(r->load, r->line.where, "the %s, \"%.*s\", is not one number; " FIELD_ORDER, what,
             QUOTED(field));
  }
  mdi_warn(r->load, r->line.where, "the %s, \"%.*s\", is read as %.*s; remove the letters", what,
           QUOTED(field), digits, field.start);
}

// Takes the next field, and gives the text of the number in it.
static double take_number(reader *r, const char *what, double limit, span *digits) {
  span field = r->line.fields[r->next_field++];
  double value;
  *digits = (span){field.start, mdi_scan_number(field, &value)};
  if (digits->length == 0) {
    mdi_fail(r->load, r->line.where, "the %s, \"%.*s\", is not a number; " FIELD_ORDER, what,
             QUOTED(field));
  }
  if (fabs(value) > limit) {
    mdi_fail(r->load, r->line.where, "the %s, %.*s, is too large; check it for a slip", what,
             QUOTED(field));
  }
  check_suffix(r, field, digits->length, what);
  return value;
}

static bool has_any(span text, const char *characters) {
  for (int i = 0; i < text.length; i++) {
    if (strchr(characters, text.start[i])) return true;
  }
  return false;
}

static int take_integer(reader *r, const char *what) {
  span digits;
  double value = take_number(r, what, INT32_MAX, &digits);
  if (has_any(digits, ",")) {
    mdi_fail(r->load, r->line.where, "the %s, \"%.*s\", is not one whole number; " FIELD_ORDER,
             what, QUOTED(digits));
  }
  if (has_any(digits, "eExX")) note(r, QUIRK_NOTATION);
  if (value != trunc(value)) {
    mdi_warn(r->load, r->line.where, "the %s, %.*s, is cut to %d; write a whole number", what,
             QUOTED(digits), (int)value);
  }
  return (int)value;
}

static float take_rate(reader *r) {
  span digits;
  double fps = take_number(r, "rate", FLT_MAX, &digits);
  if (has_any(digits, ",")) note(r, QUIRK_DECIMAL_COMMA);
  if (fps >= 1) return (float)fps;
  mdi_warn(r->load, r->line.where,
           "the rate %.*s is raised to 1, as in DarkPlaces; to slow, hold or reverse a scene, give "
           "it a rate in the rules",
           QUOTED(digits));
  return 1;
}

// ---- Words -------------------------------------------------------------------------------------

// Takes nothing if the next field is no loop flag.
static void take_loop_flag(reader *r, bool *loop) {
  static const char *const words[][2] = {
      {"false", "true"}, {"no", "yes"}, {"off", "on"}, {"once", "loop"}, {"noloop", "looping"}};
  if (is_number_at(r, r->next_field)) {
    *loop = take_integer(r, "loop flag") != 0;
    return;
  }
  for (int i = 0; i < 2 * COUNT_OF(words); i++) {
    if (!mdi_span_is(r->line.fields[r->next_field], words[i / 2][i % 2])) continue;
    *loop = i % 2 == 1;
    if (*loop) note(r, QUIRK_LOOP_WORD);
    r->next_field++;
    return;
  }
}

// Numbers after a name are FTEQW's action and its weight. More than those two is another scene.
static void check_leftovers(reader *r, int name_field) {
  int numbers = 0;
  while (is_number_at(r, r->next_field + numbers)) numbers++;
  if (numbers > 0 && name_field < 4) {
    mdi_fail(r->load, r->line.where, "\"%.*s\" stands where a number should; " FIELD_ORDER,
             QUOTED(r->line.fields[name_field]));
  }
  bool numeric_name = is_number_at(r, name_field);
  if (numeric_name && r->line.packed && r->line.separator == ',') {
    mdi_fail(r->load, r->line.where,
             "too many numbers: a comma may be a decimal one, or make an FTEQW pose list, which is "
             "not supported; " FIELD_ORDER ", between spaces");
  }
  if (numbers + 2 * numeric_name < 3) return;
  mdi_warn(r->load, r->line.where,
           "the numbers after the fifth field are dropped, as in DarkPlaces; if they are another "
           "scene, give it its own line");
}

static const char *take_name(reader *r) {
  int first = r->next_field++;
  span name = r->line.fields[first];
  bool quoted = name.start[-1] == '"' || name.start[-1] == '\'';
  while (!quoted && r->next_field < r->line.field_count && !is_number_at(r, r->next_field)) {
    span word = r->line.fields[r->next_field];
    if (mdi_skip_blanks(name.start + name.length) != word.start) break;
    name.length = (int)(word.start + word.length - name.start);
    r->next_field++;
  }
  check_leftovers(r, first);
  if (first < 4) note(r, QUIRK_EARLY_NAME);
  if (r->next_field > first + 1) note(r, QUIRK_SPACED_NAME);
  if (name.length > DARKPLACES_NAME_BYTES) note(r, QUIRK_LONG_NAME);
  return name.length > 0 ? mdi_keep_name(r->load, name) : NULL;
}

// ---- Lines -------------------------------------------------------------------------------------

static void check_rows(const reader *r, const md25_scene *s, int pose_count) {
  if (lowest_pose(s) >= 0 && highest_pose(s) < pose_count) return;
  mdi_fail(r->load, r->line.where,
           "@aim %d needs poses %lld to %lld, which the model does not have; the first field is "
           "the first pose of the middle, level row",
           s->rows, (long long)lowest_pose(s), (long long)highest_pose(s));
}

static scene read_scene(reader *r, int pose_count) {
  scene out = {.info = {.fps = DEFAULT_FPS, .loop = true, .rows = 1, .line = r->line.where.line}};
  md25_scene *s = &out.info;
  r->next_field = 0;
  s->first = take_integer(r, "first pose");
  s->count = take_integer(r, "count");
  if (is_number_at(r, 2)) s->fps = take_rate(r);
  if (r->next_field == 3 && r->line.field_count > 3) take_loop_flag(r, &s->loop);
  if (r->next_field < r->line.field_count) s->name = take_name(r);
  // Cues count within the scene as it is written, so they are read before it is clamped.
  if (s->count < 1) mdi_clamp_scene(r->load, r->line.where, s, pose_count, true);
  mdi_read_annotations(r->load, &r->line, &out);
  mdi_clamp_scene(r->load, r->line.where, s, pose_count, true);
  check_rows(r, s, pose_count);
  if (r->line.needs_separators) note(r, QUIRK_SEPARATOR);
  return out;
}

static void refuse_other_dialects(const reader *r) {
  if (r->line.fields[0].start[0] == '{') {
    mdi_fail(r->load, r->line.where,
             "FTEQW's JSON form is not supported; " FIELD_ORDER ", one scene a line");
  }
  if (r->line.pose_list && is_number_at(r, 0)) {
    mdi_fail(r->load, r->line.where,
             "FTEQW's pose lists are not supported; " FIELD_ORDER ", between spaces");
  }
}

// Whether the line is a scene. A title is skipped with a warning, but a mistyped scene is an error,
// since skipping it would renumber the rest.
static bool is_scene(reader *r, int scenes_so_far) {
  const sidecar_line *line = &r->line;
  if (line->field_count == 1) {
    mdi_warn(r->load, line->where,
             "\"%.*s\" alone is no scene, and is skipped, as in DarkPlaces; " FIELD_ORDER
             ", or put // before it",
             QUOTED(line->fields[0]));
    return false;
  }
  if (is_number_at(r, 0)) return true;
  for (int i = 1; i < line->field_count; i++) {
    if (!is_number_at(r, i) || (!is_number_at(r, i + 1) && scenes_so_far == 0)) continue;
    mdi_fail(r->load, line->where,
             "a scene starts with its first pose, not \"%.*s\"; " FIELD_ORDER
             ", or put // before a remark",
             QUOTED(line->fields[0]));
  }
  mdi_warn(r->load, line->where,
           "skipped as a title, but DarkPlaces will count it as a scene and renumber the rest; put "
           "// before it");
  return false;
}

static void warn_of_repeated_names(loader *load, const scene_list *scenes) {
  for (int i = 0; i < scenes->count; i++) {
    const md25_scene *s = &scenes->items[i].info;
    const md25_scene *first = &scenes->items[mdi_find_scene(scenes, s->name)].info;
    if (first == s) continue;
    mdi_warn(
        load, (place){scenes->sidecar, s->line},
        "line %d has the name \"%s\" too, and wins, so rules can play this scene only as number "
        "%d; rename one",
        first->line, s->name, i);
  }
}

scene_list mdi_read_framegroups(loader *load, const char *path, md25_file file, int pose_count) {
  reader r = {.load = load, .scanner = mdi_scan_sidecar(load, path, file)};
  scene *scenes = NULL;
  int count = 0;
  while (mdi_next_line(&r.scanner, &r.line)) {
    refuse_other_dialects(&r);
    if (!is_scene(&r, count)) continue;
    if (count == MAX_SCENES) {
      mdi_fail(load, r.line.where, "over the limit of %d scenes; remove some", MAX_SCENES);
    }
    scenes = mdi_extend(load, scenes, count, sizeof *scenes);
    scenes[count++] = read_scene(&r, pose_count);
  }
  if (count == 0) {
    mdi_warn(load, (place){path, 0},
             "it has no scenes, so the model keeps its own, as in DarkPlaces; add lines like "
             "\"0 10 20 1 idle\"");
  }
  scene_list kept = mdi_keep_scenes(load, scenes, count, path);
  if (load->thorough) warn_of_repeated_names(load, &kept);
  return kept;
}
