// A bake's recipe, as a file: what is a choice, and what survives being written and read again.
#include "bake/recipe.h"
#include "support/puppet_skeleton.h"
#include "support/test.h"

static recipe *read_recipe(void) {
  recipe *read = recipe_create();
  assert_true(recipe_read(read, "recipe.txt"));
  return read;
}

static void save_and_free(recipe *saved) {
  buffer text = recipe_text(saved);
  write_bytes("recipe.txt", text.bytes, text.size);
  free(text.bytes);
  recipe_free(saved);
}

static void only_a_line_that_the_user_has_touched_is_a_choice(void **state) {
  (void)state;
  recipe *first = read_recipe();
  for (const char *key = "abc"; *key; key++)
    recipe_guess(first, FORMAT("%c", *key), "a bone", "Hips");
  save_and_free(first);
  run_script("sed -i '/^b/s/Hips/Pelvis/; /^c/s/ *#.*//' recipe.txt");
  recipe *second = read_recipe();
  assert_null(recipe_choice(second, "a"));
  assert_string_equal(recipe_choice(second, "b"), "Pelvis");
  assert_string_equal(recipe_choice(second, "c"), "Hips");
  recipe_free(second);
}

static void a_file_reads_alike_however_it_was_saved(void **state) {
  (void)state;
  static const char *const savings[] = {"cat",
                                        "sed 's/$/\\r/'",
                                        "tr '\\n' '\\r'",
                                        "(printf '\\357\\273\\277'; cat)",
                                        "iconv -f UTF-8 -t UTF-16",
                                        "iconv -f UTF-8 -t CP1252",
                                        "sed 's/ = /\\t=\\t/; s/$/ /'"};
  write_text("clean.txt", "hips = H\xC3\xBC"
                          "fte #2 # mine\nclip = \"a # b\"\n");
  for (int i = 0; i < COUNT_OF(savings); i++) {
    run_script(FORMAT("%s <clean.txt >recipe.txt", savings[i]));
    recipe *read = read_recipe();
    assert_string_equal(recipe_choice(read, "hips"), "H\xC3\xBC"
                                                     "fte #2");
    assert_string_equal(recipe_choice(read, "clip"), "a # b");
    save_and_free(read);
    assert_contains(read_text("recipe.txt"), "#2 # mine");
  }
}

static char *odd_text(unsigned *seed) {
  static const char *const pieces[] = {
      " ",           "#",        "=",        "\"",   "\\",
      "\n",          "\r",       "\t",       "x41",  "a",
      "\xE9",        "\xC3\xA9", "\xC2\xA0", "\x1B", "# guess 123456",
      "\xEF\xBB\xBF"};
  char *text = "";
  for (int left = (int)(7 * puppet_random(seed)); left >= 0; left--) {
    int piece = (int)(puppet_random(seed) * (float)COUNT_OF(pieces));
    text = FORMAT("%s%s", text, pieces[piece]);
  }
  return text;
}

static void any_name_comes_back_as_it_went_in(void **state) {
  (void)state;
  enum { COUNT = 2000 };
  char *keys[COUNT], *values[COUNT];
  unsigned seed = 1;
  recipe *written = recipe_create();
  for (int i = 0; i < COUNT; i++) {
    keys[i] = FORMAT("%s%d", odd_text(&seed), i + COUNT);
    values[i] = odd_text(&seed);
    recipe_option(written, keys[i], values[i], values[i]);
  }
  save_and_free(written);
  recipe *read = read_recipe();
  for (int i = 0; i < COUNT; i++) {
    assert_non_null(recipe_choice(read, keys[i]));
    assert_string_equal(recipe_choice(read, keys[i]), values[i]);
    assert_true(recipe_drop_option(read, keys[i]));
  }
  assert_true(recipe_check_keys(read));
  recipe_free(read);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(only_a_line_that_the_user_has_touched_is_a_choice),
      TEST(a_file_reads_alike_however_it_was_saved),
      TEST(any_name_comes_back_as_it_went_in),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
