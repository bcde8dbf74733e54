// Writing a file all at once: a failure leaves any earlier file of that name whole.
#ifndef ENGINE_OUTPUT_FILE_H
#define ENGINE_OUTPUT_FILE_H

#include "plugins/files/src/file_type.h"
#include "plugins/files/src/search_path.h"

#include <stdio.h>

// All of these return false after reporting an error.

// Fills the stream. It need not check its writes; it returns false for any other failure, after
// reporting it.
typedef bool output_writer(FILE *stream, void *user);

// Checks that the way to a file or a folder has no pipe of a stranger's on it, and no link out of a
// stranger's folder. That is any mod, and any folder that `inputs` gives a boundary to.
bool output_check_links(const char *path, const search_path *inputs);

// Checks that a file can be written, and would replace no file of another type, none that `inputs`
// has read so far, and no skin that one of those names. Call it before long work, to refuse at
// once, and again when all has been read.
bool output_file_check(const char *path, file_type type, const search_path *inputs);

// These refuse a name that promises another kind of file than `command` writes. `ending` is such as
// ".obj". A name with no extension promises nothing.
bool output_check_file_name(const char *path, const char *command, const char *ending);
bool output_check_folder_name(const char *path, const char *command);

// A file that is replaced keeps its mode, and a link stays a link. A pipe, a device or a descriptor
// such as /dev/stdout is written directly.
bool output_file_write(const char *path, output_writer *write, void *user);

// Writes and syncs a temporary file in `folder`, for the caller to rename to `path`. It has the
// mode of `replaced`, which may be NULL. Returns its name, for the caller to free, or else NULL.
char *output_file_stage(const char *path, const char *folder, const char *replaced,
                        output_writer *write, void *user);

#endif
