// Every target under libFuzzer: fuzzer --target=NAME [--seeds=FOLDER] [libFuzzer's arguments].
// With --seeds, it first writes the target's seeds into that folder.
#define _XOPEN_SOURCE 700

#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const fuzz_target *chosen;

// libFuzzer passes over arguments that start with two dashes.
static const char *option(char **arguments, const char *prefix) {
  for (; *arguments; arguments++) {
    if (strncmp(*arguments, prefix, strlen(prefix)) == 0) return *arguments + strlen(prefix);
  }
  return NULL;
}

static const fuzz_target *find_target(const char *name) {
  for (int i = 0; name && i < fuzz_target_count; i++) {
    if (strcmp(fuzz_targets[i].name, name) == 0) return fuzz_targets[i].target;
  }
  fputs("give --target=NAME, for one of the files tests/fuzz/targets/NAME.c\n", stderr);
  exit(2);
}

static void write_seeds(const char *folder) {
  for (int i = 0; i < chosen->file_count; i++) {
    blob seed = seed_of(chosen, i);
    FILE *stream = fopen(text_of("%s/seed-%c", folder, seed.bytes[0]), "wb");
    assert_non_null(stream);
    fwrite(seed.bytes, 1, seed.size, stream);
    fclose(stream);
    free(seed.bytes);
  }
}

static void close_chosen(void) {
  close_target(chosen);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count;
  setenv("CMOCKA_TEST_ABORT", "1", 1); // so that a failed assertion is printed, and its input kept
  chosen = find_target(option(*arguments, "--target="));
  char start[4096];
  assert_non_null(getcwd(start, sizeof start));
  open_target(chosen);
  assert_int_equal(chdir(start), 0); // libFuzzer's paths may be relative
  const char *seeds = option(*arguments, "--seeds=");
  if (seeds) write_seeds(seeds);
  return atexit(close_chosen);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  run_input(chosen, input, size);
  return 0;
}
