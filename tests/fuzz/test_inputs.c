// The fuzz targets without a fuzzer: their seeds, whole, cut short and starved of memory, and the
// inputs that once did harm.
#define _XOPEN_SOURCE 700

#include "base/system.h"
#include "base/text.h"
#include "target.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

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

// Part of a text may be sound, as may a zip without its last, spare fields. But these say how long
// they are.
static bool needs_every_byte(const char *path) {
  static const char *const types[] = {".dpm", ".glb", ".iqm", ".map", ".md2", ".md3",
                                      ".mdl", ".pak", ".psa", ".psk", ".tag", ".zym"};
  for (int i = 0; i < COUNT(types); i++) {
    if (text_ends_with(path, types[i])) return true;
  }
  return false;
}

static void run_cut(const fuzz_target *target, const char *path, blob seed) {
  for (size_t size = 1; size < seed.size; size++) {
    bool refused = !run_input(target, seed.bytes, size) && error_count > 0;
    if (!refused && needs_every_byte(path)) fail_msg("%s is taken at %zu bytes", path, size - 1);
  }
}

static void a_file_cut_at_any_byte_is_refused_or_sound(void **state) {
  (void)state;
  for_each_seed(run_cut);
}

static void run_starved(const fuzz_target *target, const char *path, blob seed) {
  for (long allowed = 0;; allowed++) {
    allocations_made = 0;
    refuse_allocations_from = allowed;
    bool accepted = run_input(target, seed.bytes, seed.size);
    refuse_allocations_from = -1;
    if (!accepted && !strstr(messages, "memory")) {
      fail_msg("%s, after %ld allocations: %s", path, allowed, messages);
    }
    if (allocations_made <= allowed) return;
  }
}

static void running_out_of_memory_at_any_point_is_an_error(void **state) {
  (void)state;
  for_each_seed(run_starved);
}

static const fuzz_target *target_of(const char *finding) {
  for (int i = 0; i < fuzz_target_count; i++) {
    const char *prefix = text_of("%s-", fuzz_targets[i].name);
    if (strncmp(finding, prefix, strlen(prefix)) == 0) return fuzz_targets[i].target;
  }
  fail_msg("%s is for no target; name it TARGET-what-it-did", finding);
  return NULL;
}

static void what_the_fuzzers_have_found_does_no_harm(void **state) {
  (void)state;
  name_set findings = {0};
  assert_true(system_list_folder(FINDINGS, &findings));
  for (int i = 0; i < findings.count; i++) {
    print_message("%s\n", findings.names[i]);
    const fuzz_target *target = target_of(findings.names[i]);
    blob input = read_disk(text_of(FINDINGS "/%s", findings.names[i]));
    open_target(target);
    run_input(target, input.bytes, input.size);
    close_target(target);
    free(input.bytes);
  }
  name_set_clear(&findings);
}

// So that a huge allocation fails. ASan needs far more address space, and has a setting instead.
static void limit_memory(void) {
#ifndef MD25_SANITIZE
  assert_int_equal(setrlimit(RLIMIT_DATA, &(struct rlimit){64 << 20, 64 << 20}), 0);
#endif
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_seed_is_accepted),
      cmocka_unit_test(a_file_cut_at_any_byte_is_refused_or_sound),
      cmocka_unit_test(running_out_of_memory_at_any_point_is_an_error),
      cmocka_unit_test(what_the_fuzzers_have_found_does_no_harm),
  };
  limit_memory();
  return cmocka_run_group_tests(tests, NULL, NULL);
}
