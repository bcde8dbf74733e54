// The wrapper's check of a model must read nothing outside the file, whatever that holds.
#include "md2_header.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static uint8_t model[1 << 20];
static size_t model_size;

// On a copy of just that size, so that a sanitizer sees a read past its end.
static const char *read_copy(size_t size, size_t word, int32_t value) {
  uint8_t *copy = malloc(size + !size);
  assert_non_null(copy);
  memcpy(copy, model, size);
  if (word > 0) memcpy(copy + 4 * word, &value, sizeof value);
  md2_skins skins;
  const char *fault = md2_header_read(copy, size, &skins);
  free(copy);
  return fault;
}

static void only_the_whole_file_passes(void **state) {
  (void)state;
  assert_null(read_copy(model_size, 0, 0));
  for (size_t size = 0; size < model_size; size++) assert_non_null(read_copy(size, 0, 0));
}

static void no_count_or_offset_may_be_huge_or_negative(void **state) {
  (void)state;
  enum { SKIN_HEIGHT = 3, END = 16 };
  for (size_t word = SKIN_HEIGHT; word <= END; word++) {
    assert_non_null(read_copy(model_size, word, INT32_MAX));
    assert_non_null(read_copy(model_size, word, INT32_MIN));
    assert_non_null(read_copy(model_size, word, -1));
  }
}

static void no_table_but_the_skins_may_be_empty(void **state) {
  (void)state;
  enum { SKINS = 5, FRAMES = 10 };
  assert_null(read_copy(model_size, SKINS, 0));
  for (size_t word = SKINS + 1; word <= FRAMES; word++)
    assert_non_null(read_copy(model_size, word, 0));
}

int main(int count, char **arguments) {
  FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
  if (!file) return EXIT_FAILURE;
  model_size = fread(model, 1, sizeof model, file);
  fclose(file);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_the_whole_file_passes),
      cmocka_unit_test(no_count_or_offset_may_be_huge_or_negative),
      cmocka_unit_test(no_table_but_the_skins_may_be_empty),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
