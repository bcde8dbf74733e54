#include "files.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 512, MESSAGES_SIZE = 1 << 16 };

char messages[MESSAGES_SIZE];
int error_count, warning_count;
long refuse_allocations_from = -1, refuse_only_allocation = -1, allocations_made;

static struct {
  char path[128];
  blob contents;
} files[MAX_FILES];
static int file_count;
long blocks_allocated;
size_t bytes_allocated;
static long files_lent;

// ---- Files -------------------------------------------------------------------------------------

static int find_file(const char *path) {
  int i = 0;
  while (i < file_count && strcmp(files[i].path, path) != 0) i++;
  return i;
}

void remove_file(const char *path) {
  int i = find_file(path);
  if (i == file_count) return;
  free(files[i].contents.bytes);
  files[i] = files[--file_count];
}

void put_blob(const char *path, blob taken) {
  remove_file(path);
  assert_true(file_count < MAX_FILES);
  snprintf(files[file_count].path, sizeof files[0].path, "%s", path);
  files[file_count++].contents = taken;
}

void put_bytes(const char *path, const void *bytes, size_t size) {
  put_blob(path, (blob){memcpy(calloc(size + 1, 1), bytes, size), size});
}

void put_text(const char *path, const char *text) {
  put_bytes(path, text, strlen(text));
}

blob file_at(const char *path) {
  int i = find_file(path);
  return i < file_count ? files[i].contents : (blob){NULL, 0};
}

blob read_disk(const char *path) {
  blob read = {NULL, 0};
  FILE *file = fopen(path, "rb");
  if (!file) return read;
  bool is_folder = fgetc(file) == EOF && ferror(file);
  if (!is_folder && fseek(file, 0, SEEK_END) == 0) {
    read.size = (size_t)ftell(file);
    read.bytes = calloc(read.size + 1, 1);
    rewind(file);
    assert_int_equal(fread(read.bytes, 1, read.size, file), read.size);
  }
  fclose(file);
  return read;
}

// ---- The host ----------------------------------------------------------------------------------

// Lends a block of exactly the file's size, so that a sanitizer sees any read past its end.
static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  int i = find_file(path);
  blob from_disk = i == file_count && path[0] == '/' ? read_disk(path) : (blob){NULL, 0};
  blob found = i < file_count ? files[i].contents : from_disk;
  if (!found.bytes) return MD25_FILE_MISSING;
  void *copy = malloc(found.size > 0 ? found.size : 1);
  *file = (md25_file){memcpy(copy, found.bytes, found.size), found.size};
  free(from_disk.bytes);
  files_lent++;
  return MD25_FILE_READ;
}

static void release_file(void *user, md25_file *file) {
  (void)user;
  free((void *)file->bytes);
  files_lent--;
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  (void)user;
  for (int i = 0; i < file_count; i++) {
    const char *path = files[i].path, *slash = strrchr(path, '/');
    size_t length = slash ? (size_t)(slash - path) : 0;
    if (strlen(folder) == length && strncmp(folder, path, length) == 0)
      add(list, slash ? slash + 1 : path);
  }
}

static size_t size_of_block(void *block) {
#ifdef _WIN32
  return block ? _msize(block) : 0;
#else
  return malloc_usable_size(block);
#endif
}

static void *reallocate(void *user, void *block, size_t size) {
  (void)user;
  size_t had = size_of_block(block);
  if (size == 0) {
    blocks_allocated--;
    bytes_allocated -= had;
    free(block);
    return NULL;
  }
  long number = allocations_made++;
  if (number >= refuse_allocations_from && refuse_allocations_from >= 0) return NULL;
  if (number == refuse_only_allocation) return NULL;
  blocks_allocated += block == NULL;
  void *moved = realloc(block, size);
  if (moved) bytes_allocated += size_of_block(moved) - had;
  return moved;
}

static void report(void *user, const md25_message *message) {
  static const char *const severities[] = {"error", "warning", "print"};
  (void)user;
  size_t used = strlen(messages);
  snprintf(messages + used, MESSAGES_SIZE - used, "%s:%d: %s: %s\n", message->file, message->line,
           severities[message->severity], message->text);
  error_count += message->severity == MD25_ERROR;
  warning_count += message->severity == MD25_WARNING;
}

md25_host test_host = {.size = sizeof test_host,
                       .read_file = read_file,
                       .release_file = release_file,
                       .list_folder = list_folder,
                       .reallocate = reallocate,
                       .report = report};

void clear_messages(void) {
  messages[0] = '\0';
  error_count = warning_count = 0;
}

void reset_host(void) {
  while (file_count > 0) remove_file(files[0].path);
  clear_messages();
  test_host.list_folder = list_folder;
  refuse_allocations_from = refuse_only_allocation = -1;
  long blocks = blocks_allocated, open_files = files_lent;
  allocations_made = blocks_allocated = files_lent = 0;
  assert_int_equal(blocks, 0);
  assert_int_equal(open_files, 0);
}

// ---- Checks and tools --------------------------------------------------------------------------

void check_message(const char *text, const char *file, int line) {
  if (!strstr(messages, text) || strchr(messages, '\n') != strrchr(messages, '\n')) {
    print_error("expected one message with: %s\nbut got: %s\n", text, messages);
    _fail(file, line);
  }
  clear_messages();
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
  if (fabs(actual - expected) <= tolerance) return;
  print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
  _fail(file, line);
}

static uint64_t random_state;

void seed_random(uint32_t seed) {
  random_state = seed;
}

int random_below(int limit) {
  random_state = random_state * 6364136223846793005U + 1442695040888963407U;
  return (int)((random_state >> 33) % (uint64_t)limit);
}

double random_between(double low, double high) {
  return low + (high - low) * random_below(1 << 24) / (1 << 24);
}

const char *text_of(const char *format, ...) {
  static char buffers[8][4096];
  static int turn;
  char *buffer = buffers[turn++ % COUNT(buffers)];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(buffer, sizeof buffers[0], format, arguments);
  va_end(arguments);
  return buffer;
}

char *cut(char **text, char separator) {
  char *piece = *text;
  if (!piece || !*piece) return NULL;
  char *end = strchr(piece, separator);
  *text = end ? end + 1 : NULL;
  if (end) *end = '\0';
  return piece;
}
