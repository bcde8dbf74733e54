// What `md25 pack --for quake3` writes and the wrapper looks for.
//
// The packed folder is the engine's home folder. The engine looks only in its GAME_FOLDER, which
// holds none of the mod's own files. Images and sounds are converted into there under a hash of the
// original's bytes, so no name of a user's reaches the engine, and a changed file has a new name.
#ifndef QUAKE3_PACKED_FOLDER_H
#define QUAKE3_PACKED_FOLDER_H

#include <inttypes.h>
#include <md25/md25.h>
#include <stddef.h>

#define GAME_FOLDER "baseoa"
#define TABLE_FILE "md25-quake3.txt"
#define TABLE_KINDS "weapon", "event", "legs", "powerup", "shell", "team", "sound"

// Formats for paths in GAME_FOLDER. The first two take a content_hash.
#define IMAGE_FILE "md25/%016" PRIx64 ".tga"
#define SOUND_FILE "md25/%016" PRIx64 ".wav"
#define SPARE_FILE "md25/spare%d" // the engine tries each ending that it can read

// Formats for shaders' names. The first two end in one of SHADER_ENDINGS, by skin_style.
#define IMAGE_SHADER "md25/skin/%016" PRIx64 "%s"
#define SPARE_SHADER "md25/skin/spare%d%s"
#define SHADER_ENDINGS "-cutout", "-opaque", "-add-alpha", "-add"
#define BARE_SHADER "md25/bare"   // for a surface with no image
#define SHELL_SHADER "md25/shell" // adds its vertices' colours to what is behind

enum {
  // The engine reads shaders only as it starts. These wait for images that come later.
  SPARE_COUNT = 256,

  MAX_IMAGE_SIZE = 2048, // texels across or down; a larger image can stop the opengl1 renderer

  // The renderer sorts 65,536 surfaces a frame and loses the rest, the map first. Each triangle is
  // one, in each view of it, and the map and its models need some.
  MAX_FRAME_TRIANGLES = 56000
};

// A skin's style is a sum of these, and is below STYLE_COUNT.
enum { STYLE_OPAQUE = 1, STYLE_ADDITIVE = 2, STYLE_COUNT = 4 };

static inline int skin_style(const md25_skin *skin) {
  return (skin->opaque ? STYLE_OPAQUE : 0) + (skin->additive ? STYLE_ADDITIVE : 0);
}

// FNV-1a.
static inline uint64_t content_hash(const void *bytes, size_t size) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
  return hash;
}

#endif
