// Holds docs/rules.md and machines.md to the Lua types, and those to the plugin.
#include "support/test.h"

static bool is_in_name(char c) {
  return SDL_isalnum((unsigned char)c) || c == '_';
}

static char *name_at(const char *start) {
  size_t length = 0;
  while (is_in_name(start[length])) length++;
  return keep(text_slice(start, length));
}

// Whether a page has the name as code, alone or after a '.' or a ':'.
static bool lists(const char *page, const char *name) {
  for (const char *at = strstr(page + 1, name); at; at = strstr(at + 1, name)) {
    if (strchr("`.:", at[-1]) && !is_in_name(at[strlen(name)])) return true;
  }
  return false;
}

// "frame1rate .." stands for the other slots' too.
static const char *in_first_slot(const char *name) {
  bool of_slot = text_starts_with(name, "frame") && strlen(name) > 6 && strchr("234", name[5]);
  return of_slot ? FORMAT("frame1%s", name + 6) : name;
}

static void the_reference_lists_all_that_the_types_do(void **state) {
  (void)state;
  const char *page =
      FORMAT("%s%s", read_text("source/docs/rules.md"), read_text("source/docs/machines.md"));
  const char *types = read_text("source/scripts/anim/types/md25.lua");
  static const char *const starts[] = {
      "\n---@field ",          "\nfunction Player:",        "\nfunction Rig:",  "\nfunction Part:",
      "\nfunction Questions:", "\nfunction PartQuestions:", "\nfunction md25.", "\nmd25."};
  for (int i = 0; i < COUNT_OF(starts); i++) {
    assert_contains(types, starts[i]);
    for (const char *at = strstr(types, starts[i]); at; at = strstr(at + 1, starts[i])) {
      const char *name = name_at(at + strlen(starts[i]));
      if (*name && !lists(page, in_first_slot(name)))
        fail_msg("docs/rules.md and machines.md lack %s", name);
    }
  }
}

static bool declares(const char *types, const char *name) {
  return strstr(types, FORMAT("@field %s ", name)) || strstr(types, FORMAT("@field %s? ", name)) ||
         lists(types, name);
}

// Checks the names in one line of the plugin's source, and returns how many there are. They are
// quoted in braces, or are the second word of a row of PART_FIELDS.
static int check_names_in(const char *line, const char *types) {
  bool is_row = text_starts_with(line, "  X(");
  if (!is_row && !strstr(line, "{\"") && !strstr(line, "{NULL, \"")) return 0;
  int names = 0;
  const char *at = is_row ? strstr(line, ", ") + 1 : strchr(line, '"');
  for (; at; at = strchr(at + 1, '"')) {
    const char *name = name_at(at + 1);
    if (*name && !declares(types, name)) fail_msg("the types lack %s", name);
    names += *name != '\0';
  }
  return names;
}

static void the_types_list_all_that_the_plugin_does(void **state) {
  (void)state;
  static const char *const files[] = {"pose/part_fields.h", "bindings/rig/fields.c",
                                      "bindings/rig/play.c", "bindings/rig/bone_methods.c",
                                      "bindings/declaration.c"};
  const char *types = read_text("source/scripts/anim/types/md25.lua");
  for (int i = 0; i < COUNT_OF(files); i++) {
    int names = 0;
    char *source = read_text(FORMAT("source/plugins/md25/src/%s", files[i]));
    for (const char *line = strtok(source, "\n"); line; line = strtok(NULL, "\n")) {
      names += check_names_in(line, types);
    }
    assert_true(names >= 5);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_reference_lists_all_that_the_types_do),
      TEST(the_types_list_all_that_the_plugin_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
