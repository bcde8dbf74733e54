// What a drop holds that the window can open. It goes by the names of files, and loads none, so a
// whole game is listed at once.
#ifndef ENGINE_CONTENTS_H
#define ENGINE_CONTENTS_H

#include "plugins/files/src/name_set.h"

// A character, a model or a mod. It owns its strings.
typedef struct content {
  char *path;  // in `game`, or on disk if that is NULL
  char *game;  // an archive, or a folder of them; or NULL
  char *inner; // if not NULL, `path` is in this entry of `game`, which is an archive too
  int rank;    // players come first, and weapons last
} content;

void content_free(content *self);

// A zeroed one is empty.
typedef struct contents {
  content *items;
  int count;
  bool cut_short; // a folder was too large to look through
} contents;

// Lists what is in files and folders on disk, likeliest first. A damaged archive is reported.
contents contents_of(const name_set *paths);
void contents_free(contents *self);

#endif
