// Follows docs/tutorial.md, and holds docs/rules.md to the Lua that there is.
#include "support/test.h"
#include "support/window.h"

// The text from `start` up to the next `end`, which must be there.
static char *text_until(const char *start, const char *end) {
  assert_contains(start, end);
  return keep(text_slice(start, (size_t)(strstr(start, end) - start)));
}

// The window is closed again as soon as it plays.
static void try_view(const char *arguments) {
  open_view(arguments);
  await_scene("legs", "stand");
  assert_int_equal(close_view(), 0);
}

// Pictures are made small, for speed. Returns what the commands print.
static char *run_commands(const char *commands) {
  static const char view[] = "build/md25 view ";
  const char *viewed =
      strstr(commands, view) ? text_until(strstr(commands, view) + strlen(view), " &") : NULL;
  if (viewed) commands = replaced(commands, FORMAT("%s%s &", view, viewed), "");
  if (strstr(commands, "--scenes"))
    commands = replaced(commands, "--scenes", "--scenes --size 32x32");
  if (strstr(commands, "240x300")) commands = replaced(commands, "240x300", "32x32");
  write_text("step.sh", commands);
  result ran = run_program("sh -e step.sh");
  if (ran.status != 0 || *ran.err) fail_msg("%s\n%d: %.900s", commands, ran.status, ran.err);
  if (viewed) try_view(viewed);
  return ran.out;
}

// The prose before a file's text ends with "the end of `PATH`:" or "the whole of `PATH`:".
static void edit_file(char *prose, const char *text) {
  for (char *c = strchr(prose, '\n'); c; c = strchr(c, '\n')) *c = ' ';
  bool adding = strstr(prose, "the end of `") != NULL;
  const char *phrase = adding ? "the end of `" : "the whole of `";
  const char *path = text_until(prose + strlen(text_until(prose, phrase)) + strlen(phrase), "`:");
  const char *before = read_text(path);
  write_text(path, FORMAT("%s%s", adding ? before : "", text));
}

static void the_steps_work_as_written(void **state) {
  (void)state;
  make_link("source/data", "data");
  const char *page = read_text("source/docs/tutorial.md"), *printed = "";
  int outputs = 0;
  for (const char *fence; (fence = strstr(page, "```"));) {
    const char *language = text_until(fence + 3, "\n"), *start = strchr(fence, '\n') + 1;
    const char *body = text_until(start, "```");
    if (strcmp(language, "sh") == 0) {
      printed = run_commands(body);
    } else if (strcmp(language, "text") == 0) {
      assert_string_equal(printed, body);
      outputs++;
    } else {
      edit_file(text_until(page, "```"), body);
    }
    page = start + strlen(body) + 3;
  }
  assert_true(outputs > 0);
  assert_contains(read_text("mymod/expected.tsv"), "\ttorso\tladder\t");
  assert_contains(read_text("mymod/types/md25.lua"), "\"ladder\"");

  SDL_AudioSpec format;
  Uint8 *samples = NULL;
  Uint32 size = 0;
  assert_non_null(SDL_LoadWAV("mymod/sound/footstep.wav", &format, &samples, &size));
  assert_true(size > 1000);
  SDL_FreeWAV(samples);
}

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
  static const char *const files[] = {"pose/part_fields.h", "bindings/fields.c", "bindings/play.c",
                                      "bindings/bone_methods.c", "bindings/declaration.c"};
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
      TEST(the_steps_work_as_written),
      TEST(the_reference_lists_all_that_the_types_do),
      TEST(the_types_list_all_that_the_plugin_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
