#include "system_windows.h"

#include "memory.h"
#include "text.h"

#include <errno.h>
#include <io.h>
#include <math.h>
#include <string.h>
#include <wchar.h>

// ---- Errors ------------------------------------------------------------------------------------

static bool fail_with(int number) {
  errno = number;
  return false;
}

bool windows_fail(void) {
  static const struct {
    DWORD code;
    int number;
  } errors[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                {ERROR_PATH_NOT_FOUND, ENOENT},
                {ERROR_INVALID_DRIVE, ENOENT},
                {ERROR_BAD_PATHNAME, ENOENT},
                {ERROR_BAD_NETPATH, ENOENT},
                {ERROR_BAD_NET_NAME, ENOENT},
                {ERROR_DIRECTORY, ENOTDIR},
                {ERROR_ACCESS_DENIED, EACCES},
                {ERROR_WRITE_PROTECT, EROFS},
                {ERROR_SHARING_VIOLATION, EBUSY},
                {ERROR_LOCK_VIOLATION, EBUSY},
                {ERROR_USER_MAPPED_FILE, EBUSY},
                {ERROR_FILE_EXISTS, EEXIST},
                {ERROR_ALREADY_EXISTS, EEXIST},
                {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
                {ERROR_DISK_FULL, ENOSPC},
                {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                {ERROR_OUTOFMEMORY, ENOMEM},
                {ERROR_INVALID_NAME, EILSEQ},
                {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
                {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
                {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                {ERROR_CANT_RESOLVE_FILENAME, ELOOP}};
  DWORD code = GetLastError();
  for (int i = 0; i < COUNT_OF(errors); i++) {
    if (errors[i].code == code) return fail_with(errors[i].number);
  }
  return fail_with(EIO);
}

const char *system_failure(int number) {
  if (number == EBUSY) return "another program has it open; close that, and try again";
  if (number == ELOOP) return "Too many levels of symbolic links";
  if (number != EILSEQ) return strerror(number);
  return "Windows allows no name such as NUL or CON, none that ends in a dot or a space, and none "
         "with any of < > : \" | ? *";
}

// ---- Paths as text -----------------------------------------------------------------------------

const char system_separators[] = "/\\";

// The length of a path's first name, with the separator after it.
static size_t step_length(const char *path) {
  size_t length = strcspn(path, system_separators);
  return length + (path[length] != '\0');
}

size_t system_root_length(const char *path) {
  size_t leading = strspn(path, system_separators);
  if (leading == 2) {
    size_t share = leading + step_length(path + leading);
    return share + step_length(path + share);
  }
  if (leading > 0) return 1;
  char drive = (char)(path[0] | ('a' - 'A'));
  if (drive < 'a' || drive > 'z' || path[1] != ':') return 0;
  return strspn(path + 2, system_separators) > 0 ? 3 : 2;
}

static void drop_bytes(char *text, size_t count) {
  memmove(text, text + count, strlen(text + count) + 1);
}

void system_use_slashes(char *path) {
  for (char *c = path; (c = strchr(c, '\\'));) *c = '/';
  if (text_starts_with(path, "//?/UNC/")) drop_bytes(path + 2, strlen("?/UNC/"));
  if (text_starts_with(path, "//?/")) drop_bytes(path, strlen("//?/"));
}

// Such a name means the device in every folder, and with any extension.
static bool is_device(const char *name) {
  static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
  size_t stem = strcspn(name, "./\\");
  while (stem > 0 && name[stem - 1] == ' ') stem--;
  for (int i = 0; i < COUNT_OF(devices); i++) {
    if (stem == strlen(devices[i]) && text_starts_with(name, devices[i])) return true;
  }
  return stem == 4 && (text_starts_with(name, "com") || text_starts_with(name, "lpt")) &&
         name[3] >= '1' && name[3] <= '9';
}

// Of a path's first name.
static bool is_legal(const char *name) {
  size_t length = strcspn(name, system_separators);
  if (length <= 2 && strspn(name, ".") == length) return true;
  for (size_t i = 0; i < length; i++) {
    if ((unsigned char)name[i] < ' ' || strchr("<>:\"|?*", name[i])) return false;
  }
  return name[length - 1] != '.' && name[length - 1] != ' ' && !is_device(name);
}

// The "servers" . and ? hold devices.
static bool has_legal_names(const char *path) {
  if (strspn(path, system_separators) >= 2 && strchr(".?/\\", path[2])) return false;
  for (const char *name = path + system_root_length(path); *name; name += step_length(name)) {
    if (!is_legal(name)) return false;
  }
  return true;
}

bool windows_widen(const char *path, wide_path wide) {
  static const wchar_t for_drive[] = L"\\\\?\\", for_share[] = L"\\\\?\\UNC";
  enum { ROOM = sizeof(wide_path) / sizeof(wchar_t) - COUNT_OF(for_share) };
  if (!*path) return fail_with(ENOENT);
  if (!has_legal_names(path)) return fail_with(EILSEQ);
  if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, ROOM))
    return windows_fail();
  wide_path full;
  DWORD length = GetFullPathNameW(wide, ROOM, full, NULL);
  if (length == 0) return windows_fail();
  if (length >= ROOM) return fail_with(ENAMETOOLONG);
  bool is_shared = full[0] == L'\\';
  wcscpy(wide, is_shared ? for_share : for_drive);
  wcscat(wide, full + is_shared);
  return true;
}

bool windows_narrow(const wchar_t *wide, path_buffer text) {
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof(path_buffer), NULL, NULL) ||
         windows_fail();
}

// ---- Files -------------------------------------------------------------------------------------

HANDLE windows_open(const char *path, DWORD access, DWORD creation, DWORD flags) {
  wide_path wide;
  if (!windows_widen(path, wide)) return NULL;
  HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            NULL, creation, flags, NULL);
  if (file != INVALID_HANDLE_VALUE) return file;
  windows_fail();
  return NULL;
}

FILE *windows_stream(HANDLE file, const char *mode) {
  if (!file) return NULL;
  int descriptor = _open_osfhandle((intptr_t)file, 0);
  if (descriptor < 0) CloseHandle(file);
  FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
  if (!stream && descriptor >= 0) _close(descriptor);
  return stream;
}

FILE *system_open_to_read(const char *path) {
  return windows_stream(windows_open(path, GENERIC_READ, OPEN_EXISTING, 0), "rb");
}

// A handle with no right to the contents is in nobody's way. It follows links.
static HANDLE open_to_ask(const char *path) {
  return windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

// `dates` may be NULL.
static bool ask(const char *path, BY_HANDLE_FILE_INFORMATION *facts, FILE_BASIC_INFO *dates) {
  HANDLE file = open_to_ask(path);
  if (!file) return false;
  bool told = GetFileInformationByHandle(file, facts) &&
              (!dates || GetFileInformationByHandleEx(file, FileBasicInfo, dates, sizeof *dates));
  CloseHandle(file);
  return told;
}

path_kind system_path_kind(const char *path) {
  wide_path wide;
  if (!windows_widen(path, wide)) return PATH_MISSING;
  BY_HANDLE_FILE_INFORMATION facts = {.dwFileAttributes = GetFileAttributesW(wide)};
  if (facts.dwFileAttributes == INVALID_FILE_ATTRIBUTES) return PATH_MISSING;
  bool may_be_link = facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT;
  if (may_be_link && !ask(path, &facts, NULL)) return PATH_MISSING;
  return facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

static int64_t from_halves(DWORD high, DWORD low) {
  return (int64_t)((uint64_t)high << 32 | low);
}

// Windows counts time in tenths of a microsecond, from 1601.
static int64_t ticks_of(FILETIME time) {
  return from_halves(time.dwHighDateTime, time.dwLowDateTime);
}

static const double seconds_a_tick = 1e-7;

bool system_file_status(const char *path, file_status *result) {
  static const int64_t start_of_1970 = 116444736000000000;
  BY_HANDLE_FILE_INFORMATION facts;
  FILE_BASIC_INFO dates;
  if (!ask(path, &facts, &dates) || facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return false;
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  int64_t size = from_halves(facts.nFileSizeHigh, facts.nFileSizeLow);
  int64_t written = dates.LastWriteTime.QuadPart;
  int64_t changed = dates.ChangeTime.QuadPart ? dates.ChangeTime.QuadPart : written; // FAT has none
  *result = (file_status){
      .size = size,
      .written = (written - start_of_1970) / 10,
      .age = (double)(ticks_of(now) - changed) * seconds_a_tick,
      .version = {from_halves(facts.nFileIndexHigh, facts.nFileIndexLow), size, written, changed}};
  return true;
}

bool system_list_folder(const char *path, name_set *names) {
  wide_path pattern;
  if (!windows_widen(path, pattern)) return false;
  wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
  WIN32_FIND_DATAW entry;
  HANDLE folder = FindFirstFileW(pattern, &entry);
  if (folder == INVALID_HANDLE_VALUE) {
    bool is_empty_drive = GetLastError() == ERROR_FILE_NOT_FOUND; // which has not even "."
    windows_fail();
    if (errno == ENOMEM) names->incomplete = true;
    return is_empty_drive && system_path_kind(path) == PATH_FOLDER;
  }
  do {
    path_buffer name;
    if (windows_narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
      name_set_append(names, name);
  } while (FindNextFileW(folder, &entry));
  name_set_sort(names);
  FindClose(folder);
  return true;
}

// Some drives, such as those in memory, tell no final name. A link that led off one would.
bool system_resolve(const char *path, path_buffer real) {
  HANDLE file = open_to_ask(path);
  if (!file) return false;
  wide_path wide;
  DWORD length = GetFinalPathNameByHandleW(file, wide, COUNT_OF(wide), FILE_NAME_NORMALIZED);
  if (length == 0) length = GetFinalPathNameByHandleW(file, wide, COUNT_OF(wide), FILE_NAME_OPENED);
  CloseHandle(file);
  if (length >= COUNT_OF(wide)) return fail_with(ENAMETOOLONG);
  if ((length == 0 && !windows_widen(path, wide)) || !windows_narrow(wide, real)) return false;
  system_use_slashes(real);
  size_t end = strlen(real);
  if (end > system_root_length(real) && real[end - 1] == '/') real[end - 1] = '\0';
  return true;
}

// Some servers give every file the number 0.
bool system_same_file(const char *first, const char *second) {
  BY_HANDLE_FILE_INFORMATION a, b;
  if (!ask(first, &a, NULL) || !ask(second, &b, NULL)) return false;
  int64_t number = from_halves(a.nFileIndexHigh, a.nFileIndexLow);
  if (a.dwVolumeSerialNumber != b.dwVolumeSerialNumber ||
      number != from_halves(b.nFileIndexHigh, b.nFileIndexLow))
    return false;
  path_buffer real[2];
  return number != 0 || (system_resolve(first, real[0]) && system_resolve(second, real[1]) &&
                         strcmp(real[0], real[1]) == 0);
}

// ---- Other computers ---------------------------------------------------------------------------

static bool names_same_server(const char *first, const char *second) {
  size_t length = strspn(first, "/") == 2 ? 2 + step_length(first + 2) : 0;
  return length > 0 && _strnicmp(first, second, length) == 0;
}

// Whether something that exists is on the server that a path names.
static bool is_on_server(const char *known, const char *path) {
  path_buffer real;
  return names_same_server(known, path) ||
         (system_resolve(known, real) && names_same_server(real, path));
}

bool system_is_on_unknown_server(const char *path, const char *known) {
  if (strspn(path, system_separators) < 2 || is_on_server(known, path)) return false;
  for (char drive[] = "A:/"; *drive <= 'Z'; ++*drive) {
    if (GetDriveTypeW((wchar_t[]){(wchar_t)*drive, L':', L'\\', 0}) == DRIVE_REMOTE &&
        is_on_server(drive, path))
      return false;
  }
  return true;
}

// ---- Streams and clocks ------------------------------------------------------------------------

bool system_seek(FILE *stream, uint64_t offset) {
  return offset <= INT64_MAX && _fseeki64(stream, (int64_t)offset, SEEK_SET) == 0;
}

uint64_t system_stream_size(FILE *stream) {
  int64_t size = _filelengthi64(_fileno(stream));
  return system_seek(stream, 0) && size > 0 ? (uint64_t)size : 0;
}

double system_seconds(void) {
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}

// Windows adds to a thread's time only at each interrupt of its timer, so a rule that ran for a
// microsecond would now and then be charged a whole interval. This moves with the wall clock
// instead, as far as the thread's time allows.
double system_thread_seconds(void) {
  static const double longest_interval = 1.0 / 64;
  static _Thread_local double reading, read_at;
  FILETIME started, ended, in_kernel = {0}, in_program = {0};
  GetThreadTimes(GetCurrentThread(), &started, &ended, &in_kernel, &in_program);
  double counted = (double)(ticks_of(in_kernel) + ticks_of(in_program)) * seconds_a_tick;
  double now = system_seconds();
  reading = fmin(reading + (now - read_at), counted + longest_interval);
  read_at = now;
  return reading;
}
