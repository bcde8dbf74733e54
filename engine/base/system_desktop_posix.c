#define _XOPEN_SOURCE 700

#include "base/system_desktop.h"

#include "base/memory.h"
#include "base/text.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// Tried in turn, where the desktop names no editor for plain text.
static const char *const editors[] = {"code",     "gnome-text-editor", "gedit", "kate",  "kwrite",
                                      "mousepad", "featherpad",        "xed",   "pluma", "geany"};

char *system_documents_folder(void) {
  const char *home = getenv("HOME");
  if (!home || system_path_kind(home) != PATH_FOLDER) return NULL;
  char *documents = text_format("%s/Documents", home);
  if (system_path_kind(documents) == PATH_FOLDER) return documents;
  free(documents);
  return text_copy(home);
}

// `words` ends with NULL, and `output` is a descriptor or -1. The program gets a process group of
// its own, so that Ctrl+C in the terminal leaves it running. Returns its id, or 0.
static pid_t start(const char *const *words, int output) {
  while (waitpid(-1, NULL, WNOHANG) > 0) continue; // those that were started before, and have ended
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (output >= 0) posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  int error = posix_spawnp(&child, words[0], &files, &attributes, (char *const *)words, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error ? 0 : child;
}

static bool start_with(const char *program, const char *path) {
  return start((const char *[]){program, path, NULL}, -1) != 0;
}

static bool succeeds(pid_t child) {
  int status = 0;
  return child && waitpid(child, &status, 0) == child && status == 0;
}

// xdg-open would go by the file's own type, so this asks which program takes plain text.
static bool start_desktop_editor(const char *path) {
  int ends[2];
  if (pipe(ends) != 0) return false;
  pid_t query =
      start((const char *[]){"xdg-mime", "query", "default", "text/plain", NULL}, ends[1]);
  close(ends[1]);
  char entry[256] = "";
  bool named = query && read(ends[0], entry, sizeof entry - 1) > 0;
  close(ends[0]);
  entry[strcspn(entry, "\n")] = '\0';
  return succeeds(query) && named &&
         succeeds(start((const char *[]){"gtk-launch", entry, path, NULL}, -1));
}

bool system_edit_file(const char *path) {
  const char *chosen = getenv("MD25_EDITOR");
  if (chosen && *chosen) return start_with(chosen, path);
  bool started = start_desktop_editor(path);
  for (int i = 0; !started && i < COUNT_OF(editors); i++) started = start_with(editors[i], path);
  return started;
}

bool system_show_folder(const char *path) {
  return start_with("xdg-open", path);
}

bool system_leave_console(void) {
  return !system_is_terminal(stderr);
}
