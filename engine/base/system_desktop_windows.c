#include "base/system_desktop.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/system_windows.h"

#include <shellapi.h>
#include <shlobj.h>
#include <shlwapi.h>
#include <stdlib.h>
#include <string.h>

// The programs that are trusted with .lua, which may as well be associated with an interpreter.
static const wchar_t *const code_editors[] = {
    L"Code.exe", L"VSCodium.exe", L"notepad++.exe", L"sublime_text.exe", L"gvim.exe",
    L"kate.exe", L"geany.exe",    L"SciTE.exe",     L"zbstudio.exe"};

char *system_documents_folder(void) {
  wchar_t wide[MAX_PATH];
  if (SHGetFolderPathW(NULL, CSIDL_PERSONAL | CSIDL_FLAG_CREATE, NULL, 0, wide) != S_OK)
    return NULL;
  path_buffer folder;
  return windows_narrow(wide, folder) ? system_real_path(folder) : NULL;
}

// A path as other programs take it, with backslashes. Free it with SDL_free.
static wchar_t *native_form(const char *before, const char *path, const char *after) {
  char *text = text_format("%s%s%s", before, path, after);
  for (char *c = text; (c = strchr(c, '/'));) *c = '\\';
  wchar_t *wide = (wchar_t *)SDL_iconv_string("UTF-16LE", "UTF-8", text, strlen(text) + 1);
  free(text);
  return wide;
}

// Windows would hand a .bat or a .cmd to a shell, so only an .exe is started. No name on Windows
// has a quote in it.
static bool start_with(const wchar_t *program, const char *path) {
  if (_wcsicmp(PathFindExtensionW(program), L".exe") != 0 || strchr(path, '"')) return false;
  path_buffer name;
  if (!windows_narrow(program, name)) return false;
  char *before = text_format("\"%s\" \"", name);
  wchar_t *line = native_form(before, path, "\"");
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION child;
  bool started = line && CreateProcessW(NULL, line, NULL, NULL, FALSE, CREATE_NEW_CONSOLE, NULL,
                                        NULL, &startup, &child);
  if (started) {
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
  }
  SDL_free(line);
  free(before);
  return started;
}

static bool find_associated(const wchar_t *ending, wchar_t program[MAX_PATH]) {
  DWORD size = MAX_PATH;
  return AssocQueryStringW(ASSOCF_NOTRUNCATE | ASSOCF_INIT_IGNOREUNKNOWN, ASSOCSTR_EXECUTABLE,
                           ending, L"open", program, &size) == S_OK;
}

// CreateProcessW would try the working folder first, which may be a stranger's.
static bool find_on_path(const wchar_t *name, wchar_t program[MAX_PATH]) {
  const wchar_t *folders = _wgetenv(L"PATH");
  DWORD length = folders ? SearchPathW(folders, name, L".exe", MAX_PATH, program, NULL) : 0;
  return length > 0 && length < MAX_PATH;
}

static bool is_code_editor(const wchar_t *program) {
  for (int i = 0; i < COUNT_OF(code_editors); i++) {
    if (_wcsicmp(PathFindFileNameW(program), code_editors[i]) == 0) return true;
  }
  return false;
}

bool system_edit_file(const char *path) {
  const wchar_t *chosen = _wgetenv(L"MD25_EDITOR");
  wchar_t program[MAX_PATH];
  if (chosen && *chosen) return find_on_path(chosen, program) && start_with(program, path);
  if (find_associated(L".lua", program) && is_code_editor(program) && start_with(program, path))
    return true;
  if (find_associated(L".txt", program) && start_with(program, path)) return true;
  return GetSystemDirectoryW(program, MAX_PATH) && PathAppendW(program, L"notepad.exe") &&
         start_with(program, path);
}

// The last backslash keeps Windows from taking "mod" for a "mod.bat" beside it.
bool system_show_folder(const char *path) {
  wchar_t *folder = native_form("", path, "\\");
  bool shown =
      folder && (INT_PTR)ShellExecuteW(NULL, L"explore", folder, NULL, NULL, SW_SHOWNORMAL) > 32;
  SDL_free(folder);
  return shown;
}

// A write to a console that has gone would count as a failure.
static void silence_if_console(FILE *stream) {
  if (system_is_terminal(stream)) freopen("NUL", "w", stream);
}

bool system_leave_console(void) {
  DWORD first = 0, sharers = GetConsoleProcessList(&first, 1);
  if (sharers != 1) return sharers == 0;
  silence_if_console(stdout);
  silence_if_console(stderr);
  FreeConsole();
  return true;
}
