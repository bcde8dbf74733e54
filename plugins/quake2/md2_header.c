#include "md2_header.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MD2_VERSION = 8, MAX_SKIN_HEIGHT = 480, MAX_VERTICES = 2048, FRAME_HEADER_SIZE = 40 };

// The header's 32-bit words, after "IDP2".
enum {
  VERSION,
  SKIN_WIDTH,
  SKIN_HEIGHT,
  FRAME_SIZE,
  SKINS,
  VERTICES,
  TEXCOORDS,
  TRIANGLES,
  GL_WORDS,
  FRAMES,
  SKINS_AT,
  TEXCOORDS_AT,
  TRIANGLES_AT,
  FRAMES_AT,
  GL_WORDS_AT,
  END,
  WORDS
};

static bool fits(const uint64_t *header, int offset, int count, uint64_t size) {
  return header[offset] + header[count] * size <= header[END];
}

static bool is_whole(const uint64_t *header, size_t size) {
  return header[END] <= size && header[FRAME_SIZE] >= FRAME_HEADER_SIZE + 4 * header[VERTICES] &&
         fits(header, SKINS_AT, SKINS, Q2_PATH_SIZE) && fits(header, TEXCOORDS_AT, TEXCOORDS, 4) &&
         fits(header, TRIANGLES_AT, TRIANGLES, 12) && fits(header, GL_WORDS_AT, GL_WORDS, 4) &&
         fits(header, FRAMES_AT, FRAMES, header[FRAME_SIZE]);
}

static const char *find_fault(const uint64_t *header, size_t size) {
  if (header[VERSION] != MD2_VERSION) return "is not an MD2 of version 8";
  if (header[SKIN_HEIGHT] > MAX_SKIN_HEIGHT) return "has a skin over 480 pixels tall";
  if (header[SKINS] > Q2_MAX_SKINS) return "has over 32 skins";
  if (header[VERTICES] > MAX_VERTICES) return "has over 2048 vertices";
  if (!header[VERTICES] || !header[TRIANGLES]) return "has no triangles";
  if (!header[TEXCOORDS]) return "has no texture coordinates";
  if (!header[GL_WORDS]) return "has no GL commands";
  if (!header[FRAMES]) return "has no poses";
  return is_whole(header, size) ? NULL : "is cut short or damaged";
}

const char *md2_header_read(const void *bytes, size_t size, md2_skins *skins) {
  if (size < 4 + 4 * WORDS || memcmp(bytes, "IDP2", 4) != 0) return "is not an MD2";
  uint64_t header[WORDS];
  for (int i = 0; i < WORDS; i++) {
    const uint8_t *at = (const uint8_t *)bytes + 4 + 4 * i;
    header[i] = at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24;
  }
  const char *fault = find_fault(header, size);
  if (fault) return fault;

  skins->count = (int)header[SKINS];
  for (int i = 0; i < skins->count; i++) {
    const char *path = (const char *)bytes + header[SKINS_AT] + i * Q2_PATH_SIZE;
    snprintf(skins->paths[i], Q2_PATH_SIZE, "%.*s", Q2_PATH_SIZE - 1, path);
  }
  return NULL;
}
