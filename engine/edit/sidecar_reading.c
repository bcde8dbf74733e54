// This file is compiled with the plugin's headers, so "base/" here is the plugin's.
#include "edit/sidecar_reading.h"

#include "base/loader.h"
#include "formats/sidecar/framegroups.h"
#include "formats/sidecar/sidecar_lines.h"
#include "model/scene.h"
#include "plugins/files/src/memory.h"
#include "plugins/files/src/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct job {
  sidecar_reading *result;
  md25_file file;
  int pose_count;
  const char *text; // the scanner's
} job;

static piece piece_of(const job *in, span part) {
  int start = (int)(part.start - in->text);
  return (piece){start, start + part.length};
}

// ---- Fields ------------------------------------------------------------------------------------

static piece with_quotes(const job *in, span field) {
  piece found = piece_of(in, field);
  const char *c = field.start;
  bool straight = found.start >= 1 && (c[-1] == '"' || c[-1] == '\'') && c[field.length] == c[-1];
  bool curly = found.start >= 3 &&
               (mdi_starts_with(c - 3, "\xE2\x80\x9C") || mdi_starts_with(c - 3, "\xE2\x80\x98"));
  int size = straight ? 1 : curly ? 3 : 0;
  return (piece){found.start - size, found.end + size};
}

static bool opens_name(span field, const char *name) {
  return strncmp(name, field.start, (size_t)field.length) == 0 &&
         (field.length == 0 || !name[field.length] || name[field.length] == ' ');
}

// A name may stand where the rate or the loop flag would, and may have several words.
static void place_fields(const job *in, const sidecar_line *line, scene_line *out) {
  const char *name = out->values.scene.info.name;
  int next = 0;
  for (; next < FIELD_NAME && next < line->field_count; next++) {
    span field = line->fields[next];
    if (!mdi_starts_as_number(field) && (next != FIELD_LOOP || opens_name(field, name))) break;
    out->fields[next] = with_quotes(in, field);
  }
  if (next == line->field_count) return;
  piece *found = &out->fields[FIELD_NAME];
  *found = with_quotes(in, line->fields[next]);
  int limit = line->fields[next].length > 0 ? found->start + (int)strlen(name) : 0;
  while (++next < line->field_count && piece_of(in, line->fields[next]).end <= limit) {
    found->end = piece_of(in, line->fields[next]).end;
  }
}

// ---- Comments ----------------------------------------------------------------------------------

static span word_after(span before, const char *end) {
  const char *start = mdi_skip_blanks(before.start + before.length), *c = start;
  while (c < end && !strchr("@,;", *c) && !mdi_blank_length(c)) c++;
  return (span){start, (int)(c - start)};
}

// `sign` is an '@' in a comment. Returns how many cues it starts.
static int place_annotation(const job *in, const char *sign, const char *end, scene_line *out,
                            annotation_place *cue) {
  span word = {sign + 1, 0};
  while (word.start + word.length < end && is_letter(word.start[word.length])) word.length++;
  span number = word_after(word, end);
  annotation_place found = {.number = piece_of(in, number)};
  found.whole = (piece){(int)(sign - in->text), found.number.end};
  if (mdi_span_is(word, "speed")) out->speed = found;
  if (mdi_span_is(word, "tail")) out->tail = found;
  if (!mdi_span_is(word, "cue")) return 0;
  found.name = piece_of(in, word_after(number, end));
  found.whole.end = found.name.end;
  *cue = found;
  return 1;
}

static void place_comments(loader *load, const job *in, const sidecar_line *line, scene_line *out) {
  annotation_place *cue = mdi_keep(load, out->values.scene.cue_count + 1, sizeof *cue);
  out->cues = cue;
  for (int i = 0; i < line->comment_count; i++) {
    const char *end = line->comments[i].start + line->comments[i].length;
    for (const char *c = line->comments[i].start; c < end; c++) {
      if (*c == '@') cue += place_annotation(in, c, end, out, cue);
    }
  }
}

// `rest` is where the scanner stopped.
static void place_end(const job *in, const sidecar_line *line, const char *rest, scene_line *out) {
  int fields_end = with_quotes(in, line->fields[line->field_count - 1]).end;
  out->end = (int)(rest - in->text);
  while (strchr(" \t\n", in->text[out->end - 1])) out->end--;
  if (line->first_trailing == line->comment_count) return;
  out->comment = (int)(mdi_skip_blanks(in->text + fields_end) - in->text);
  span last = line->comments[line->comment_count - 1];
  out->ends_in_comment = piece_of(in, last).end >= out->end;
}

// ---- Reading -----------------------------------------------------------------------------------

static scene_values values_of(loader *load, const scene *read) {
  written_cue *cues = mdi_keep(load, read->cue_count + 1, sizeof *cues);
  for (int i = 0; i < read->cue_count; i++)
    cues[i] = (written_cue){read->cues[i].pose, read->cues[i].name};
  return (scene_values){.scene = {read->info, cues, read->cue_count},
                        .offset_set = read->offset_set,
                        .bones = read->bone_names.length > 0 ? read->bone_names.start : "",
                        .is_named = !mdi_starts_with(read->info.name, "groupified_")};
}

static void read_lines(loader *load, void *context) {
  job *in = context;
  const char *path = mdi_format(load, "%s", load->subject);
  scene_list scenes = mdi_read_framegroups(load, path, in->file, in->pose_count);
  scene_line *lines = mdi_keep(load, scenes.count + 1, sizeof *lines);
  sidecar_scanner scanner = mdi_scan_sidecar(load, path, in->file);
  in->text = scanner.next;
  sidecar_line line;
  for (int i = 0; i < scenes.count && mdi_next_line(&scanner, &line);) {
    if (line.where.line != scenes.items[i].info.line) continue; // a title
    lines[i].values = values_of(load, &scenes.items[i]);
    place_fields(in, &line, &lines[i]);
    place_comments(load, in, &line, &lines[i]);
    place_end(in, &line, scanner.next, &lines[i++]);
  }
  in->result->lines = lines;
  in->result->count = scenes.count;
}

static void note_error(void *user, const md25_message *message) {
  sidecar_reading *self = user;
  if (message->severity != MD25_ERROR || self->error) return;
  self->error = text_copy(message->text);
  self->error_line = message->line;
}

static void *resize(void *user, void *block, size_t size) {
  (void)user;
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

sidecar_reading sidecar_read(const char *path, const sidecar_text *text, int pose_count) {
  sidecar_reading self = {.memory = allocate(1, sizeof(arena))};
  md25_host lent = {.size = sizeof lent, .user = &self, .reallocate = resize, .report = note_error};
  job in = {.result = &self, .file = {text->bytes, text->size}, .pose_count = pose_count};
  mdi_run_loader(&lent, path, read_lines, &in, self.memory);
  return self;
}

void sidecar_reading_free(sidecar_reading *self) {
  if (self->memory) mdi_arena_free(self->memory, &(md25_host){.reallocate = resize});
  free(self->memory);
  free(self->error);
  *self = (sidecar_reading){0};
}
