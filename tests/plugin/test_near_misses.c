// Slips in sidecars, character.lua and rules: each is named where it is, with advice that fits.
#include "support/fixture.h"

#include <string.h>

// ---- Annotations -------------------------------------------------------------------------------

TEST(words_that_an_annotation_does_not_take_get_a_warning) {
  static const char *const cases[][2] = {
      {"@cue 4 sound weapons/swing.wav", "\"weapons/swing.wav\" is more than @cue takes"},
      {"@cue 4 left foot @cue 6 right", "\"foot\" is more than @cue takes"},
      {"@cue 2 step 6 step", "\"6 step\" is more than @cue takes"},
      {"@cue 2 step, 6 step", "\", 6 step\" is more than @cue takes"},
      {"@cue 2 step; 6 step", "\"; 6 step\" is more than @cue takes"},
      {"@cue 2 step,dust", "\",dust\" is more than @cue takes"},
      {"@cue 2 step\tdust", "\"dust\" is more than @cue takes"},
      {"@aim 3 80", "\"80\" is more than @aim takes"},
      {"@speed 5 m/s", "\"m/s\" is more than @speed takes"},
      {"@tail 2 4", "\"4\" is more than @tail takes"},
      {"@whole false", "\"false\" is more than @whole takes"},
      {"@reverse 0", "\"0\" is more than @reverse takes"},
  };
  for (int i = 0; i < COUNT(cases); i++) {
    assert_true(load_sidecar(text_of("0 1 10 1 stand\n16 8 10 1 run // %s\n", cases[i][0])));
    assert_message(text_of("m.md2.framegroups:2: warning: %s", cases[i][1]));
  }
}

TEST(remarks_beside_annotations_get_none) {
  static const char *const comments[] = {"the left foot lands @cue 4 step",
                                         "@cue 4 step @cue 6 step",
                                         "@cue 4 step, @cue 6 step;",
                                         "@cue 4 step \t\r",
                                         "@cue 4 step // left",
                                         "@cue 4 step # left",
                                         "@cue 4 step (left)",
                                         "@cue 4 step - left",
                                         "@cue 4 step -- left",
                                         "@cue 4 step; left",
                                         "@cue 4 step, as the heel lands",
                                         "@cue 4 step    the heel lands",
                                         "@cue 4 step // ask ada@example.org"};
  for (int i = 0; i < COUNT(comments); i++) {
    assert_true(load_sidecar(text_of("16 8 10 1 run // %s\n", comments[i])));
    assert_true(load_update("rig.body:play('run')"));
    step(0);
    step(0.45);
    assert_string_equal(fixture.cues, "step@0.400 ");
    assert_silent();
  }
}

// ---- character.lua -----------------------------------------------------------------------------

// Line 3 is sound, and has each key that line 6 gets wrong.
static bool load_with_line_6(const char *line) {
  put_text("p/character.lua",
           text_of("return { parts = {\n"
                   "  { name = 'flag',\n"
                   "    model = 'h_tris.md2', parent = 'torso', hidden = false, scale = 2 },\n"
                   "  { name = 'hat',\n"
                   "    %s\n"
                   "    %s\n"
                   "} } }",
                   strstr(line, "model =") ? "" : "model = 'h_tris.md2',", line));
  return load_character("p");
}

TEST(a_fault_in_a_part_has_the_line_of_its_key_and_names_the_part) {
  static const char *const lines[] = {
      "hidden = 'yes'",    "scale = 'big'",           "offset = { 0, 'x', 0 }",
      "parent = 'toros'",  "follows = 'toros'",       "parent = 'torso', at = 'neck'",
      "at = 'neck'",       "model = 'gone.md2'",      "models = { a = 'gone.md2' }",
      "skin = 'gone.tga'", "borrow = { 'gone.iqm' }", "spine = { 'neck' }",
      "hiden = true"};
  put_split_character("p");
  put_text("p/skin.tga", "");
  for (int i = 0; i < COUNT(lines); i++) {
    load_with_line_6(lines[i]);
    if (!strstr(messages, "\"hat\"") && !strstr(messages, "the hat"))
      fail_msg("%s does not name the part", messages);
    assert_message("p/character.lua:6: ");
  }
  assert_true(load_with_line_6("parent = 'head', hidden = true"));
  assert_silent();
}

TEST(the_line_is_that_of_the_value_that_lua_keeps) {
  static const char *const files[] = {
      "return { parts = { { name = 'head',\nhidden = false,\nhidden = 'yes' } } }",
      "local head = { name = 'head', hidden = false }\n\nhead.hidden = 'yes'\n"
      "return { parts = { head } }",
      "local parts = { { name = 'legs', hidden = false } }\ntable.insert(parts, 1, {\n"
      "hidden = 'yes',\nname = 'head' })\nreturn { parts = parts }"};
  put_split_character("p");
  for (int i = 0; i < COUNT(files); i++) {
    put_text("p/character.lua", files[i]);
    assert_false(load_character("p"));
    assert_message("character.lua:3: error: hidden must be true or false (in the part \"head\")");
  }
}

// ---- Guesses -----------------------------------------------------------------------------------

#define SCENES "0 1 10 1 stand\n10 8 10 1 run\n20 4 10 0 attack_a\n24 4 10 0 crouch_walk\n"

static void run_mistake(const char *update) {
  assert_true(load_update(update));
  assert_false(try_step(0));
}

TEST(a_name_that_is_close_to_none_gets_the_valid_names) {
  static const char *const cases[][2] = {
      {"local _ = input.dt", "a, b, fire, hit, name"},
      {"local _ = rig.body.finished", "frame, frame1"},
      {"rig.body:play('run', { speed = 2 })", "rate"},
      {"rig.body:play('swim')", "use one of attack_a, crouch_walk, run, stand\n"},
      {"rig.arms.frame = 1", "the only one is \"body\""},
      {"local _ = input.fire.pressed", "fresh"},
      {"local _ = math.lerp", "abs, acos"},
  };
  load_sidecar(SCENES);
  for (int i = 0; i < COUNT(cases); i++) {
    run_mistake(cases[i][0]);
    assert_null(strstr(messages, "did you mean"));
    assert_message(cases[i][1]);
  }
  load_sidecar("0 8 // @sound 4");
  assert_message("is ignored; use one of aim, bones, cue, ");
}

// Drops, doubles or changes the letter at `at`, or swaps it with the next.
static const char *mistype(const char *name, int at, int slip) {
  const char *rest = name + at + 1;
  if (slip == 0) return text_of("%.*s%s", at, name, rest);
  if (slip == 1) return text_of("%.*s%s", at + 1, name, name + at);
  if (slip == 2 || !*rest || *rest == name[at]) return text_of("%.*sq%s", at, name, rest);
  return text_of("%.*s%c%c%s", at, name, *rest, name[at], rest + 1);
}

TEST(every_slip_of_one_key_still_gets_its_guess) {
  static const char *const names[] = {"run", "stand", "crouch_walk"};
  load_sidecar(SCENES);
  for (int i = 0; i < COUNT(names); i++) {
    for (int k = 0; k < 4 * (int)strlen(names[i]); k++) {
      run_mistake(text_of("rig.body:play('%s')", mistype(names[i], k / 4, k % 4)));
      assert_message(text_of("did you mean \"%s\"?", names[i]));
    }
  }
}

TEST(a_long_list_of_names_says_that_it_is_cut_short) {
  enum { SCENE_COUNT = 100, LINE_BYTES = sizeof "0 1 10 1 s00\n" - 1 };
  char sidecar[SCENE_COUNT * LINE_BYTES + 1];
  for (size_t i = 0; i < SCENE_COUNT; i++)
    memcpy(sidecar + i * LINE_BYTES, text_of("0 1 10 1 s%02d\n", 99 - (int)i), LINE_BYTES + 1);
  load_sidecar(sidecar);
  run_mistake("rig.body:play('swim')");
  assert_non_null(strstr(messages, "use one of s00, s01, "));
  assert_message("s62, s63 and others\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(words_that_an_annotation_does_not_take_get_a_warning),
      FIXTURE_TEST(remarks_beside_annotations_get_none),
      FIXTURE_TEST(a_fault_in_a_part_has_the_line_of_its_key_and_names_the_part),
      FIXTURE_TEST(the_line_is_that_of_the_value_that_lua_keeps),
      FIXTURE_TEST(a_name_that_is_close_to_none_gets_the_valid_names),
      FIXTURE_TEST(every_slip_of_one_key_still_gets_its_guess),
      FIXTURE_TEST(a_long_list_of_names_says_that_it_is_cut_short),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
