#define _XOPEN_SOURCE 700

#include "base/system.h"

#include "base/text.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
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

char **system_start(int *count, char **words) { // NOLINT(readability-non-const-parameter)
  (void)count;
  signal(SIGXFSZ, SIG_IGN);
  return words;
}

char *system_variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? text_copy(value) : NULL;
}

char *system_temporary_folder(void) {
  const char *folder = getenv("TMPDIR");
  return path_on_disk(folder && *folder ? folder : "/tmp");
}

bool system_remove(const char *path) {
  return remove(path) == 0;
}

bool system_make_folder(const char *path) {
  return mkdir(path, 0777) == 0;
}

char *system_link_target(const char *path) {
  char target[PATH_MAX];
  ssize_t length = readlink(path, target, sizeof target);
  return length < 0 ? NULL : text_slice(target, (size_t)length);
}

bool system_can_write(const char *path) {
  return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0;
}

int system_descriptor_named(const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  size_t digits = strspn(name, "0123456789");
  if (digits == 0 || digits > 9 || name[digits] != '\0') return -1;
  char *folder = text_format("%.*s.", (int)(name - path), path);
  bool named = system_same_file(folder, "/dev/fd") || system_same_file(folder, "/proc/self/fd") ||
               system_same_file(folder, "/proc/thread-self/fd");
  free(folder);
  return named ? (int)strtol(name, NULL, 10) : -1;
}

// Takes over the descriptor, which may be -1.
static FILE *open_stream(int descriptor) {
  FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
  if (!stream && descriptor >= 0) close(descriptor);
  return stream;
}

FILE *system_open_descriptor(int descriptor) {
  return open_stream(dup(descriptor));
}

FILE *system_open_to_write(const char *path, bool must_be_new) {
  return fopen(path, must_be_new ? "wbx" : "wb");
}

FILE *system_open_scratch(void) {
  return tmpfile();
}

FILE *system_create_temporary(const char *folder, const char *replaced, char **name) {
  *name = text_format("%s/.md25-%ld-%llx.tmp", folder, (long)getpid(),
                      (unsigned long long)SDL_GetPerformanceCounter());
  struct stat old;
  bool replaces = replaced && lstat(replaced, &old) == 0 && S_ISREG(old.st_mode);
  if (replaces && !system_can_write(replaced)) return NULL; // a rename would not ask
  int descriptor = open(*name, O_WRONLY | O_CREAT | O_EXCL, replaces ? 0600 : 0666);
  if (descriptor >= 0 && replaces) {
    // Only root can give a file away. Another group must not gain the old group's rights.
    bool same_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (same_group ? 0777 : 0707));
  }
  return open_stream(descriptor);
}

bool system_sync(FILE *stream) {
  return fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}

bool system_replace_file(const char *from, const char *to) {
  return rename(from, to) == 0;
}

int system_mute(FILE *stream) {
  fflush(stream);
  int saved = dup(fileno(stream)), nowhere = saved >= 0 ? open("/dev/null", O_WRONLY) : -1;
  if (nowhere < 0) return saved;
  dup2(nowhere, fileno(stream));
  close(nowhere);
  return saved;
}

void system_unmute(FILE *stream, int muted) {
  if (muted < 0) return;
  fflush(stream);
  dup2(muted, fileno(stream));
  close(muted);
}

bool system_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

const char *system_socket_failure(void) {
  return strerror(errno);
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
  struct sigaction hangup; // which nohup has set to be ignored
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL);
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
