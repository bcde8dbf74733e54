// The files of a folder that `md25 pack --for` wrote, with the edits to its source mod laid over.
//
// Rules, sidecars and the game's table are read from the source, unless the packed copy is the one
// that was last seen to be saved. The rest is always the packed copy, since pack converts it.
// A sidecar that pack has merged is read only if the source is gone.
#ifndef WRAPPER_PACKED_FILES_H
#define WRAPPER_PACKED_FILES_H

#include <md25/files.h>

typedef struct packed_files packed_files;

// `source` may be NULL, and `table` must outlive the result. A folder that cannot be used is
// reported, and still watched. Returns NULL only if memory runs out.
packed_files *packed_files_open(const char *folder, const char *source, const char *table,
                                const md25_files_options *options);
void packed_files_close(packed_files *self); // NULL is ignored

const md25_host *packed_files_host(const packed_files *self);

// The paths to load. The first is NULL if the folder is no mod, and the second if it names no
// rules.
const char *packed_files_character(const packed_files *self);
const char *packed_files_rules(const packed_files *self);

// Where the copy in use is, for people to read. It lasts until the next call.
const char *packed_files_place(const packed_files *self, const char *path);

typedef enum packed_change {
  PACKED_UNCHANGED,
  PACKED_SAVED,   // load the character and its rules again
  PACKED_REPACKED // md25-mod.txt is new, so open the files again first
} packed_change;

packed_change packed_files_poll(packed_files *self);

#endif
