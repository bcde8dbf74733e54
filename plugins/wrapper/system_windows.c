// The engine's process has its own code page, which is seldom UTF-8. So every call here is wide.
#define WIN32_LEAN_AND_MEAN

#include "system.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#ifdef _WIN64
const char *const system_quake2_libraries[] = {"gamex86_64.dll", "gamex64.dll", "game.dll", NULL};
#else
const char *const system_quake2_libraries[] = {"gamex86.dll", "game.dll", NULL};
#endif

// ---- Paths -------------------------------------------------------------------------------------

typedef wchar_t wide_path[PATH_SIZE];

// Returns `wide`, which is empty if the text is not valid in that code page.
static wchar_t *widen(wide_path wide, const char *text, UINT code_page) {
  if (!MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, text, -1, wide, PATH_SIZE)) *wide = 0;
  return wide;
}

static void narrow(char path[PATH_SIZE], const wchar_t *wide) {
  if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, PATH_SIZE, NULL, NULL)) *path = '\0';
  for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
}

void system_path_from_engine(char path[PATH_SIZE], const char *given) {
  wide_path wide;
  if (!*widen(wide, given, CP_UTF8)) widen(wide, given, CP_ACP);
  narrow(path, wide);
}

bool system_is_absolute(const char *path) {
  return path[0] == '/' || (path[0] && path[1] == ':');
}

// The second form is /??/UNC/host/share.
bool system_is_remote(const char *path) {
  return path[0] == '/' && (path[1] == '/' || path[1] == '?');
}

static HMODULE wrapper_module(void) {
  HMODULE module = NULL;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                         GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     (const wchar_t *)system_quake2_libraries, &module);
  return module;
}

static void module_path(char path[PATH_SIZE], HMODULE module) {
  wide_path wide = L"";
  if (GetModuleFileNameW(module, wide, PATH_SIZE) == PATH_SIZE) *wide = 0;
  narrow(path, wide);
}

void system_wrapper_path(char path[PATH_SIZE]) {
  module_path(path, wrapper_module());
}

void system_engine_path(char path[PATH_SIZE]) {
  module_path(path, NULL);
}

// ---- Files -------------------------------------------------------------------------------------

FILE *system_file_open(const char *path) {
  wide_path wide;
  return _wfopen(widen(wide, path, CP_UTF8), L"rb");
}

// Windows' own C library ignores the "x" in a mode.
FILE *system_file_create(const char *path) {
  wide_path wide;
  int descriptor = _wopen(widen(wide, path, CP_UTF8), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                          _S_IREAD | _S_IWRITE);
  FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
  if (descriptor >= 0 && !file) _close(descriptor);
  return file;
}

void system_file_remove(const char *path) {
  wide_path wide;
  _wremove(widen(wide, path, CP_UTF8));
}

// ---- Libraries ---------------------------------------------------------------------------------

static const char *problem = "";

static const char *explain(DWORD error, const wchar_t *path) {
  if (GetFileAttributesW(path) == INVALID_FILE_ATTRIBUTES) return "there is no such file";
  if (error == ERROR_MOD_NOT_FOUND) return "it needs another DLL, which is missing";
  if (error != ERROR_BAD_EXE_FORMAT) return "Windows would not load it";
  return sizeof(void *) == 8 ? "it is not a 64-bit DLL, as this engine needs"
                             : "it is not a 32-bit DLL, as this engine needs";
}

// The path is made whole, since Windows would search its own folders for a relative one.
system_library *system_library_open(const char *path) {
  wide_path wide, whole = L"";
  GetFullPathNameW(widen(wide, path, CP_UTF8), PATH_SIZE, whole, NULL);
  UINT engine_mode = SetErrorMode(SEM_FAILCRITICALERRORS); // no message box
  HMODULE module = LoadLibraryW(whole);
  if (!module) problem = explain(GetLastError(), whole);
  SetErrorMode(engine_mode);
  return (system_library *)module;
}

const char *system_library_problem(void) {
  return problem;
}

void system_library_close(system_library *library) {
  if (library) FreeLibrary((HMODULE)library);
}

system_function *system_library_function(system_library *library, const char *name) {
  return (system_function *)GetProcAddress((HMODULE)library, name);
}

bool system_library_is_wrapper(system_library *library) {
  return (HMODULE)library == wrapper_module();
}

// ---- Arithmetic --------------------------------------------------------------------------------

// _controlfp cannot set the precision in a 64-bit program, where MinGW's maths still uses the x87.
static unsigned exchange_x87_mode(unsigned mode) {
  unsigned short before = 0, after = (unsigned short)mode;
  __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(before) : "m"(after) : "memory");
  return before;
}

unsigned system_maths_begin(void) {
  enum { FULL_PRECISION = 0x37f }; // 64 bits, rounded to the nearest, with no traps
  return exchange_x87_mode(FULL_PRECISION);
}

void system_maths_end(unsigned engine_mode) {
  exchange_x87_mode(engine_mode);
}
