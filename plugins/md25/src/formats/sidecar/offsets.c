#include "formats/sidecar/offsets.h"

#include <math.h>
#include <string.h>

typedef struct reader {
  loader *load;
  place where;
  vec3 *sets;
  int set_count;
  float numbers[3]; // of the set being read
  int number_count;
  int set_line; // where that set began
} reader;

static bool ends_line(const char *c) {
  return *c == '\0' || *c == '\n' || *c == '#' || (c[0] == '/' && c[1] == '/');
}

static void add_number(reader *r, double value) {
  if (r->number_count == 0) r->set_line = r->where.line;
  r->numbers[r->number_count++] = (float)value;
  if (r->number_count < 3) return;
  r->sets = mdi_extend(r->load, r->sets, r->set_count, sizeof *r->sets);
  r->sets[r->set_count++] = (vec3){r->numbers[0], r->numbers[1], r->numbers[2]};
  r->number_count = 0;
}

// Returns what follows the number. A comma between digits is a decimal one, unless there are
// points.
static const char *read_number(reader *r, const char *start, bool has_points) {
  const char *end = start;
  while (!ends_line(end) && !mdi_blank_length(end) && *end != ';' &&
         (*end != ',' || (!has_points && is_digit(end[1])))) {
    end++;
  }
  span word = {start, (int)(end - start)};
  bool typeset_minus =
      mdi_starts_with(start, "\xE2\x88\x92") || mdi_starts_with(start, "\xE2\x80\x93");
  span digits = typeset_minus ? (span){start + 3, word.length - 3} : word;
  double value;
  if (digits.length == 0 || mdi_scan_number(digits, &value) != digits.length || fabs(value) > 1e6) {
    mdi_fail(r->load, r->where, "\"%.*s\" is not an offset; write one number a line, like +8.52",
             QUOTED(word));
  }
  add_number(r, typeset_minus ? -value : value);
  return end;
}

static void end_set(const reader *r) {
  if (r->number_count == 0) return;
  mdi_fail(r->load, (place){r->where.file, r->set_line},
           "this set has %d of its 3 numbers; give X, Y and Z, then an empty line",
           r->number_count);
}

static void read_line(reader *r, const char *line) {
  const char *c = mdi_skip_blanks(line);
  if (*c == ';') return; // a comment
  bool has_points = line[strcspn(line, ".\n/#")] == '.';
  while (!ends_line(c)) {
    c = mdi_skip_blanks(*c == ',' || *c == ';' ? c + 1 : read_number(r, c, has_points));
  }
}

offset_sets mdi_read_offsets(loader *load, const char *path, md25_file file) {
  reader r = {.load = load, .where = {path, 0}};
  for (const char *line = mdi_text_of(load, path, file).text; *line; line += *line == '\n') {
    r.where.line++;
    if (*mdi_skip_blanks(line) == '\n') end_set(&r);
    read_line(&r, line);
    line += strcspn(line, "\n");
  }
  end_set(&r);
  if (r.set_count == 0) {
    mdi_fail(load, (place){path, 0}, "it has no offsets; give X, Y and Z for each stance");
  }
  return (offset_sets){r.sets, r.set_count};
}
