// A file's bytes, which are changed through their decoded text. Those round a change stay as they
// are.
#ifndef ENGINE_SIDECAR_TEXT_H
#define ENGINE_SIDECAR_TEXT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct sidecar_text {
  char *bytes;
  size_t size;
  char *decoded; // as the plugin sees it: UTF-8, with '\n' for each line end
} sidecar_text;

// A stretch of decoded text, in bytes.
typedef struct piece {
  int start, end;
} piece;

sidecar_text sidecar_text_create(const void *bytes, size_t size);
sidecar_text sidecar_text_copy(const sidecar_text *self);
void sidecar_text_free(sidecar_text *self);
bool sidecar_text_equal(const sidecar_text *a, const sidecar_text *b);

// Whether the file's encoding has every character of `text`. A splice writes any other as UTF-8.
bool sidecar_text_can_hold(const sidecar_text *self, const char *text);

// `text` is written in the file's encoding, with the line end that is nearest.
void sidecar_text_splice(sidecar_text *self, piece old, const char *text);

// These keep a final line end, or the lack of one. `at` is the start of a line, or is at or past
// the end of the text. Neither `lines` nor `line` includes its last line end.
void sidecar_text_insert_lines(sidecar_text *self, int at, const char *lines);
void sidecar_text_remove_line(sidecar_text *self, piece line);

#endif
