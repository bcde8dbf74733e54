// A classic player's skins, under MD2.5's names. An image that both Quake 2 and DarkPlaces load is
// copied as it is, and any other becomes a TGA.
#ifndef ENGINE_SPLIT_SKIN_FILES_H
#define ENGINE_SPLIT_SKIN_FILES_H

#include "split/source/source_player.h"

// By its ending.
bool skin_is_image(const char *path);

// A file's name without its folder or its ending. The caller frees it.
char *skin_stem(const char *path);

// What an image is called once `suffix` follows its stem: "grunt_l.pcx". The caller frees it. NULL
// gives NULL.
char *skin_file_name(const char *path, const char *suffix);

typedef struct skin_copy {
  const char *ending; // of its new names, with the dot
  buffer contents;
} skin_copy;

// Returns false after reporting an error. Free the contents either way.
bool skin_copy_read(skin_copy *self, const source_player *player, const char *path);

// Adds it as `stem`, `suffix` and its ending.
void skin_copy_add(const skin_copy *self, const char *stem, const char *suffix, bundle *files);

// Reads one of the body's skins. Of several images with one stem, a TGA that is made from a later
// choice would hide the first, so then it reads the first instead.
bool skin_copy_read_body(skin_copy *self, const source_player *player, const char *path);

// Adds each of the body's skins once for each part, and its icons. Returns false after reporting
// an error.
bool skin_copy_all(const source_player *player, bundle *files);

#endif
