#define _XOPEN_SOURCE 700

#include "base/system.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *const system_fonts[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",   // Debian, Ubuntu
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", // Fedora
    "/usr/share/fonts/TTF/DejaVuSans.ttf",               // Arch
    "/usr/share/fonts/dejavu/DejaVuSans.ttf",            // Alpine, Gentoo
    "/usr/share/fonts/truetype/DejaVuSans.ttf",          // openSUSE
    "/usr/local/share/fonts/dejavu/DejaVuSans.ttf",      // FreeBSD
    "/System/Library/Fonts/Helvetica.ttc",               // macOS
    NULL,
};

path_kind system_path_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return PATH_MISSING;
  if (S_ISDIR(status.st_mode)) return PATH_FOLDER;
  return S_ISREG(status.st_mode) ? PATH_FILE : PATH_SPECIAL;
}

bool system_file_status(const char *path, file_status *result) {
  struct stat status;
  struct timespec now;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  clock_gettime(CLOCK_REALTIME, &now);
  struct timespec written = status.st_mtim, changed = status.st_ctim;
  *result = (file_status){.size = status.st_size,
                          .age = difftime(now.tv_sec, changed.tv_sec) +
                                 (double)(now.tv_nsec - changed.tv_nsec) / 1e9,
                          .version = {(int64_t)status.st_ino, status.st_size, written.tv_sec,
                                      written.tv_nsec, changed.tv_sec, changed.tv_nsec}};
  return true;
}

bool system_list_folder(const char *path, name_set *names) {
  DIR *folder = opendir(path);
  if (!folder) return false;
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
    const char *name = entry->d_name;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) name_set_append(names, name);
  }
  name_set_sort(names);
  closedir(folder);
  return true;
}

char *system_real_path(const char *path) {
  return realpath(path, NULL);
}

bool system_make_folder(const char *path) {
  return mkdir(path, 0777) == 0;
}

FILE *system_create_beside(const char *path, char **name) {
  *name = text_format("%s.%ld-%lx.tmp", path, (long)getpid(),
                      (unsigned long)SDL_GetPerformanceCounter() & 0xFFFFFFUL);
  // Renaming would take no notice of the old file's permissions.
  bool forbidden = faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 && errno == EACCES;
  return forbidden ? NULL : fopen(*name, "wbx");
}

bool system_replace_file(const char *from, const char *to) {
  return rename(from, to) == 0;
}

void system_survive_size_limits(void) {
  signal(SIGXFSZ, SIG_IGN);
}

int system_mute_errors(void) {
  int saved = dup(STDERR_FILENO), nowhere = saved >= 0 ? open("/dev/null", O_WRONLY) : -1;
  if (nowhere < 0) return saved;
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
  return saved;
}

void system_restore_errors(int muted) {
  if (muted < 0) return;
  dup2(muted, STDERR_FILENO);
  close(muted);
}

bool system_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

double system_seconds(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static volatile sig_atomic_t stop_requested;

static void note_stop_request(int number) {
  (void)number;
  stop_requested = 1;
}

void system_catch_stop_requests(void) {
  struct sigaction action = {.sa_handler = note_stop_request, .sa_flags = SA_RESTART};
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

bool system_stop_requested(void) {
  return stop_requested != 0;
}

#ifdef MD25_SANITIZE
// Takes the C library's place. Once SDL had unloaded Mesa and D-Bus, what their globals hold would
// look to LeakSanitizer like leaks from nowhere, and a real leak in the plugin would have no names.
int dlclose(void *library) {
  (void)library;
  return 0;
}

// SDL keeps D-Bus's error message when there is no bus to reach.
const char *__lsan_default_suppressions(void) {
  return "leak:libdbus-1.so";
}

const char *__lsan_default_options(void) {
  return "print_suppressions=0";
}

// ASan can misjudge the size of a loaded driver's thread-local storage, and crash as it scans it.
const char *__asan_default_options(void) {
  return "intercept_tls_get_addr=0";
}
#endif
