#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

_Static_assert(sizeof(path_buffer) >= PATH_MAX, "realpath fills a path_buffer");

const char system_separators[] = "/";

size_t system_root_length(const char *path) {
  return path[0] == '/';
}

void system_use_slashes(char *path) { // NOLINT(readability-non-const-parameter): Windows's writes
  (void)path;
}

bool system_is_on_unknown_server(const char *path, const char *known) {
  (void)path, (void)known;
  return false;
}

const char *system_failure(int number) {
  return strerror(number);
}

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
                          .written = (int64_t)written.tv_sec * 1000000 + written.tv_nsec / 1000,
                          .age = difftime(now.tv_sec, changed.tv_sec) +
                                 (double)(now.tv_nsec - changed.tv_nsec) / 1e9,
                          .version = {(int64_t)status.st_ino, status.st_size, written.tv_sec,
                                      written.tv_nsec, changed.tv_sec, changed.tv_nsec}};
  return true;
}

bool system_list_folder(const char *path, name_set *names) {
  DIR *folder = opendir(path);
  if (!folder && errno == ENOMEM) names->incomplete = true;
  if (!folder) return false;
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
    const char *name = entry->d_name;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) name_set_append(names, name);
  }
  name_set_sort(names);
  closedir(folder);
  return true;
}

bool system_resolve(const char *path, path_buffer real) {
  return realpath(path, real) != NULL;
}

bool system_same_file(const char *first, const char *second) {
  struct stat a, b;
  return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

FILE *system_open_to_read(const char *path) {
  return fopen(path, "rb");
}

bool system_seek(FILE *stream, uint64_t offset) {
  return offset <= INT64_MAX && fseeko(stream, (off_t)offset, SEEK_SET) == 0;
}

uint64_t system_stream_size(FILE *stream) {
  off_t size = fseeko(stream, 0, SEEK_END) == 0 ? ftello(stream) : 0;
  return system_seek(stream, 0) && size > 0 ? (uint64_t)size : 0;
}

static double seconds_on(clockid_t clock) {
  struct timespec time = {0};
  clock_gettime(clock, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double system_seconds(void) {
  return seconds_on(CLOCK_MONOTONIC);
}

double system_thread_seconds(void) {
  return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}
