#include "play/scenario.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/input_file.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 255, MOST_CHANGES = 4000000 };

typedef struct reader {
  scenario *scenario;
  const char *cursor; // within one line
  int line;
} reader;

typedef struct word {
  char text[LONGEST_WORD + 1];
} word;

#define FAIL_AT(in, ...) FAIL((in)->scenario->file, (in)->line, __VA_ARGS__)

// What word processors and web pages put in place of ASCII. Returns 0 for anything else.
static char plain_form(uint32_t code) {
  bool wide_space = (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000;
  if (wide_space || code == 0xA0 || code == 0xFEFF) return ' ';
  if (code == '\t' || code == '\f' || code == '\v' || code == 0x1A) return ' ';
  if (code == 0x2212 || code == 0x2013) return '-';
  if (code == 0x201C || code == 0x201D) return '"';
  if (code == 0x2018 || code == 0x2019) return '\'';
  return '\0';
}

// Replaces typographic spaces, minus signs and quotes with their ASCII forms, in place.
static void simplify(char *text) {
  const char *from = text;
  while (*from) {
    while (*from >= ' ' && *from <= '~') *text++ = *from++;
    if (!*from) break;
    const char *start = from;
    char plain = plain_form(text_next(&from));
    if (plain) {
      *text++ = plain;
    } else {
      while (start < from) *text++ = *start++;
    }
  }
  *text = '\0';
}

static bool at_line_end(const char *at) {
  return *at == '\0' || *at == '#' || (at[0] == '/' && at[1] == '/');
}

// A comma between digits is kept, so that "0,5" is refused whole and not read as two things.
static bool ends_word(const char *start, const char *at) {
  if (*at == ',') return at == start || !SDL_isdigit(at[-1]) || !SDL_isdigit(at[1]);
  return at_line_end(at) || *at == ' ' || *at == ';' || *at == '=' ||
         (at[0] == '.' && at[1] == '.');
}

// Runs of spaces are so short that this loop is faster than strspn.
static const char *skip_spaces(const char *at) {
  while (*at == ' ') at++;
  return at;
}

static bool has_more(reader *in) {
  while (*in->cursor == ' ' || *in->cursor == ',' || *in->cursor == ';') in->cursor++;
  return !at_line_end(in->cursor);
}

static bool accept(reader *in, const char *symbol) {
  const char *at = skip_spaces(in->cursor);
  while (*symbol) {
    if (*at++ != *symbol++) return false;
  }
  in->cursor = skip_spaces(at);
  return true;
}

static bool read_word(reader *in, const char *wanted, word *result) {
  const char *start = in->cursor, *end = start;
  if (*start == '"' || *start == '\'') {
    end = strchr(start + 1, *start);
    if (!end) return FAIL_AT(in, "a quote is never closed");
    start++;
    in->cursor = end + 1;
  } else {
    while (!ends_word(start, end)) end++;
    if (end == start) return FAIL_AT(in, "%s is missing", wanted);
    in->cursor = end;
  }
  size_t length = (size_t)(end - start);
  if (length > LONGEST_WORD) {
    return FAIL_AT(in, "%s is longer than the limit of %d bytes", wanted, LONGEST_WORD);
  }
  memcpy(result->text, start, length);
  result->text[length] = '\0';
  return true;
}

static bool to_number(const reader *in, const word *written, const char *wanted, double *value) {
  if (number_parse(written->text, value)) return true;
  const char *advice = strchr(written->text, ',') ? "; write decimals with a point" : "";
  return FAIL_AT(in, "%s must be a number, not \"%s\"%s", wanted, written->text, advice);
}

static bool read_number(reader *in, const char *wanted, double *value) {
  word written;
  // In "1...2" the third dot would pass for the point of ".2".
  if (in->cursor[0] == '.' && strncmp(in->cursor - 1, "..", 2) == 0) {
    return FAIL_AT(in, "a range has two dots, as in 1..2 or 0..0.5");
  }
  return read_word(in, wanted, &written) && to_number(in, &written, wanted, value);
}

static bool read_times(reader *in, scenario_change *change) {
  word first;
  if (!read_word(in, "the time", &first)) return false;
  if (!to_number(in, &first, "the time that starts a line", &change->start)) return false;
  change->end = change->start;
  if (accept(in, "..") && !read_number(in, "the end time", &change->end)) return false;
  if (change->start < 0) return FAIL_AT(in, "times start at 0, so %s is too early", first.text);
  if (change->end >= change->start) return true;
  return FAIL_AT(in, "this range ends before it starts; write %g..%g", change->end, change->start);
}

static bool read_ramp(reader *in, const word *first, scenario_change *change) {
  change->ramp = true;
  if (!to_number(in, first, "the start of a ramp", &change->from)) return false;
  if (!read_number(in, "the end of a ramp", &change->to)) return false;
  if (change->end > change->start) return true;
  return FAIL_AT(in, "a ramp needs a range of time, such as %g..%g", change->start,
                 change->start + 1);
}

static bool add_change(reader *in, scenario_change change, const char *name, const char *value) {
  scenario *self = in->scenario;
  if (self->count == MOST_CHANGES) {
    return FAIL_AT(in, "the scenario has more than the limit of %d changes", MOST_CHANGES);
  }
  change.order = self->count++;
  if (!self->changes) return true;
  change.name = text_copy(name);
  change.value = value ? text_copy(value) : NULL;
  self->changes[change.order] = change;
  return true;
}

static bool starts_as_name(const char *text) {
  return SDL_isalpha((unsigned char)text[0]) || text[0] == '_';
}

// `change` arrives holding the line's times.
static bool read_item(reader *in, scenario_change change) {
  word name, value;
  if (!read_word(in, "an input's name", &name)) return false;
  if (!starts_as_name(name.text)) {
    return FAIL_AT(in,
                   "\"%s\" is not an input's name; write name=value, or a bare name for an event",
                   name.text);
  }
  if (!accept(in, "=")) return add_change(in, change, name.text, NULL);
  if (!read_word(in, "the value after \"=\"", &value)) return false;
  if (accept(in, "=")) return FAIL_AT(in, "\"%s\" has no value after its \"=\"", name.text);
  if (!accept(in, "..")) return add_change(in, change, name.text, value.text);
  return read_ramp(in, &value, &change) && add_change(in, change, name.text, NULL);
}

static bool read_line(reader *in) {
  if (!has_more(in)) return true;
  scenario_change change = {.line = in->line};
  if (!read_times(in, &change)) return false;
  in->scenario->end = SDL_max(in->scenario->end, change.end);
  while (has_more(in)) {
    if (!read_item(in, change)) return false;
  }
  return true;
}

static int compare_changes(const void *first, const void *second) {
  const scenario_change *a = first, *b = second;
  if (a->start != b->start) return a->start < b->start ? -1 : 1;
  return a->order - b->order;
}

// If `self->changes` is NULL, it only checks and counts the changes. It leaves the text as it was.
static bool read_lines(scenario *self, char *text) {
  reader in = {.scenario = self};
  for (char *line = text;;) {
    char *end = strchr(line, '\n');
    if (end) *end = '\0';
    in.cursor = line;
    in.line++;
    if (!read_line(&in)) return false;
    if (!end) return true;
    *end = '\n';
    line = end + 1;
  }
}

// The text is read twice, so that a scenario with too many changes is refused before they take any
// memory.
bool scenario_parse(scenario *self, const char *file, const char *bytes, size_t size) {
  *self = (scenario){.file = text_copy(file)};
  char *text = input_file_text(bytes, size);
  if (!text) return FAIL(file, 0, "this is not a text file, so it is not a scenario");
  simplify(text);
  scenario counted = *self;
  bool parsed = read_lines(&counted, text);
  if (parsed) {
    self->changes = allocate((size_t)counted.count, sizeof *self->changes);
    read_lines(self, text);
    qsort(self->changes, (size_t)self->count, sizeof *self->changes, compare_changes);
  }
  free(text);
  return parsed;
}

// There are no escapes, so a word with both kinds of quote can only be written bare.
static bool can_spell(const char *text) {
  char *read = text_copy(text);
  text_sanitize(read);
  simplify(read);
  bool survives = strcmp(read, text) == 0 && strlen(text) <= LONGEST_WORD;
  free(read);
  if (!survives || !strchr(text, '"') || !strchr(text, '\'')) return survives;
  const char *end = text;
  while (!ends_word(text, end)) end++;
  return *end == '\0' && !strchr("\"'", text[0]);
}

bool scenario_can_say(const char *name, const char *value) {
  return starts_as_name(name) && can_spell(name) && (!value || can_spell(value));
}

void scenario_free(scenario *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->changes[i].name);
    free(self->changes[i].value);
  }
  free(self->changes);
  free(self->file);
  *self = (scenario){0};
}
