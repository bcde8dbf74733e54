// Notices when files and folders change. It asks the search path again and again what a path leads
// to, so it also sees a file that appears, goes, or is covered by one in a later layer.
#ifndef ENGINE_WATCH_H
#define ENGINE_WATCH_H

#include "files/search_path.h"

#include <stdint.h>

// What a path led to at one look.
typedef struct sighting {
  uint64_t stamp;    // a hash of a file's place, size and dates, or of the names in a folder
  uint64_t contents; // a hash of the bytes of a file too new for its dates to tell; otherwise 0
  double age;        // seconds since a file last changed; 0 if that is not known
  bool hollow;       // missing or empty, as a file is in the middle of a save
} sighting;

typedef struct watched {
  char *path;
  bool is_folder;
  sighting last;
  bool wanted;   // it has been named since watch_doubt_all
  bool settling; // it has changed, and counts as saved at `settled`
  double settled;
  bool changed; // it is one of those for which watch_poll last returned true
} watched;

// Zero all but `search`, which must outlive it.
typedef struct watch {
  const search_path *search;
  watched *items;
  int count;
  double looked, next_look; // system_seconds
} watch;

// Name a path before reading it, so that no save falls between the two. It need not exist.
void watch_file(watch *self, const char *path);
void watch_folder(watch *self, const char *path);
void watch_free(watch *self);

// Returns true once for each burst of changes, when it is over. Call it as often as you like. It
// waits up to 20 ms for a burst that is ending.
bool watch_poll(watch *self);

// Together, these stop watching whatever is not named again between them.
void watch_doubt_all(watch *self);
void watch_drop_doubted(watch *self);

#endif
