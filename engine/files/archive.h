// A .pak or a .pk3, read as a folder would be. Names match in any letter case, exact first, with
// either slash.
#ifndef ENGINE_ARCHIVE_H
#define ENGINE_ARCHIVE_H

#include "base/name_set.h"
#include "base/system.h"
#include "files/input_file.h"

typedef struct archive archive;

// Returns NULL after reporting an error. An entry whose name leads outside is reported and left
// out.
archive *archive_open(const char *path);
void archive_close(archive *self); // NULL is ignored

path_kind archive_kind(const archive *self, const char *name);

// The entry must be a file.
input_file archive_read(const archive *self, const char *name);

// Adds the names of a folder's entries of one kind.
void archive_list(const archive *self, const char *folder, path_kind kind, name_set *names);

#endif
