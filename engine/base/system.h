// The calls on the operating system that neither C, SDL2 nor the files library has, or that C
// gets wrong on Windows. system_posix.c and system_windows.c each define them. Paths are UTF-8.
#ifndef ENGINE_SYSTEM_H
#define ENGINE_SYSTEM_H

#include "plugins/files/src/system.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Call it first, with main's arguments. It returns them in UTF-8, with no separator but '/', and
// they last until the end. From then on, the standard streams carry UTF-8 just as it is written,
// and writing past a limit on a file's size fails as it does on a full disk.
char **system_start(int *count, char **words);

// An environment variable, for the caller to free; NULL if it is missing or empty.
char *system_variable(const char *name);

// Places where a readable typeface is often installed, best first, ending in NULL.
extern const char *const system_fonts[];

// The one absolute name of something that exists, for the caller to free; otherwise NULL.
char *system_real_path(const char *path);

// On failure, errno says why.
bool system_make_folder(const char *path);

// Removes a file, a link or an empty folder. On failure, errno says why.
bool system_remove(const char *path);

// Where the user's temporary files go, as a path on disk, for the caller to free.
char *system_temporary_folder(void);

// What a symbolic link holds, for the caller to free; NULL if the path is not one.
char *system_link_target(const char *path);

// Of a file or a folder that exists. On failure, errno says why.
bool system_can_write(const char *path);

// The number of the descriptor that a path such as /dev/fd/3 stands for, or -1.
int system_descriptor_named(const char *path);

// A stream that writes where the descriptor does. Closing it leaves the descriptor open. On
// failure, returns NULL and errno says why.
FILE *system_open_descriptor(int descriptor);

// These open a binary stream: to a path, and to write and read a file that goes when it is closed.
// On failure, they return NULL and errno says why: EEXIST if `must_be_new` is not met.
FILE *system_open_to_write(const char *path, bool must_be_new);
FILE *system_open_scratch(void);

// Creates a file with an unused name in `folder`, to take the place of `replaced`, which may
// be NULL or missing. It has that file's mode and owner. On failure, or if `replaced` is read-only,
// returns NULL and errno says why. Either way the caller frees the name.
FILE *system_create_temporary(const char *folder, const char *replaced, char **name);

// Waits until all that was written is on the disk, unless the stream is a pipe or the like. On
// failure, errno says why.
bool system_sync(FILE *stream);

// Puts one file in another's place in a single step. On failure, errno says why.
bool system_replace_file(const char *from, const char *to);

// Between these two, all that is written to a stream is lost. The second takes what the first
// returns.
int system_mute(FILE *stream);
void system_unmute(FILE *stream, int muted);

bool system_is_terminal(FILE *stream);

// Why a socket has just failed to take its address.
const char *system_socket_failure(void);

// From this call on, Ctrl+C, a hangup or a request to terminate only sets system_stop_requested.
void system_catch_stop_requests(void);
bool system_stop_requested(void);

#endif
