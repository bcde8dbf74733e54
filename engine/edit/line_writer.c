#include "edit/line_writer.h"

#include "base/memory.h"
#include "base/text.h"
#include "mod/sidecar_writer.h"

#include <stdlib.h>
#include <string.h>

// Adds `more` to the end of `*text`, and frees it.
static void append(char **text, char *more) {
  char *joined = text_format("%s%s", *text, more);
  free(*text);
  free(more);
  *text = joined;
}

// ---- Fields and annotations as text ------------------------------------------------------------

// The fewest decimals that read back as the same rate.
static char *rate_text(float fps) {
  for (int decimals = 0;; decimals++) {
    char *text = text_format("%.*f", decimals, (double)fps);
    if ((float)strtod(text, NULL) == fps) return text;
    free(text);
  }
}

static char *field_text(const md25_scene *scene, int field) {
  switch (field) {
  case FIELD_FIRST:
    return text_format("%d", scene->first);
  case FIELD_COUNT:
    return text_format("%d", scene->count);
  case FIELD_RATE:
    return rate_text(scene->fps);
  case FIELD_LOOP:
    return text_format("%d", scene->loop);
  default:
    return text_format(sidecar_name_is_bare(scene->name) ? "%s" : "\"%s\"", scene->name);
  }
}

static char *speed_text(const md25_scene *scene) {
  return text_format("%.15g", scene->speed);
}

// Those that a stock sidecar may lend, each after a space.
static char *waist_text(const scene_values *values) {
  char *text = text_copy(values->scene.info.whole ? " @whole" : "");
  if (values->scene.info.rows > 1) append(&text, text_format(" @aim %d", values->scene.info.rows));
  if (values->offset_set > 0) append(&text, text_format(" @offset %d", values->offset_set));
  return text;
}

static char *cue_text(written_cue cue) {
  return text_format(" @cue %d %s", cue.pose, cue.name);
}

static char *annotations_text(const scene_values *values) {
  const md25_scene *scene = &values->scene.info;
  char *text = waist_text(values);
  if (scene->reversed) append(&text, text_copy(" @reverse"));
  if (scene->lead_in > 0) append(&text, text_format(" @tail %d", scene->count - scene->lead_in));
  if (scene->speed > 0) append(&text, text_format(" @speed %.15g", scene->speed));
  for (int i = 0; i < values->scene.cue_count; i++) append(&text, cue_text(values->scene.cues[i]));
  if (*values->bones) append(&text, text_format(" @bones %s", values->bones));
  return text;
}

// ---- Columns -----------------------------------------------------------------------------------

// In characters.
static int width_of(const char *text, piece part) {
  return (int)SDL_utf8strnlen(text + part.start, (size_t)(part.end - part.start));
}

static int line_start(const char *text, int at) {
  while (at > 0 && text[at - 1] != '\n') at--;
  return at;
}

static int column_of(const char *text, int at) {
  return width_of(text, (piece){line_start(text, at), at});
}

static int spaces_before(const char *text, int at) {
  int count = 0;
  while (count < at && text[at - count - 1] == ' ') count++;
  return count;
}

// How a file lines up its scenes.
typedef struct columns {
  bool padded;                    // with spaces
  bool flush_right[SCENE_FIELDS]; // the ends of that field line up, rather than the starts
  int comment;                    // the column of the last comment, or 0
} columns;

static columns columns_of(const char *text, const sidecar_reading *reading) {
  columns found = {0};
  for (int field = 0; field < SCENE_FIELDS; field++) {
    int votes = 0;
    piece above = {0};
    for (int i = 0; i < reading->count; i++) {
      piece place = reading->lines[i].fields[field];
      if (!is_present(place)) continue;
      found.padded |= field > 0 && spaces_before(text, place.start) > 1;
      piece here = {column_of(text, place.start), column_of(text, place.end)};
      votes += is_present(above) ? (here.end == above.end) - (here.start == above.start) : 0;
      above = here;
    }
    found.flush_right[field] = votes > 0 && field != FIELD_NAME;
  }
  for (int i = 0; i < reading->count; i++) {
    if (reading->lines[i].comment) found.comment = column_of(text, reading->lines[i].comment);
  }
  return found;
}

// ---- Adding and removing -----------------------------------------------------------------------

// Adds blanks to reach a column, and at least `least`.
static void pad(char **line, int column, int least) {
  append(line, text_format("%*s", SDL_max(column - (int)SDL_utf8strlen(*line), least), ""));
}

// `model` is a line to take the spacing from, or NULL.
static char *line_text(const char *text, const columns *style, const scene_line *model,
                       const scene_values *values) {
  char *line = text_copy("");
  bool tabs = model && text[model->fields[FIELD_FIRST].end] == '\t';
  for (int i = 0; i < SCENE_FIELDS; i++) {
    char *field = field_text(&values->scene.info, i);
    piece above = model && (style->padded || i == 0) ? model->fields[i] : (piece){0};
    int column = style->flush_right[i] ? column_of(text, above.end) - (int)strlen(field)
                                       : column_of(text, above.start);
    if (tabs && i > 0) append(&line, text_copy("\t"));
    if (!tabs) pad(&line, column, i > 0);
    append(&line, field);
  }
  char *annotations = annotations_text(values);
  if (*annotations) {
    pad(&line, style->padded ? style->comment : 0, 1);
    append(&line, text_format("//%s", annotations));
  }
  free(annotations);
  return line;
}

void line_append(sidecar_text *text, const sidecar_reading *reading, const scene_values *added) {
  const char *decoded = text->decoded;
  const scene_line *last = reading->count > 0 ? &reading->lines[reading->count - 1] : NULL;
  columns style = columns_of(decoded, reading);
  char *line = line_text(decoded, &style, last, added);
  size_t end = last ? (size_t)last->end + strcspn(decoded + last->end, "\n") : strlen(decoded);
  sidecar_text_insert_lines(text, (int)end + 1, line);
  free(line);
}

void line_remove(sidecar_text *text, const scene_line *line) {
  const char *decoded = text->decoded;
  piece own = {line->fields[FIELD_FIRST].start, line->end};
  piece whole = {line_start(decoded, own.start), own.end + (int)strspn(decoded + own.end, " \t")};
  bool is_alone = whole.start + (int)strspn(decoded + whole.start, " \t") == own.start &&
                  (decoded[whole.end] == '\n' || !decoded[whole.end]);
  if (is_alone) {
    sidecar_text_remove_line(text, whole);
  } else {
    sidecar_text_splice(text, own, "");
  }
}

// ---- Rewriting ---------------------------------------------------------------------------------

typedef struct splice {
  piece old;
  char *text;
} splice;

// The changes to one line. Their places are all in the text as it was.
typedef struct rewrite {
  const char *text;
  const scene_line *line;
  columns style;
  splice *splices; // by place
  int count;
  int drift;   // how many columns the changes so far have moved the rest of the line to the right
  char *added; // annotations, each after a space
} rewrite;

// Takes over `text`.
static void replace(rewrite *self, piece old, char *text) {
  self->splices = grow_array(self->splices, self->count, sizeof *self->splices);
  int at = self->count++;
  for (; at > 0 && self->splices[at - 1].old.start > old.start; at--)
    self->splices[at] = self->splices[at - 1];
  self->splices[at].old = old;
  self->splices[at].text = text;
  self->drift += (int)SDL_utf8strlen(text) - width_of(self->text, old);
}

// Changes the spaces before `at`, so that what is there lands `lead` columns left of where it was.
static void realign(rewrite *self, int at, int lead) {
  int spaces = spaces_before(self->text, at), least = line_start(self->text, at) < at - spaces;
  if (spaces < least || (spaces < 2 && !self->style.padded)) return;
  int wanted = SDL_max(spaces - self->drift - lead, least);
  if (wanted != spaces) replace(self, (piece){at - spaces, at}, text_format("%*s", wanted, ""));
}

static void replace_field(rewrite *self, int field, char *text) {
  piece old = self->line->fields[field];
  int growth = (int)SDL_utf8strlen(text) - width_of(self->text, old);
  realign(self, old.start, self->style.flush_right[field] ? growth : 0);
  replace(self, old, text);
}

static void insert_field(rewrite *self, int after, char *text) {
  const piece *fields = self->line->fields;
  const char *gap = self->text + fields[FIELD_FIRST].end;
  int length = (int)strspn(gap, ",;\t");
  if (length > 0 && gap[length] == ' ') length++;
  replace(self, (piece){after, after},
          text_format("%.*s%s", SDL_max(length, 1), length > 0 ? gap : " ", text));
  free(text);
}

static void rewrite_fields(rewrite *self, const scene_values *wanted) {
  const md25_scene *was = &self->line->values.scene.info, *now = &wanted->scene.info;
  const piece *fields = self->line->fields;
  // A range that is written too long is cut to the model, so its fields change together.
  bool moved = was->first != now->first || was->count != now->count;
  bool changed[SCENE_FIELDS] = {
      moved && strtol(self->text + fields[FIELD_FIRST].start, NULL, 10) != now->first,
      moved && strtol(self->text + fields[FIELD_COUNT].start, NULL, 10) != now->count,
      was->fps != now->fps, was->loop != now->loop,
      wanted->is_named && strcmp(was->name, now->name) != 0};
  // DarkPlaces knows a field only by its place, so none may be left out before one that is new.
  int needed = changed[FIELD_LOOP] ? FIELD_LOOP : changed[FIELD_RATE] ? FIELD_RATE : 0;
  if (changed[FIELD_NAME] || (needed && is_present(fields[FIELD_NAME]))) needed = FIELD_NAME;
  for (int i = 0, end = 0; i < SCENE_FIELDS; i++) {
    if (!is_present(fields[i])) {
      if (i <= needed) insert_field(self, end, field_text(now, i));
    } else if (changed[i]) {
      replace_field(self, i, field_text(now, i));
    } else {
      realign(self, fields[i].start, 0);
    }
    if (is_present(fields[i])) end = fields[i].end;
  }
}

static void remove_annotation(rewrite *self, const annotation_place *place) {
  piece old = place->whole;
  while (self->text[old.start - 1] == ' ' || self->text[old.start - 1] == '\t') old.start--;
  // In a bare comment, the blanks before the first annotation are the fields' own.
  if (place->whole.start == self->line->comment) old.start = place->whole.start;
  replace(self, old, text_copy(""));
}

static void rewrite_speed_and_tail(rewrite *self, const md25_scene *now) {
  const scene_line *line = self->line;
  const md25_scene *was = &line->values.scene.info;
  if (was->speed == 0 && now->speed != 0) {
    append(&self->added, text_format(" @speed %.15g", now->speed));
  } else if (now->speed == 0 && was->speed != 0) {
    remove_annotation(self, &line->speed);
  } else if (now->speed != was->speed) {
    replace(self, line->speed.number, speed_text(now));
  }
  if (!is_present(line->tail.whole)) return;
  if (!now->loop) {
    remove_annotation(self, &line->tail);
  } else if (now->count != was->count || now->lead_in != was->lead_in) {
    replace(self, line->tail.number, text_format("%d", now->count - now->lead_in));
  }
}

static void rewrite_cues(rewrite *self, const revised_scene *wanted) {
  const written_scene *was = &self->line->values.scene, *now = &wanted->values.scene;
  int next = 0;
  for (int i = 0; i < was->cue_count; i++) {
    const annotation_place *place = &self->line->cues[i];
    if (next == now->cue_count || wanted->old_cues[next] != i) {
      remove_annotation(self, place);
      continue;
    }
    written_cue cue = now->cues[next++];
    if (cue.pose != was->cues[i].pose) replace(self, place->number, text_format("%d", cue.pose));
    if (strcmp(cue.name, was->cues[i].name) != 0) replace(self, place->name, text_copy(cue.name));
  }
  while (next < now->cue_count) append(&self->added, cue_text(now->cues[next++]));
}

// Whether the splices leave nothing of a comment but its "//".
static bool empties_comment(const rewrite *self) {
  int at = self->line->comment;
  if (at == 0 || *self->added || strncmp(self->text + at, "//", 2) != 0) return false;
  at += 2;
  for (int i = 0; i < self->count; i++) {
    if (self->splices[i].old.start == at && !*self->splices[i].text) at = self->splices[i].old.end;
  }
  return at == self->line->end && at > self->line->comment + 2;
}

// `drift` is that of the fields.
static void finish_comment(rewrite *self, int drift) {
  const scene_line *line = self->line;
  self->drift = drift;
  if (empties_comment(self)) {
    piece sign = {line->comment - spaces_before(self->text, line->comment), line->comment + 2};
    replace(self, sign, text_copy(""));
    return;
  }
  if (line->comment) realign(self, line->comment, 0);
  if (!*self->added) return;
  int gap = self->style.padded ? self->style.comment - column_of(self->text, line->end) - drift : 1;
  replace(self, (piece){line->end, line->end},
          line->ends_in_comment ? text_copy(self->added)
                                : text_format("%*s//%s", SDL_max(gap, 1), "", self->added));
}

// A line has a stock scene's annotations only while it has that scene's name and poses.
static bool keeps_identity(const md25_scene *was, const md25_scene *now) {
  return was->first == now->first && was->count == now->count &&
         text_compare(was->name, now->name) == 0;
}

static bool keeps_cues(const scene_values *was, const scene_values *now) {
  scene_values other = *was;
  other.scene.cues = now->scene.cues;
  other.scene.cue_count = now->scene.cue_count;
  return scene_values_equal(was, &other);
}

void line_rewrite(sidecar_text *text, const sidecar_reading *reading, const ordered_scene *old,
                  const revised_scene *wanted) {
  rewrite self = {.text = text->decoded,
                  .line = &reading->lines[old->line],
                  .style = columns_of(text->decoded, reading),
                  .added = text_copy("")};
  rewrite_fields(&self, &wanted->values);
  int drift = self.drift;
  bool stays = keeps_identity(&old->values.scene.info, &wanted->values.scene.info);
  char *own_waist = waist_text(&self.line->values);
  if (!stays && !*own_waist) append(&self.added, waist_text(&wanted->values));
  free(own_waist);
  rewrite_speed_and_tail(&self, &wanted->values.scene.info);
  if (!stays || !keeps_cues(&old->values, &wanted->values)) rewrite_cues(&self, wanted);
  finish_comment(&self, drift);
  for (int i = self.count - 1; i >= 0; i--) {
    sidecar_text_splice(text, self.splices[i].old, self.splices[i].text);
    free(self.splices[i].text);
  }
  free(self.splices);
  free(self.added);
}
