#define _XOPEN_SOURCE 700

#include "support/test.h"

#include "plugins/files/src/input_file.h"
#include "support/process.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

static char *scratch;
static void **kept;
static int kept_count;

void *keep(void *block) {
  kept = grow_array(kept, kept_count, sizeof *kept);
  kept[kept_count++] = block;
  return block;
}

int enter_scratch(void **state) {
  (void)state;
  const char *temporary = getenv("TMPDIR");
  scratch = FORMAT("%s/md25-test-XXXXXX", temporary && *temporary ? temporary : "/tmp");
  if (!mkdtemp(scratch) || chdir(scratch) != 0) return -1;
  make_link(TEST_SOURCE_FOLDER, "source");
  make_link(TEST_BUILD_FOLDER, "build");
  make_link(TEST_ASSIMP_FOLDER, "assimp");
  return 0;
}

const char *scratch_folder(void) {
  return scratch;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

int leave_scratch(void **state) {
  (void)state;
  stop_all_processes();
  int failed = chdir(TEST_BUILD_FOLDER) || nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  while (kept_count > 0) free(kept[--kept_count]);
  return failed;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
  for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
    mkdir(keep(text_slice(path, (size_t)(slash - path))), 0777);
  }
  FILE *stream = fopen(path, "wb");
  assert_non_null(stream);
  assert_int_equal(fwrite(bytes, 1, size, stream), size);
  assert_int_equal(fclose(stream), 0);
}

void write_text(const char *path, const char *text) {
  write_bytes(path, text, strlen(text));
}

static input_file read_whole(const char *path) {
  input_file file = input_file_read(path);
  if (!keep(file.bytes)) fail_msg("%s: %s", path, file.problem);
  return file;
}

void copy_file(const char *from, const char *to) {
  input_file file = read_whole(from);
  write_bytes(to, file.bytes, file.size);
}

void make_link(const char *target, const char *name) {
  assert_int_equal(symlink(target, name), 0);
}

char *read_text(const char *path) {
  input_file file = read_whole(path);
  return keep(text_slice(file.bytes, file.size));
}

bool exists(const char *path) {
  return access(path, F_OK) == 0;
}

char *replaced(const char *text, const char *old, const char *new) {
  assert_contains(text, old);
  const char *at = strstr(text, old);
  return FORMAT("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

int count_of_text(const char *text, const char *part) {
  int count = 0;
  for (const char *at = text; *at; at++) count += *at == *part && !strncmp(at, part, strlen(part));
  return count;
}

void check_contains(const char *text, const char *part, const char *file, int line) {
  if (strstr(text, part)) return;
  print_error("\"%s\" is not in:\n%.900s\n", part, text);
  _fail(file, line);
}
