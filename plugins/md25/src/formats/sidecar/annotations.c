#include "formats/sidecar/annotations.h"

#include "formats/common/tokenizer.h"

#include <math.h>
#include <string.h>

enum { MAX_ROWS = 161, MAX_CUES = 256, MAX_OFFSET_SET = 65536, MAX_SPEED = 1000000 };

typedef struct reader {
  loader *load;
  place where;
  const char *next, *end;
  scene *into;
  scene_cue cues[MAX_CUES];
} reader;

// Empty at the end of the comment, or at the next annotation.
static span next_word(reader *r) {
  const char *start = mdi_skip_blanks(r->next), *c = start;
  while (c < r->end && !strchr("@,;", *c) && !mdi_blank_length(c)) c++;
  r->next = c < r->end ? c : r->end;
  return (span){start, (int)(c - start)};
}

// -1 unless the next word is a whole number from 0 to `most`.
static int next_number(reader *r, int most) {
  span word = next_word(r);
  double value;
  if (word.length == 0 || mdi_scan_number(word, &value) != word.length) return -1;
  return value >= 0 && value <= most && value == floor(value) ? (int)value : -1;
}

static void read_aim(reader *r) {
  r->into->info.rows = next_number(r, MAX_ROWS);
  if (r->into->info.rows % 2 == 1) return;
  mdi_fail(r->load, r->where,
           "@aim takes an odd number of rows, up to the limit of %d, as in \"@aim 9\"", MAX_ROWS);
}

static void read_cue(reader *r) {
  int pose = next_number(r, INT32_MAX), count = r->into->info.count;
  span name = next_word(r);
  if (pose < 0 || name.length == 0) {
    mdi_fail(r->load, r->where, "@cue takes a pose and a name, as in \"@cue 4 release\"");
  }
  if (pose >= count) {
    mdi_fail(r->load, r->where,
             "the cue \"%.*s\" is at pose %d, but a cue counts within its scene, here from 0 to %d",
             QUOTED(name), pose, count - 1);
  }
  if (r->into->cue_count == MAX_CUES) {
    mdi_fail(r->load, r->where, "over the limit of %d cues in a scene; remove some", MAX_CUES);
  }
  r->cues[r->into->cue_count++] = (scene_cue){pose, mdi_keep_name(r->load, name)};
}

static void read_offset(reader *r) {
  r->into->offset_set = next_number(r, MAX_OFFSET_SET);
  if (r->into->offset_set > 0) return;
  mdi_fail(r->load, r->where,
           "@offset takes the number of a set in offset.dat, from 1, as in \"@offset 3\"");
}

static void read_whole(reader *r) {
  r->into->info.whole = true;
}

// The names are looked up once the model is known.
static void read_bones(reader *r) {
  const char *start = r->next;
  while (r->next < r->end && *r->next != '@' && !opens_comment(r->next)) r->next++;
  span names = mdi_trim((span){start, (int)(r->next - start)});
  r->into->bone_names = (span){mdi_keep_name(r->load, names), names.length};
}

static void read_reverse(reader *r) {
  r->into->info.reversed = true;
}

// A comma ends a word, so "62,5" would be taken for 62.
static void read_speed(reader *r) {
  span word = next_word(r);
  double *speed = &r->into->info.speed;
  bool has_comma = r->end - r->next > 1 && r->next[0] == ',' && is_digit(r->next[1]);
  bool is_number = word.length > 0 && mdi_scan_number(word, speed) == word.length && !has_comma;
  if (is_number && *speed >= 0.001 && *speed <= MAX_SPEED) return;
  mdi_fail(r->load, r->where,
           "@speed takes units a second, from 0.001 to %d, as in \"@speed 62.5\"; leave it out "
           "of a scene that stands still",
           MAX_SPEED);
}

static void read_tail(reader *r) {
  md25_scene *s = &r->into->info;
  int repeated = next_number(r, s->count);
  s->lead_in = s->count - repeated;
  if (repeated > 0 && s->loop) return;
  mdi_fail(r->load, r->where,
           "@tail takes how many of a looping scene's last poses repeat, here from 1 to %d",
           s->count);
}

static const struct {
  const char *name;
  void (*read)(reader *r);
} annotations[] = {{"aim", read_aim},       {"bones", read_bones},     {"cue", read_cue},
                   {"offset", read_offset}, {"reverse", read_reverse}, {"speed", read_speed},
                   {"tail", read_tail},     {"whole", read_whole}};

// Whether the text after an annotation is set off as a remark. A sign such as // or a dash does
// that. So does a comma or a wide gap, but only before prose: one word there, or a number after a
// comma, was more likely meant as an argument.
static bool is_remark(const char *annotation_end, span rest) {
  static const char *const signs[] = {"//", "/*",           "#",           "(", "- ",
                                      "--", "\xE2\x80\x93", "\xE2\x80\x94"};
  for (int i = 0; i < COUNT_OF(signs); i++) {
    if (mdi_starts_with(rest.start, signs[i])) return true;
  }
  if (*rest.start == ';') return !is_digit(*mdi_skip_blanks(rest.start + 1));
  bool punctuated = strchr(",.:", *rest.start) && mdi_blank_length(rest.start + 1) > 0;
  span words = mdi_trim((span){rest.start + punctuated, rest.length - punctuated});
  bool several = false;
  for (int i = 0; i < words.length; i++) several |= mdi_blank_length(words.start + i) > 0;
  bool wide_gap = rest.start - annotation_end > 1 || *annotation_end == '\t';
  return several && (punctuated ? !is_digit(*words.start) : wide_gap);
}

static void warn_of_stray_words(const reader *r, const char *annotation) {
  const char *sign = memchr(r->next, '@', (size_t)(r->end - r->next));
  span rest = mdi_trim((span){r->next, (int)((sign ? sign : r->end) - r->next)});
  bool has_word = false;
  for (int i = 0; i < rest.length; i++) has_word |= !strchr(" \t,;.:!|&)/*-", rest.start[i]);
  if (!has_word || is_remark(r->next, rest)) return;
  mdi_warn(r->load, r->where,
           "\"%.*s\" is more than @%s takes, and is ignored; remove it, or put // before a remark",
           QUOTED(rest), annotation);
}

// An '@' inside a word may be an email address, so an unknown annotation there gets no warning.
static void read_annotation(reader *r, bool starts_word) {
  span word = {r->next, 0};
  while (r->next < r->end && is_letter(*r->next)) r->next++, word.length++;
  for (int i = 0; i < COUNT_OF(annotations); i++) {
    if (!mdi_span_is(word, annotations[i].name)) continue;
    annotations[i].read(r);
    warn_of_stray_words(r, annotations[i].name);
    return;
  }
  if (!starts_word) return;
  suggestion nearest = {.wanted = mdi_keep_name(r->load, word)};
  for (int i = 0; i < COUNT_OF(annotations); i++) mdi_suggest(&nearest, annotations[i].name);
  const char *advice = nearest.close ? mdi_format(r->load, "did you mean \"@%s\"?", nearest.best)
                                     : mdi_format(r->load, "%s", mdi_advise(&nearest).text);
  mdi_warn(r->load, r->where, "\"@%.*s\" is no annotation, and is ignored; %s", QUOTED(word),
           advice);
}

// A comment's text up to any annotation, or to a further comment.
static span name_in(span comment) {
  const char *c = comment.start, *end = c + comment.length;
  while (c < end && *c != '@' && !opens_comment(c)) c++;
  return mdi_trim((span){comment.start, (int)(c - comment.start)});
}

static void read_comment(reader *r, span comment) {
  r->next = comment.start;
  r->end = comment.start + comment.length;
  for (const char *sign; (sign = memchr(r->next, '@', (size_t)(r->end - r->next)));) {
    r->next = sign + 1;
    read_annotation(r, sign == comment.start || !(is_letter(sign[-1]) || is_digit(sign[-1])));
  }
}

void mdi_read_annotations(loader *load, const sidecar_line *line, scene *into) {
  reader r;
  r.load = load;
  r.where = line->where;
  r.into = into;
  for (int i = 0; i < line->comment_count; i++) {
    span name = name_in(line->comments[i]);
    bool names = !into->info.name && name.length > 0 && i >= line->first_trailing;
    if (names) into->info.name = mdi_keep_name(load, name);
    read_comment(&r, line->comments[i]);
  }
  if (into->cue_count == 0) return;
  scene_cue *cues = mdi_keep(load, into->cue_count, sizeof *cues);
  into->cues = memcpy(cues, r.cues, (size_t)into->cue_count * sizeof *cues);
}
