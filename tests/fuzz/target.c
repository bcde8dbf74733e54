#include "target.h"

#include "base/report.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TARGET(name) extern const fuzz_target name##_target;
#include "targets.inc"
#undef TARGET

const named_target fuzz_targets[] = {
#define TARGET(name) {#name, &name##_target},
#include "targets.inc"
#undef TARGET
};
const int fuzz_target_count = COUNT(fuzz_targets);

md25_host fuzz_host;

static bool climbs_out(const char *path) {
  for (const char *step = path;; step++) {
    size_t length = strcspn(step, "/\\");
    if (length == 2 && strncmp(step, "..", 2) == 0) return true;
    step += length;
    if (!*step) return path[0] == '/';
  }
}

static md25_file_status read_inside(void *user, const char *path, md25_file *file) {
  if (!climbs_out(path)) return test_host.read_file(user, path, file);
  fail_msg("the plugin asked for %s, which is outside the search path", path);
  return MD25_FILE_MISSING;
}

static void assert_printable(const char *text) {
  for (; *text; text++) assert_true((uint8_t)*text >= ' ' && *text != '\x7F');
}

static void inspect_message(void *user, const md25_message *message) {
  assert_printable(message->file);
  assert_printable(message->text);
  test_host.report(user, message);
}

static bool count_quietly(void *user, const md25_message *message) {
  (void)user;
  error_count += message->severity == MD25_ERROR;
  return false;
}

void open_target(const fuzz_target *target) {
  fuzz_host = test_host;
  fuzz_host.read_file = read_inside;
  fuzz_host.report = inspect_message;
  report_listen(count_quietly, NULL);
  assert_int_equal(enter_scratch(NULL), 0);
  target->put_files();
}

void close_target(const fuzz_target *target) {
  if (target->finish) target->finish();
  assert_int_equal(leave_scratch(NULL), 0);
  reset_host();
}

blob seed_of(const fuzz_target *target, int file) {
  blob sound = file_at(target->files[file].path);
  blob seed = {malloc(sound.size + 1), sound.size + 1};
  seed.bytes[0] = (uint8_t)('a' + file);
  memcpy(seed.bytes + 1, sound.bytes, sound.size);
  return seed;
}

bool run_input(const fuzz_target *target, const uint8_t *input, size_t size) {
  int number = size > 0 ? input[0] - 'a' : -1;
  if (number < 0 || number >= target->file_count) return false;
  const fuzzed_file *file = &target->files[number];
  blob sound = exact_copy(file->path);
  long blocks_before = blocks_allocated;
  put_bytes(file->path, input + 1, size - 1);
  clear_messages();
  bool accepted = file->use(file->subject ? file->subject : file->path);
  put_bytes(file->path, sound.bytes, sound.size);
  free(sound.bytes);
  assert_int_equal(blocks_allocated, blocks_before);
  return accepted;
}

blob exact_copy(const char *path) {
  blob file = file_at(path);
  return (blob){memcpy(malloc(file.size > 0 ? file.size : 1), file.bytes, file.size), file.size};
}

const char *copy_to_disk(const char *path) {
  blob file = file_at(path);
  const char *place = text_of("%s/%s", scratch_folder(), path);
  remove(place); // some file systems flush a file that is overwritten
  FILE *stream = fopen(place, "wb");
  assert_non_null(stream);
  assert_int_equal(fwrite(file.bytes, 1, file.size, stream), file.size);
  fclose(stream);
  return place;
}
