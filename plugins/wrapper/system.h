// The wrappers' calls on the operating system. Paths are UTF-8, with '/' between folders.
#ifndef WRAPPER_SYSTEM_H
#define WRAPPER_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

// ---- Paths -------------------------------------------------------------------------------------

enum { PATH_SIZE = 4096 }; // in bytes, with the terminator

// Converts a path that an engine has given. On Windows that may have backslashes, and is in the
// ANSI code page unless it is valid UTF-8.
void system_path_from_engine(char path[PATH_SIZE], const char *given);

bool system_is_absolute(const char *path);

// Whether the path itself names another machine, as //host/share does on Windows.
bool system_is_remote(const char *path);

// The files of the wrapper and of the engine. Either is "" if the system will not say.
void system_wrapper_path(char path[PATH_SIZE]);
void system_engine_path(char path[PATH_SIZE]);

// ---- Files -------------------------------------------------------------------------------------

// Both are binary, and set errno on failure. The second fails if anything has that name already.
FILE *system_file_open(const char *path);
FILE *system_file_create(const char *path);

void system_file_remove(const char *path);

// ---- Libraries ---------------------------------------------------------------------------------

// Marks a function that the engine looks up in the wrapper.
#ifdef _WIN32
#define SYSTEM_EXPORT __declspec(dllexport)
#else
#define SYSTEM_EXPORT __attribute__((visibility("default")))
#endif

typedef struct system_library system_library;
typedef void system_function(void);

// After a failure, system_library_problem says why.
system_library *system_library_open(const char *path);
const char *system_library_problem(void);

void system_library_close(system_library *library); // NULL is ignored
system_function *system_library_function(system_library *library, const char *name); // or NULL
bool system_library_is_wrapper(system_library *library);

// The file names that engines give to a Quake 2 game library, ending in NULL.
extern const char *const system_quake2_libraries[];

// ---- Arithmetic --------------------------------------------------------------------------------

// An engine for Windows may keep the x87 at 24 or 53 bits of precision, and the C library's maths
// needs all 64. The mod runs between these two calls, and the game outside them, so that neither
// changes the other's results. Give the second what the first returned.
unsigned system_maths_begin(void);
void system_maths_end(unsigned engine_mode);

#endif
