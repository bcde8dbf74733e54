#define _GNU_SOURCE // NOLINT: for dladdr

#include "system.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>

_Static_assert(PATH_SIZE >= PATH_MAX, "realpath fills a path");

const char *const system_quake2_libraries[] = {"game.so", NULL};

void system_path_from_engine(char path[PATH_SIZE], const char *given) {
  snprintf(path, PATH_SIZE, "%s", given);
}

bool system_is_absolute(const char *path) {
  return path[0] == '/';
}

bool system_is_remote(const char *path) {
  (void)path;
  return false;
}

void system_wrapper_path(char path[PATH_SIZE]) {
  Dl_info info;
  snprintf(path, PATH_SIZE, "%s", dladdr(system_quake2_libraries, &info) ? info.dli_fname : "");
}

void system_engine_path(char path[PATH_SIZE]) {
  if (!realpath("/proc/self/exe", path)) path[0] = '\0';
}

FILE *system_file_open(const char *path) {
  return fopen(path, "rb");
}

FILE *system_file_create(const char *path) {
  return fopen(path, "wbx");
}

void system_file_remove(const char *path) {
  remove(path);
}

system_library *system_library_open(const char *path) {
  return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

const char *system_library_problem(void) {
  return dlerror();
}

void system_library_close(system_library *library) {
  if (library) dlclose(library);
}

system_function *system_library_function(system_library *library, const char *name) {
  return (system_function *)dlsym(library, name);
}

bool system_library_is_wrapper(system_library *library) {
  char path[PATH_SIZE];
  system_wrapper_path(path);
  system_library *own = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
  system_library_close(own);
  return own == library;
}

unsigned system_maths_begin(void) {
  return 0;
}

void system_maths_end(unsigned engine_mode) {
  (void)engine_mode;
}
