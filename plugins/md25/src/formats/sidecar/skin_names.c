#include "formats/sidecar/skin_names.h"

#include "formats/common/tokenizer.h"

#include <string.h>

static name_pair *add_pair(loader *load, name_pairs *to, span name) {
  mdi_enter_name(load, &to->by_name, name, to->count);
  to->items = mdi_extend(load, to->items, to->count, sizeof *to->items);
  to->items[to->count] = (name_pair){name, {"", 0}, false};
  return &to->items[to->count++];
}

const name_pair *mdi_find_pair(const name_pairs *pairs, span name) {
  int number = mdi_look_up(&pairs->by_name, name);
  return number >= 0 ? &pairs->items[number] : NULL;
}

// ---- .skin files -------------------------------------------------------------------------------

// Without blanks, quotes or a comment.
static span bare(const char *start, const char *end) {
  const char *c = start;
  while (c < end && !(c[0] == '/' && c[1] == '/' && (c == start || c[-1] == ' ' || c[-1] == '\t')))
    c++;
  span text = mdi_trim((span){start, (int)(c - start)});
  bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
  return quoted ? (span){text.start + 1, text.length - 2} : text;
}

static void read_skin_line(words *line, name_pairs *into) {
  const char *start = mdi_skip_blanks(line->next), *end = start + strcspn(start, "\n");
  const char *comma = memchr(start, ',', (size_t)(end - start));
  span surface, image;
  if (bare(start, end).length == 0 || mdi_starts_with(start, "tag_")) return;
  if (comma) {
    surface = bare(start, comma);
    image = bare(comma + 1, end);
  } else if (!mdi_next_on_line(line, &surface) || !mdi_span_is(surface, "replace") ||
             !mdi_next_on_line(line, &surface) || !mdi_next_on_line(line, &image)) {
    mdi_warn(line->load, line->where, "this line is skipped; write surface,image");
    return;
  }
  add_pair(line->load, into, surface)->image = image;
}

name_pairs mdi_read_skin_file(loader *load, const char *path, md25_file file) {
  name_pairs pairs = {0};
  for (words w = mdi_scan_words(load, path, file); *w.next; w.where.line++) {
    words line = w;
    read_skin_line(&line, &pairs);
    w.next += strcspn(w.next, "\n");
    w.next += *w.next == '\n';
  }
  return pairs;
}

// ---- Shaders -----------------------------------------------------------------------------------

// The image that a keyword brings, unless it is one of the engine's own, such as $lightmap.
static void take_map(words *w, span keyword, span *image) {
  span word;
  bool animated = mdi_span_is(keyword, "animMap");
  if (!animated && !mdi_span_is(keyword, "map") && !mdi_span_is(keyword, "clampMap")) return;
  if (animated && !mdi_next_on_line(w, &word)) return; // its rate
  if (mdi_next_on_line(w, &word) && word.start[0] != '$' && word.start[0] != '*') *image = word;
}

void mdi_read_shaders(loader *load, const char *path, md25_file file, name_pairs *into) {
  if (file.size > (size_t)MAX_TEXT_MIB << 20) return;
  words w = {
      load, {path, 1}, mdi_decode_text(file, mdi_scratch(load, 1, decoded_capacity(file))).text};
  name_pair *shader = NULL;
  int depth = 0, stage = 0;
  for (span word; mdi_next_word(&w, &word);) {
    if (mdi_span_is(word, "{")) {
      stage += ++depth == 2;
    } else if (mdi_span_is(word, "}")) {
      depth -= depth > 0;
    } else if (depth == 0) {
      shader = add_pair(load, into, word);
      stage = 0;
    } else if (shader) {
      shader->uses_alpha |=
          stage == 1 && (mdi_span_is(word, "alphaFunc") || mdi_span_is(word, "blendFunc"));
      if (shader->image.length == 0) take_map(&w, word, &shader->image);
    }
  }
}
