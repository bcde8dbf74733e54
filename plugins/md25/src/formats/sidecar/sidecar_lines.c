#include "formats/sidecar/sidecar_lines.h"

#include "formats/common/tokenizer.h"

#include <string.h>

static const char *const quirk_messages[QUIRK_COUNT] = {
    [QUIRK_MARK] = "DarkPlaces takes a byte order mark as part of the first line; save the file as "
                   "UTF-8 without one",
    [QUIRK_UTF16] = "DarkPlaces cannot read UTF-16 and will ignore this file; save it as UTF-8",
    [QUIRK_BLANK] = "DarkPlaces does not separate fields at a no-break or other unusual space; use "
                    "an ordinary one",
    [QUIRK_COMMENT_SIGN] = "read as a comment, but DarkPlaces will take it for fields or a scene; "
                           "start comments with //",
    [QUIRK_STUCK_COMMENT] =
        "DarkPlaces does not see a comment that touches a field; put a space before it",
    [QUIRK_JOINED_LINES] = "DarkPlaces joins the scenes on both sides of this comment into one; "
                           "start a new line after */",
    [QUIRK_SEPARATOR] = "DarkPlaces does not separate fields at commas or semicolons; use spaces",
    [QUIRK_QUOTES] = "DarkPlaces keeps these quotes as part of the field; use \"straight\" ones",
    [QUIRK_DECIMAL_COMMA] = "DarkPlaces drops what follows a decimal comma; use a point",
    [QUIRK_NOTATION] =
        "DarkPlaces reads exponents and hexadecimal only in the rate; write the number out",
    [QUIRK_LOOP_WORD] = "this scene loops, but DarkPlaces reads any word as 0; write 1",
    [QUIRK_EARLY_NAME] = "read as a name, with the defaults (20 fps, looping) for what is left "
                         "out, but DarkPlaces reads it as 0; write first count fps loop name",
    [QUIRK_SPACED_NAME] =
        "DarkPlaces keeps only the first word of this name; put the name in \"quotes\"",
    [QUIRK_LONG_NAME] = "DarkPlaces cuts this name to 31 bytes; shorten it",
};

void mdi_note_quirk(sidecar_scanner *scanner, place where, quirk kind) {
  if (scanner->quirks_reported & (1U << kind)) return;
  scanner->quirks_reported |= 1U << kind;
  mdi_warn(scanner->load, where, "%s", quirk_messages[kind]);
}

static void note(sidecar_scanner *s, quirk kind) {
  mdi_note_quirk(s, s->where, kind);
}

bool mdi_starts_as_number(span field) {
  double value;
  return mdi_scan_number(field, &value) > 0;
}

static span rest_of_line(const char *from) {
  return (span){from, (int)strcspn(from, "\n")};
}

static bool number_is_next(const char *text) {
  text = mdi_skip_blanks(text);
  return is_digit(text[*text == '-' || *text == '+']);
}

// ---- Comments ----------------------------------------------------------------------------------

// Whether a comment is an annotation, and not prose that mentions one: it stands alone, or a number
// follows it.
static bool is_annotation(span comment) {
  comment = mdi_trim(comment);
  static const char *const numbered[] = {"@aim", "@cue", "@offset", "@speed", "@tail"};
  for (int i = 0; i < COUNT_OF(numbered); i++) {
    if (comment.length == 0 || !mdi_starts_with(comment.start, numbered[i])) continue;
    return number_is_next(comment.start + strlen(numbered[i]));
  }
  return mdi_span_is(comment, "@whole") || mdi_span_is(comment, "@reverse");
}

static void add_comment(const sidecar_scanner *s, sidecar_line *line, span comment) {
  if (line->comment_count == MAX_COMMENTS) {
    mdi_fail(s->load, s->where, "over the limit of %d comments on a line; join them", MAX_COMMENTS);
  }
  if (line->field_count > 0) {
    line->comments[line->comment_count++] = comment;
  } else if (is_annotation(comment)) {
    mdi_warn(s->load, s->where,
             "this annotation is ignored; put it at the end of its scene's line");
  }
}

static void take_line_comment(sidecar_scanner *s, sidecar_line *line, const char *text) {
  add_comment(s, line, rest_of_line(text));
  s->next = text + rest_of_line(text).length;
}

// "0 10 10 1; 10 5 15 0" could be a comment, or two scenes.
static void refuse_second_scene(const sidecar_scanner *s) {
  const char *first = mdi_skip_blanks(s->next + 1);
  if (!number_is_next(first) || !number_is_next(first + strspn(first, "+-0123456789"))) return;
  mdi_fail(s->load, s->where,
           "numbers follow the \";\"; give each scene its own line, or start a comment with //");
}

// Takes a comment that starts with '#', ';' or an annotation's '@'.
static void take_foreign_comment(sidecar_scanner *s, sidecar_line *line) {
  if (*s->next == ';' && line->field_count > 0) refuse_second_scene(s);
  if (line->field_count < 5) note(s, QUIRK_COMMENT_SIGN); // DarkPlaces drops what follows a name
  take_line_comment(s, line, s->next + (*s->next != '@'));
}

// Returns true if the comment ends the line.
static bool take_block_comment(sidecar_scanner *s, sidecar_line *line) {
  const char *text = s->next + 2;
  const char *end = strstr(s->next + 1, "*/"); // so "/*/" is a whole comment, as in DarkPlaces
  if (!end) mdi_fail(s->load, s->where, "this /* comment never ends; close it with */");
  int opened = s->where.line, length = 0;
  for (const char *c = text; c < end; c++) {
    s->where.line += *c == '\n';
    length += s->where.line == opened;
  }
  add_comment(s, line, (span){text, length});
  s->next = end + 2;
  if (s->where.line == opened || line->field_count < 4 || !number_is_next(s->next)) return false;
  mdi_note_quirk(s, line->where, QUIRK_JOINED_LINES);
  return true;
}

// ---- Fields ------------------------------------------------------------------------------------

static const struct {
  const char *open, *close;
} quotes[] = {
    {"\"", "\""}, {"'", "'"}, {"\xE2\x80\x9C", "\xE2\x80\x9D"}, {"\xE2\x80\x98", "\xE2\x80\x99"}};

static bool take_quoted(sidecar_scanner *s, span *field) {
  for (int i = 0; i < COUNT_OF(quotes); i++) {
    if (!mdi_starts_with(s->next, quotes[i].open)) continue;
    const char *text = s->next + strlen(quotes[i].open), *end = text;
    while (*end && *end != '\n' && !mdi_starts_with(end, quotes[i].close)) end++;
    if (!*end || *end == '\n') {
      mdi_fail(s->load, s->where, "this quote is never closed; add a %s", quotes[i].close);
    }
    if (i > 0) note(s, QUIRK_QUOTES);
    *field = (span){text, (int)(end - text)};
    s->next = end + strlen(quotes[i].close);
    return true;
  }
  return false;
}

static bool ends_word(const char *c) {
  return !*c || *c == '\n' || mdi_blank_length(c) > 0;
}

static bool ends_field(const sidecar_line *line, const char *c, bool numeric) {
  if (ends_word(c) || opens_comment(c) || *c == ';') return true;
  if (*c == '#') return numeric;
  if (*c != ',') return false;
  // Inside a later field, a comma is a decimal one or part of a name, unless commas are all there
  // is.
  return line->field_count == 0 || (line->separator == ',' && line->packed) || ends_word(c + 1);
}

static void take_field(sidecar_scanner *s, sidecar_line *line) {
  span field = {s->next, 0};
  if (!take_quoted(s, &field)) {
    bool numeric = number_is_next(s->next);
    do s->next++;
    while (!ends_field(line, s->next, numeric));
    field.length = (int)(s->next - field.start);
    if (opens_comment(s->next)) note(s, QUIRK_STUCK_COMMENT);
  }
  if (line->field_count == 0) line->where = s->where;
  if (line->field_count < MAX_FIELDS) line->fields[line->field_count++] = field;
  line->first_trailing = line->comment_count;
}

// Takes the comma or semicolon after a field, if there is one.
static void take_separator(sidecar_scanner *s, sidecar_line *line) {
  const char *c = mdi_skip_blanks(s->next);
  if (line->field_count == 1 && (*c == ',' || *c == ';')) {
    line->separator = *c;
    line->packed = !ends_word(c + 1);
  }
  if (*c != ',' && (*c != ';' || line->separator != ';')) {
    line->pose_list |= line->separator == ',' && line->packed && number_is_next(c) &&
                       mdi_starts_as_number(line->fields[line->field_count - 1]);
    return;
  }
  line->needs_separators |= c != s->next || !ends_word(c + 1);
  char separator = *c;
  int empty_fields = 0;
  for (s->next = c + 1; *mdi_skip_blanks(s->next) == separator; empty_fields++) {
    s->next = mdi_skip_blanks(s->next) + 1;
  }
  c = mdi_skip_blanks(s->next);
  if (empty_fields == 0 || ends_word(c) || opens_comment(c)) return;
  mdi_fail(s->load, s->where, "a field is empty; write first count fps loop name, between spaces");
}

// Takes the next piece of a line. Returns false when the line has ended.
static bool take_piece(sidecar_scanner *s, sidecar_line *line) {
  const char *c = s->next;
  if (*c == '\0' || *c == '\n') return false;
  if (mdi_blank_length(c) > 0) {
    if (*c != ' ' && *c != '\t') note(s, QUIRK_BLANK);
    s->next += mdi_blank_length(c);
  } else if (c[0] == '/' && c[1] == '*') {
    return !take_block_comment(s, line);
  } else if (c[0] == '/' && c[1] == '/') {
    take_line_comment(s, line, c + strspn(c, "/"));
  } else if (*c == '#' || *c == ';' || (*c == '@' && line->field_count > 0)) {
    take_foreign_comment(s, line);
  } else {
    take_field(s, line);
    take_separator(s, line);
  }
  return true;
}

bool mdi_next_line(sidecar_scanner *scanner, sidecar_line *line) {
  while (*scanner->next) {
    *line = (sidecar_line){0};
    while (take_piece(scanner, line)) continue;
    if (*scanner->next == '\n') {
      scanner->next++;
      scanner->where.line++;
    }
    if (line->field_count > 0) return true;
  }
  return false;
}

sidecar_scanner mdi_scan_sidecar(loader *load, const char *path, md25_file file) {
  decoded_text decoded = mdi_text_of(load, path, file);
  sidecar_scanner scanner = {load, {path, 1}, decoded.text, 0};
  if (decoded.saved_as == ENCODING_MARKED_UTF8) note(&scanner, QUIRK_MARK);
  if (decoded.saved_as == ENCODING_UTF16) note(&scanner, QUIRK_UTF16);
  return scanner;
}
