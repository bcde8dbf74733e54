// What the files named system_windows.c share: the library's, and the program's.
#ifndef MD25_FILES_SYSTEM_WINDOWS_H
#define MD25_FILES_SYSTEM_WINDOWS_H

#include "system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef wchar_t wide_path[sizeof(path_buffer)];

// Turns UTF-8 into an absolute path that may pass Windows's usual limit of 260 characters. Refuses
// one with a name that no file can have, which Windows would take for a device, a hidden stream or
// another file. On failure, errno says why.
bool windows_widen(const char *path, wide_path wide);

// Turns UTF-16 into UTF-8. Returns false if there is no room.
bool windows_narrow(const wchar_t *wide, path_buffer text);

// Opens a file or a folder, and leaves others free to read, write, rename and delete it. The last
// three arguments are CreateFileW's. On failure, returns NULL and errno says why.
HANDLE windows_open(const char *path, DWORD access, DWORD creation, DWORD flags);

// A binary stream that takes over the handle, which may be NULL. `mode` is fopen's.
FILE *windows_stream(HANDLE file, const char *mode);

// Sets errno from GetLastError, and returns false.
bool windows_fail(void);

#endif
