#include "bench.h"

#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/input_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Thread_local long allocations;

md25_file file_in_memory(const char *path) {
  enum { MOST_FILES = 256 };
  static struct {
    char *path;
    input_file contents;
  } files[MOST_FILES];
  int i = 0;
  while (i < MOST_FILES && files[i].path && strcmp(files[i].path, path) != 0) i++;
  if (i == MOST_FILES) give_up("too many files");
  if (!files[i].path) {
    files[i].path = text_copy(path);
    if (system_path_kind(path) == PATH_FILE) files[i].contents = input_file_read(path);
  }
  return (md25_file){files[i].contents.bytes, files[i].contents.size};
}

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  // Hiding the demo's description leaves a plain MD2.5 player, which runs player.lua.
  if (text_ends_with(path, "character.lua")) return MD25_FILE_MISSING;
  *file = file_in_memory(path);
  return file->bytes ? MD25_FILE_READ : MD25_FILE_MISSING;
}

static void *reallocate(void *user, void *block, size_t size) {
  (void)user;
  allocations += size > 0;
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

static void report(void *user, const md25_message *message) {
  (void)user;
  if (message->severity != MD25_ERROR) return;
  fprintf(stderr, "%s:%d: error: %s\n", message->file, message->line, message->text);
  give_up("its models come from Debian's assimp-testmodels, and from the build");
}

const md25_host bench_host = {
    .size = sizeof bench_host, .read_file = read_file, .reallocate = reallocate, .report = report};

md25_character *load_or_give_up(const char *path) {
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  return md25_character_load(&bench_host, path, &options);
}

// ---- Kernels -----------------------------------------------------------------------------------

static kernel_cap cap = AVX2;

int __real_mdi_best_kernel(void);
int __wrap_mdi_best_kernel(void);

int __wrap_mdi_best_kernel(void) {
  int best = __real_mdi_best_kernel();
  return best < (int)cap ? best : (int)cap;
}

bool cap_kernel(kernel_cap most) {
  cap = most;
  return __real_mdi_best_kernel() >= (int)most;
}
