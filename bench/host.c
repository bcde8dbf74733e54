// A host that is md25-files' own, except that files are kept in memory and can be made up.
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <md25/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OPENARENA "/usr/share/games/openarena/baseoa/pak2-players.pk3"

typedef struct kept_file {
  struct kept_file *next;
  char *path;
  md25_file contents;
  bool hidden;
} kept_file;

static const md25_host *disk;
static kept_file *kept;

static kept_file *find(const char *path) {
  for (kept_file *file = kept; file; file = file->next) {
    if (strcmp(file->path, path) == 0) return file;
  }
  kept_file *file = allocate(1, sizeof *file);
  *file = (kept_file){.next = kept, .path = strdup(path)};
  if (disk->read_file(disk->user, path, &file->contents) != MD25_FILE_READ)
    file->contents = (md25_file){0};
  return kept = file;
}

md25_file file_in_memory(const char *path) {
  const kept_file *file = find(path);
  return file->hidden ? (md25_file){0} : file->contents;
}

void put_file(const char *path, md25_file contents) {
  find(path)->contents = contents;
}

void hide_file(const char *path, bool hidden) {
  find(path)->hidden = hidden;
}

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  *file = file_in_memory(path);
  return file->bytes ? MD25_FILE_READ : MD25_FILE_MISSING;
}

static void report(void *user, const md25_message *message) {
  (void)user;
  if (message->severity != MD25_ERROR) return;
  fprintf(stderr, "%s:%d: error: %s\n", message->file, message->line, message->text);
  give_up("its models come from Debian's assimp-testmodels, and from the build");
}

// A profiler slows rules so much that the sandbox would take them for runaways.
static double processor_time(void *user) {
  (void)user;
  return disk->processor_time(disk->user) / (quick ? 100 : 1);
}

const md25_host bench_host = {.size = sizeof bench_host,
                              .read_file = read_file,
                              .report = report,
                              .processor_time = processor_time};

void open_host(void) {
  md25_files *files = md25_files_create(NULL);
  if (!files) give_up("out of memory");
  if (access(OPENARENA, R_OK) == 0) md25_files_add(files, OPENARENA);
  disk = md25_files_host(files);
}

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
