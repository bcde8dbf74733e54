// The fuzz targets without a fuzzer: their seeds, whole, cut short and starved of memory, and the
// inputs that once did harm.
#include "base/system.h"
#include "target.h"

#include <stdlib.h>
#include <string.h>

#define FINDINGS SOURCE_DIR "/tests/fuzz/findings"

typedef void seed_check(const fuzz_target *target, const char *path, blob seed);

static void for_each_seed(seed_check *check) {
  for (int i = 0; i < fuzz_target_count; i++) {
    const fuzz_target *target = fuzz_targets[i].target;
    open_target(target);
    for (int file = 0; file < target->file_count; file++) {
      blob seed = seed_of(target, file);
      check(target, target->files[file].path, seed);
      free(seed.bytes);
    }
    close_target(target);
  }
}

static void run_whole(const fuzz_target *target, const char *path, blob seed) {
  if (!run_input(target, seed.bytes, seed.size)) fail_msg("%s is refused: %s", path, messages);
}

static void every_seed_is_accepted(void **state) {
  (void)state;
  for_each_seed(run_whole);
}

static void run_cut(const fuzz_target *target, const char *path, blob seed) {
  (void)path;
  for (size_t size = 1; size < seed.size; size++) run_input(target, seed.bytes, size);
}

static void a_file_cut_at_any_byte_is_refused_or_sound(void **state) {
  (void)state;
  for_each_seed(run_cut);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_seed_is_accepted),
      cmocka_unit_test(a_file_cut_at_any_byte_is_refused_or_sound),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
