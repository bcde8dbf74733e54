// The library's calls on the operating system, which system_posix.c and system_windows.c each
// define. Paths are UTF-8.
#ifndef MD25_FILES_SYSTEM_H
#define MD25_FILES_SYSTEM_H

#include "name_set.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Each of these parts the names in a path. The library itself writes only '/'.
extern const char system_separators[];

// The length of the "/" that starts an absolute path, or on Windows of a start such as "C:/", "C:"
// or "//server/share/". Any other path gives 0.
size_t system_root_length(const char *path);

// Respells a path that came from outside, in place, so that its only separator is '/'.
void system_use_slashes(char *path);

// Whether a path names another computer, which neither holds `known` nor has a drive letter here.
// Even to look for a file there, Windows would log in to it as the user.
bool system_is_on_unknown_server(const char *path, const char *known);

// In place of strerror.
const char *system_failure(int number);

typedef enum path_kind {
  PATH_MISSING,
  PATH_FILE,
  PATH_FOLDER,
  PATH_SPECIAL // a pipe, a socket or a device
} path_kind;

// Follows links.
path_kind system_path_kind(const char *path);

typedef struct file_status {
  int64_t size;
  int64_t written;    // when its contents last changed, in microseconds since 1970
  double age;         // seconds since it was last written, renamed or the like
  int64_t version[6]; // its inode, size and dates: these change whenever `age` starts again
} file_status;

// Follows links. Returns false unless the path leads to an ordinary file.
bool system_file_status(const char *path, file_status *result);

// Adds the names in a folder, without "." and "..". On failure, errno says why.
bool system_list_folder(const char *path, name_set *names);

typedef char path_buffer[4096]; // holds any path that the system takes

// Gives the one absolute name of something. Returns false if it does not exist.
bool system_resolve(const char *path, path_buffer real);

// Whether two paths lead to one file or folder, through links of either kind.
bool system_same_file(const char *first, const char *second);

// A binary stream, which does not keep others from saving the file. On failure, errno says why.
FILE *system_open_to_read(const char *path);

bool system_seek(FILE *stream, uint64_t offset);

// Moves to the start. A pipe has the size 0, and a device may claim any.
uint64_t system_stream_size(FILE *stream);

// Seconds on a clock that never goes back.
double system_seconds(void);

// Seconds for which the calling thread has run. Neither other threads nor waiting add to it.
double system_thread_seconds(void);

#endif
