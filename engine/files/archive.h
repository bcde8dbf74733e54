// A .pak or a .pk3, read as a folder would be. Names match in any letter case, exact first, with
// either slash. The file is open only during a call, so any number of archives can be in use.
#ifndef ENGINE_ARCHIVE_H
#define ENGINE_ARCHIVE_H

#include "base/name_set.h"
#include "base/system.h"
#include "files/input_file.h"

typedef struct archive archive;

// Returns NULL after reporting an error. An entry whose name leads outside is reported and left
// out.
archive *archive_open(const char *path);

// The same for an archive that has been read from another one. `name` is for messages. It takes
// over the bytes.
archive *archive_open_bytes(const char *name, input_file contents);

// One folder of `whole` as an archive of its own, in which that folder is named `mount`; "" is the
// top. `whole` must outlive it.
archive *archive_open_folder(const archive *whole, const char *folder, const char *mount);

void archive_close(archive *self); // NULL is ignored

path_kind archive_kind(const archive *self, const char *name);

input_file archive_read(const archive *self, const char *name);

// Adds the names of a folder's entries of one kind.
void archive_list(const archive *self, const char *folder, path_kind kind, name_set *names);

#endif
