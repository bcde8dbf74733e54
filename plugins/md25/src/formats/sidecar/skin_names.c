#include "formats/sidecar/skin_names.h"

#include "formats/common/tokenizer.h"

#include <string.h>

static name_pair *add_pair(loader *load, name_pairs *to, span name) {
  mdi_insert_name(load, &to->by_name, name, to->count);
  to->items = mdi_extend(load, to->items, to->count, sizeof *to->items);
  to->items[to->count] = (name_pair){name, {"", 0}, false};
  return &to->items[to->count++];
}

const name_pair *mdi_find_pair(const name_pairs *pairs, span name) {
  int number = mdi_find_name(&pairs->by_name, name);
  return number >= 0 ? &pairs->items[number] : NULL;
}

// ---- .skin files -------------------------------------------------------------------------------

// A field without its blanks, its quotes or a comment after it.
static span unquoted(const char *start, const char *end) {
  const char *c = start;
  while (c < end && !(c[0] == '/' && c[1] == '/' && (c == start || c[-1] == ' ' || c[-1] == '\t')))
    c++;
  span text = mdi_trim((span){start, (int)(c - start)});
  bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
  return quoted ? (span){text.start + 1, text.length - 2} : text;
}

static void read_skin_line(tokenizer *line, name_pairs *into) {
  const char *start = mdi_skip_blanks(line->next), *end = start + strcspn(start, "\n");
  const char *comma = memchr(start, ',', (size_t)(end - start));
  span surface, image;
  if (unquoted(start, end).length == 0 || mdi_starts_with(start, "tag_")) return;
  if (comma) {
    surface = unquoted(start, comma);
    image = unquoted(comma + 1, end);
  } else if (!mdi_next_on_line(line, &surface) || !mdi_span_is(surface, "replace") ||
             !mdi_next_on_line(line, &surface) || !mdi_next_on_line(line, &image)) {
    mdi_warn(line->load, line->where, "this line is skipped; write surface,image");
    return;
  }
  add_pair(line->load, into, surface)->image = image;
}

name_pairs mdi_read_skin_file(loader *load, const char *path, md25_file file) {
  name_pairs pairs = {0};
  for (tokenizer t = mdi_tokenize(load, path, file); *t.next; t.where.line++) {
    tokenizer line = t;
    read_skin_line(&line, &pairs);
    t.next += strcspn(t.next, "\n");
    t.next += *t.next == '\n';
  }
  return pairs;
}

// ---- Shaders -----------------------------------------------------------------------------------

// If the keyword is map, clampMap or animMap, takes its image, unless that is built in, as
// $lightmap is.
static void take_map(tokenizer *t, span keyword, span *image) {
  span token;
  bool animated = mdi_span_is(keyword, "animMap");
  if (!animated && !mdi_span_is(keyword, "map") && !mdi_span_is(keyword, "clampMap")) return;
  if (animated && !mdi_next_on_line(t, &token)) return; // its rate
  if (mdi_next_on_line(t, &token) && token.start[0] != '$' && token.start[0] != '*') *image = token;
}

void mdi_read_shaders(loader *load, const char *path, md25_file file, name_pairs *into) {
  if (file.size > (size_t)MAX_TEXT_MIB << 20) return;
  tokenizer t = {
      load, {path, 1}, mdi_decode_text(file, mdi_scratch(load, 1, decoded_capacity(file))).text};
  name_pair *shader = NULL;
  int depth = 0, stage = 0;
  for (span token; mdi_next_token(&t, &token);) {
    if (mdi_span_is(token, "{")) {
      stage += ++depth == 2;
    } else if (mdi_span_is(token, "}")) {
      depth -= depth > 0;
    } else if (depth == 0) {
      shader = add_pair(load, into, token);
      stage = 0;
    } else if (shader) {
      shader->uses_alpha |=
          stage == 1 && (mdi_span_is(token, "alphaFunc") || mdi_span_is(token, "blendFunc"));
      if (shader->image.length == 0) take_map(&t, token, &shader->image);
    }
  }
}
