#include "base/system.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"
#include "plugins/files/src/system_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <winioctl.h>
#include <winsock2.h>

const char *const system_fonts[] = {"C:/Windows/Fonts/segoeui.ttf", "C:/Windows/Fonts/arial.ttf",
                                    NULL};

// The caller frees the result.
static char *narrow(const wchar_t *wide) {
  int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char *text = allocate((size_t)size + 1, 1);
  WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  return text;
}

// ---- Starting ----------------------------------------------------------------------------------

static UINT shells_code_page;

static void restore_console(void) {
  fflush(stdout);
  SetConsoleOutputCP(shells_code_page);
}

// The backslashes go before the line is split, or the last of "my mod\" would escape its quote.
char **system_start(int *count, char **words) {
  SetDllDirectoryW(L""); // no DLL comes from the working folder, which may be a stranger's
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  setvbuf(stdout, NULL, _IOFBF, 1 << 16); // or a console would get each byte of a letter alone
  setvbuf(stderr, NULL, _IONBF, 0);       // which it is not, if it leads to a pipe or a file
  shells_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "system"); // or the window is stretched, and blurs

  wchar_t *line = _wcsdup(GetCommandLineW());
  for (wchar_t *c = line; c && (c = wcschr(c, L'\\'));) *c = L'/';
  wchar_t **wide = line ? CommandLineToArgvW(line, count) : NULL;
  free(line);
  if (!wide) memory_ran_out();
  words = allocate((size_t)*count + 1, sizeof *words);
  for (int i = 0; wide && i < *count; i++) {
    words[i] = narrow(wide[i]);
    system_use_slashes(words[i]);
  }
  LocalFree(wide);
  return words;
}

char *system_variable(const char *name) {
  wide_path wide;
  MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, COUNT_OF(wide));
  const wchar_t *value = _wgetenv(wide);
  return value && *value ? narrow(value) : NULL;
}

// ---- Paths -------------------------------------------------------------------------------------

bool system_make_folder(const char *path) {
  wide_path wide;
  return windows_widen(path, wide) && (CreateDirectoryW(wide, NULL) || windows_fail());
}

// The start of REPARSE_DATA_BUFFER, which only the headers for drivers have.
typedef struct link_data {
  DWORD tag;
  WORD size, reserved;
  WORD target_offset, target_size, label_offset, label_size; // in bytes
  wchar_t names[MAXIMUM_REPARSE_DATA_BUFFER_SIZE / 2];       // after 4 more bytes, in a symlink
} link_data;

// Junctions count. A file that OneDrive keeps does not, nor a disk that is mounted on a folder.
char *system_link_target(const char *path) {
  HANDLE file = windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                             FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
  if (!file) return NULL;
  link_data link = {0};
  DWORD size = 0;
  bool read = DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, NULL, 0, &link,
                              MAXIMUM_REPARSE_DATA_BUFFER_SIZE, &size, NULL);
  CloseHandle(file);
  bool is_symlink = link.tag == IO_REPARSE_TAG_SYMLINK;
  int start = link.target_offset / 2 + (is_symlink ? 2 : 0), end = start + link.target_size / 2;
  if (!read || (!is_symlink && link.tag != IO_REPARSE_TAG_MOUNT_POINT) ||
      end >= COUNT_OF(link.names))
    return NULL;
  link.names[end] = L'\0';
  char *target = narrow(link.names + start);
  bool is_disk = text_starts_with(target, "\\??\\Volume{") && text_ends_with(target, "}\\");
  if (text_starts_with(target, "\\??\\")) target[1] = '\\';
  system_use_slashes(target);
  if (!is_disk) return target;
  free(target);
  return NULL;
}

// It also fails for a library that a running game has loaded, which could be moved but not deleted.
bool system_can_write(const char *path) {
  bool is_folder = system_path_kind(path) == PATH_FOLDER;
  HANDLE file = windows_open(path, FILE_WRITE_DATA, OPEN_EXISTING,
                             is_folder ? FILE_FLAG_BACKUP_SEMANTICS : 0);
  if (file) CloseHandle(file);
  return file || (is_folder && errno == EBUSY);
}

// A virus scanner, an editor or a running game may have a file open for a moment. Returns whether
// to try again after a failure, having waited; if not, errno says why.
static bool wait_for_others(int *tries) {
  enum { MOST_TRIES = 50, PAUSE_MS = 20 };
  windows_fail();
  if ((errno != EBUSY && errno != EACCES) || ++*tries == MOST_TRIES) return false;
  Sleep(PAUSE_MS);
  return true;
}

bool system_replace_file(const char *from, const char *to) {
  wide_path source, target;
  if (!windows_widen(from, source) || !windows_widen(to, target)) return false;
  DWORD flags = system_path_kind(from) == PATH_FOLDER ? 0 : MOVEFILE_REPLACE_EXISTING;
  for (int tries = 0; !MoveFileExW(source, target, flags);) {
    if (wait_for_others(&tries)) continue;
    if (errno == EACCES && system_can_write(to)) errno = EBUSY; // Windows tells them not apart
    return false;
  }
  return true;
}

bool system_remove(const char *path) {
  wide_path wide;
  if (!windows_widen(path, wide)) return false;
  DWORD attributes = GetFileAttributesW(wide);
  if (attributes == INVALID_FILE_ATTRIBUTES) return windows_fail();
  bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
  for (int tries = 0; !(is_folder ? RemoveDirectoryW : DeleteFileW)(wide);) {
    if (!wait_for_others(&tries)) return false;
  }
  return true;
}

// ---- Streams -----------------------------------------------------------------------------------

static int descriptor_of_nowhere(void) {
  static int nowhere = -1;
  if (nowhere < 0) nowhere = _open("NUL", _O_WRONLY | _O_BINARY);
  return nowhere;
}

// Only the bare names count, which come from the user: a stranger's always has a folder before it.
int system_descriptor_named(const char *path) {
  if (text_compare(path, "CON") == 0 || strcmp(path, "/dev/stdout") == 0) return _fileno(stdout);
  return text_compare(path, "NUL") == 0 ? descriptor_of_nowhere() : -1;
}

FILE *system_open_descriptor(int descriptor) {
  int copy = _dup(descriptor);
  return copy < 0 ? NULL : _fdopen(copy, "wb");
}

FILE *system_open_to_write(const char *path, bool must_be_new) {
  DWORD creation = must_be_new ? CREATE_NEW : CREATE_ALWAYS;
  return windows_stream(windows_open(path, GENERIC_WRITE, creation, 0), "wb");
}

static char *unused_name(const char *folder) {
  static unsigned count;
  char *name = text_format(".md25-%lu-%llx-%u.tmp", GetCurrentProcessId(),
                           (unsigned long long)SDL_GetPerformanceCounter(), count++);
  char *path = path_join(folder, name);
  free(name);
  return path;
}

// The new file gets its rights from its folder.
FILE *system_create_temporary(const char *folder, const char *replaced, char **name) {
  *name = unused_name(folder);
  bool replaces = replaced && system_path_kind(replaced) == PATH_FILE;
  return replaces && !system_can_write(replaced) ? NULL : system_open_to_write(*name, true);
}

char *system_temporary_folder(void) {
  wide_path wide = L".";
  GetTempPathW(COUNT_OF(wide), wide);
  char *folder = narrow(wide);
  system_use_slashes(folder);
  return folder;
}

// The C library's tmpfile writes at the top of the drive, as only an administrator may.
FILE *system_open_scratch(void) {
  char *folder = system_temporary_folder(), *path = unused_name(folder);
  HANDLE file =
      windows_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE);
  free(path);
  free(folder);
  return windows_stream(file, "w+b");
}

static HANDLE handle_of(FILE *stream) {
  return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

bool system_sync(FILE *stream) {
  HANDLE file = handle_of(stream);
  return fflush(stream) == 0 &&
         (GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file) || windows_fail());
}

int system_mute(FILE *stream) {
  fflush(stream);
  int saved = _dup(_fileno(stream));
  if (saved >= 0) _dup2(descriptor_of_nowhere(), _fileno(stream));
  return saved;
}

void system_unmute(FILE *stream, int muted) {
  if (muted < 0) return;
  fflush(stream);
  _dup2(muted, _fileno(stream));
  _close(muted);
}

// _isatty would say so of NUL too.
bool system_is_terminal(FILE *stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode);
}

const char *system_socket_failure(void) {
  switch (WSAGetLastError()) {
  case WSAEADDRNOTAVAIL:
    return "this computer has no such address";
  case WSAEACCES:
    return "Windows does not allow that port";
  default:
    return "another program may have that port";
  }
}

// ---- Stopping ----------------------------------------------------------------------------------

static volatile sig_atomic_t stop_requested;

// Windows forgets a handler each time that it calls it.
static void note_stop_request(int number) {
  stop_requested = 1;
  signal(number, note_stop_request);
}

void system_catch_stop_requests(void) {
  signal(SIGINT, note_stop_request);
  signal(SIGBREAK, note_stop_request);
}

bool system_stop_requested(void) {
  return stop_requested != 0;
}
