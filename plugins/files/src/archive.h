// A .pak or a .pk3, read as a folder would be. Names match in any letter case, exact first, with
// either slash. The file is open only during a call, so any number of archives can be in use.
#ifndef MD25_FILES_ARCHIVE_H
#define MD25_FILES_ARCHIVE_H

#include "context.h"
#include "input_file.h"
#include "system.h"

typedef struct archive archive;

// Returns NULL after reporting an error. An entry whose name leads outside is reported and left
// out. `context` must outlive the archive.
archive *archive_open(files_context *context, const char *path);

// The same for an archive that has been read already. `name` is for messages. It takes over the
// bytes.
archive *archive_open_bytes(files_context *context, const char *name, input_file contents);

// An archive that is empty until it is loaded or refreshed. If `outer` is not NULL, `path` starts
// with that archive's, and leads to an entry of it; `outer` must outlive the result.
archive *archive_create(files_context *context, const char *path, const archive *outer);

// Reads the directory as it is now. After an error, which it reports, it returns false and the old
// directory stays.
bool archive_load(archive *self);

// Loads an archive that has been replaced, once that is whole, and empties one that has been
// removed. Returns whether it did either.
bool archive_refresh(archive *self);

void archive_close(archive *self); // NULL is ignored

const char *archive_path(const archive *self); // as one on disk

// Differs for each version of the file that has been loaded.
uint64_t archive_stamp(const archive *self);

path_kind archive_kind(const archive *self, const char *name);

input_file archive_read(const archive *self, const char *name);

// Adds the names of a folder's entries of one kind.
void archive_list(const archive *self, const char *folder, path_kind kind, name_set *names);

#endif
