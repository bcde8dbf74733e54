#include "formats/sidecar/skin_names.h"

#include "formats/common/tokenizer.h"

#include <string.h>

static name_pair *add_pair(loader *load, name_pairs *to, span name) {
  mdi_insert_name(load, &to->by_name, name, to->count);
  to->items = mdi_extend(load, to->items, to->count, sizeof *to->items);
  to->items[to->count] = (name_pair){.name = name, .image = {"", 0}};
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

// What follows blendFunc: a short name, or the factors of the image and of what is behind it.
static void take_blend(tokenizer *t, name_pair *shader) {
  span source, behind;
  if (!mdi_next_on_line(t, &source)) return;
  shader->additive = mdi_span_is(source, "add") || mdi_span_is(source, "GL_ADD");
  shader->uses_alpha |= mdi_span_is(source, "blend") || mdi_span_is(source, "GL_SRC_ALPHA");
  if (shader->additive || !mdi_starts_with(source.start, "GL_") || !mdi_next_on_line(t, &behind))
    return;
  shader->additive =
      !mdi_span_is(source, "GL_ZERO") &&
      (mdi_span_is(behind, "GL_ONE") || mdi_span_is(behind, "GL_ONE_MINUS_SRC_COLOR"));
  shader->uses_alpha |= mdi_span_is(behind, "GL_ONE_MINUS_SRC_ALPHA");
}

// `stage` counts from 1, and is 0 outside the stages.
static void take_keyword(tokenizer *t, span keyword, int stage, name_pair *shader) {
  span value;
  if (stage == 0 && mdi_span_is(keyword, "surfaceparm") && mdi_next_on_line(t, &value))
    shader->nodraw |= mdi_span_is(value, "nodraw");
  if (stage == 1 && mdi_span_is(keyword, "alphaFunc")) shader->uses_alpha = true;
  if (stage == 1 && mdi_span_is(keyword, "blendFunc")) take_blend(t, shader);
  if (shader->image.length == 0) take_map(t, keyword, &shader->image);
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
      take_keyword(&t, token, depth > 1 ? stage : 0, shader);
    }
  }
}
