#include "trace/expectation.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/path.h"
#include "trace/tracer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAME_OPTIONS "was it saved with the same scenario and options?"

// ---- Comparing fields --------------------------------------------------------------------------

// Another machine may round the last digit the other way.
static bool is_near(double difference, int decimals) {
  return fabs(difference) < 1.5 * pow(10, -decimals);
}

// With a decimal point or a comma.
static bool read_number(const char *text, size_t length, double *value) {
  char *copy = text_slice(text, length), *comma = strchr(copy, ',');
  if (comma) *comma = '.';
  bool parsed = number_parse(copy, value);
  free(copy);
  return parsed;
}

// NaN unless both are numbers.
static double difference_of(const char *a, const char *b) {
  double first = 0, second = 0;
  bool parsed = read_number(a, strlen(a), &first) && read_number(b, strlen(b), &second);
  return parsed ? first - second : NAN;
}

typedef struct pair {
  double pose, weight;
} pair;

// Reads a "pose:weight", whose pose is infinite past the last and NaN if it is malformed.
static pair next_pair(const char **text) {
  const char *word = *text + strspn(*text, " ");
  size_t length = strcspn(word, " "), colon = strcspn(word, ": ");
  *text = word + length;
  pair read = {INFINITY, 0};
  if (length == 0) return read;
  bool parsed = colon < length && read_number(word, colon, &read.pose) &&
                read_number(word + colon + 1, length - colon - 1, &read.weight);
  return parsed ? read : (pair){NAN, 0};
}

// A pose that only one side lists has a weight of 0 on the other.
static bool same_blend(const char *a, const char *b) {
  pair first = next_pair(&a), second = next_pair(&b);
  while (!isinf(first.pose) || !isinf(second.pose)) {
    if (isnan(first.pose) || isnan(second.pose)) return false;
    bool in_first = first.pose <= second.pose, in_second = second.pose <= first.pose;
    if (!is_near(in_first * first.weight - in_second * second.weight, TRACE_FINE)) return false;
    if (in_first) first = next_pair(&a);
    if (in_second) second = next_pair(&b);
  }
  return true;
}

static bool same_field(const char *column, const char *a, const char *b) {
  static const struct {
    const char *column;
    int decimals;
    double period;
  } numeric[] = {{"time", TRACE_FINE, INFINITY},  {"lerpfrac", TRACE_FINE, INFINITY},
                 {"frame", TRACE_FINE, INFINITY}, {"frame2", TRACE_FINE, INFINITY},
                 {"x", TRACE_COARSE, INFINITY},   {"y", TRACE_COARSE, INFINITY},
                 {"z", TRACE_COARSE, INFINITY},   {"yaw", TRACE_COARSE, 360}};
  if (strcmp(a, b) == 0) return true;
  for (int i = 0; i < COUNT_OF(numeric); i++) {
    if (SDL_strcasecmp(column, numeric[i].column) != 0) continue;
    return is_near(remainder(difference_of(a, b), numeric[i].period), numeric[i].decimals);
  }
  return SDL_strcasecmp(column, "poses") == 0 && same_blend(a, b);
}

// ---- Comparing rows ----------------------------------------------------------------------------

// time_in and part_in take rows in the saved table's order of columns.
static const char *time_in(const expectation *self, const row *of) {
  return of->fields[row_find(&self->saved.header, "time")];
}

static const char *part_in(const expectation *self, const row *of) {
  return of->fields[row_find(&self->saved.header, "part")];
}

static void match_columns(expectation *self, const row *header) {
  for (int i = 0; i < self->saved.header.count; i++) {
    const char *name = self->saved.header.fields[i];
    self->sources[i] = row_find(header, name);
    if (self->sources[i] >= 0 || !*name) continue;
    report(MD25_WARNING, self->file, self->saved.line,
           "the trace has no column \"%s\", so that one is not compared", name);
  }
}

static bool check_time(const expectation *self, const row *wanted) {
  double time = 0;
  const char *written = time_in(self, wanted);
  if (read_number(written, strlen(written), &time)) return true;
  return FAIL(self->file, self->saved.line,
              "a row's time must be a number, not \"%s\"; put # before a remark", written);
}

// Names the earlier of the two first, since that is the row that the other side lacks.
static bool report_other_row(const expectation *self, const row *actual, const row *wanted) {
  const char *time = time_in(self, actual), *part = part_in(self, actual);
  const char *wanted_time = time_in(self, wanted), *wanted_part = part_in(self, wanted);
  if (difference_of(time, wanted_time) < 0) {
    return FAIL(self->file, self->saved.line,
                "at %s, %s: a row that was not expected; the next should be at %s, %s", time, part,
                wanted_time, wanted_part);
  }
  return FAIL(self->file, self->saved.line,
              "at %s, %s: this row is missing; the trace's next is at %s, %s", wanted_time,
              wanted_part, time, part);
}

static bool compare_rows(const expectation *self, const row *actual, const row *wanted) {
  const char *time = time_in(self, actual), *part = part_in(self, actual);
  if (!same_field("time", time, time_in(self, wanted)) ||
      strcmp(part, part_in(self, wanted)) != 0) {
    return report_other_row(self, actual, wanted);
  }
  for (int i = 0; i < actual->count; i++) {
    const char *column = self->saved.header.fields[i];
    if (self->sources[i] < 0 || same_field(column, actual->fields[i], wanted->fields[i])) continue;
    return FAIL(self->file, self->saved.line, "at %s, %s: %s is \"%s\", where \"%s\" was expected",
                time, part, column, actual->fields[i], wanted->fields[i]);
  }
  return true;
}

bool expectation_open(expectation *self, search_path *search, const char *file) {
  *self = (expectation){.file = file};
  char *path = path_on_disk(file);
  search_path_add_typed(search, path);
  input_file contents = input_file_genuine(search_path_read_or_pipe(search, path));
  free(path);
  if (!contents.bytes) return FAIL(file, 0, "cannot read it: %s", contents.problem);
  bool opened = saved_table_open(&self->saved, file, contents.bytes, contents.size);
  free(contents.bytes);
  return opened;
}

void expectation_close(expectation *self) {
  saved_table_close(&self->saved);
}

void expectation_allow_without(expectation *self, const char *part) {
  if (!strstr(self->saved.next, part)) self->left_out = part;
}

bool expectation_compare(const row *next, void *user) {
  expectation *self = user;
  if (!self->has_header) {
    match_columns(self, next);
    self->has_header = true;
    return true;
  }
  const char *part = next->fields[self->sources[row_find(&self->saved.header, "part")]];
  if (self->left_out && strcmp(part, self->left_out) == 0) return true;
  row actual = {0}, wanted = {0};
  for (int i = 0; i < self->saved.header.count; i++) {
    row_add(&actual, self->sources[i] < 0 ? "" : next->fields[self->sources[i]]);
  }
  bool same = saved_table_read(&self->saved, &actual, &wanted)
                  ? check_time(self, &wanted) && compare_rows(self, &actual, &wanted)
                  : FAIL(self->file, self->saved.line,
                         "at %s, %s: the trace goes on past this file's end; " SAME_OPTIONS,
                         time_in(self, &actual), part_in(self, &actual));
  self->matched += same;
  row_clear(&actual);
  row_clear(&wanted);
  return same;
}

bool expectation_finish(expectation *self) {
  row wanted = {0};
  if (!saved_table_read(&self->saved, &(row){0}, &wanted)) return true;
  if (check_time(self, &wanted)) {
    report(MD25_ERROR, self->file, self->saved.line,
           "at %s, %s: the trace ends before this row; " SAME_OPTIONS, time_in(self, &wanted),
           part_in(self, &wanted));
  }
  row_clear(&wanted);
  return false;
}
