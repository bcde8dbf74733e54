// Notices when files and folders change. It asks the search path again and again what a path leads
// to, so it also sees a file that appears, goes, or is covered by one in a later layer. What
// is in an archive changes when search_path_refresh loads that again.
#ifndef MD25_FILES_FILE_WATCH_H
#define MD25_FILES_FILE_WATCH_H

#include "search_path.h"

#include <stdint.h>

// What a path led to at one poll.
typedef struct path_state {
  uint64_t
      stamp; // a hash of a file's place, size and dates, of its archive's, or of a folder's names
  uint64_t contents; // a hash of the bytes of a file too new for its dates to tell; otherwise 0
  double age;        // seconds since a file last changed; 0 if that is not known
  bool is_empty;     // missing or empty, as a file is in the middle of a save
} path_state;

typedef struct watched {
  char *path;
  bool is_folder;
  path_state last;
  bool wanted;   // watch_file or watch_folder has named it since watch_mark_unwanted
  bool settling; // it has changed, and counts as saved at `settles_at`
  double settles_at;
  bool changed; // it was in the burst of changes that watch_poll last returned true for
} watched;

// Zero all but `interval` and `search`, which must outlive it.
typedef struct watch {
  const search_path *search;
  double interval; // seconds between looks; 0 for 0.03
  watched *items;
  int count;
  double last_poll, next_poll; // system_seconds
  double settles_at; // when the last burst that was seen ends, or ended, if nothing more changes
} watch;

// Name a path before reading it, so that no save falls between the two. It need not exist.
void watch_file(watch *self, const char *path);
void watch_folder(watch *self, const char *path);
void watch_free(watch *self);

// Returns true once for each burst of changes, when it is over. Call it as often as you like. It
// never waits.
bool watch_poll(watch *self);

// Counts all that has changed since as part of the last burst, as after the search path is rebuilt.
void watch_catch_up(watch *self);

// Together, these stop watching whatever is not named again between them.
void watch_mark_unwanted(watch *self);
void watch_drop_unwanted(watch *self);

#endif
