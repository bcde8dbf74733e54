// Reading .framegroups files.
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEASURED SOURCE_DIR "/tests/plugin/darkplaces/"

// "first count fps loop name|" for each scene of the sidecar; "own" if it was ignored.
static const char *listing(bool with_names) {
  if (!fixture.character) return "refused";
  if (!md25_character_part(fixture.character, 0)->sidecar) return "own";
  const char *text = "";
  const md25_scene *s;
  for (int i = 0; (s = md25_character_scene(fixture.character, 0, i)); i++) {
    const char *name = strncmp(s->name, "groupified_", 11) == 0 ? "-" : s->name;
    text = text_of("%s%d %d %g %d %s|", text, s->first, s->count, s->fps, s->loop,
                   with_names ? name : "");
  }
  return text;
}

static void load_case(const char *name) {
  clear_messages();
  put_blob("m.md2.framegroups", read_disk(text_of(MEASURED "parse-cases/%s.framegroups", name)));
  load_sidecar(NULL);
}

TEST(each_parse_case_gives_its_pinned_result) {
  blob table = read_disk(SOURCE_DIR "/tests/plugin/parse-results.tsv");
  int cases = 0;
  for (char *text = (char *)table.bytes, *row; (row = cut(&text, '\n'));) {
    if (row[0] == '#') continue;
    const char *name = cut(&row, '\t'), *scenes = cut(&row, '\t');
    load_case(name);
    assert_string_equal(listing(true), scenes);
    char *said = messages;
    for (const char *expected; (expected = cut(&row, '\t'));) {
      const char *line = cut(&said, '\n');
      if (!line || !strstr(line, expected))
        fail_msg("%s: expected \"%s\" in \"%s\"", name, expected, line);
    }
    assert_null(cut(&said, '\n'));
    cases++;
  }
  free(table.bytes);
  assert_int_equal(cases, 78);
}

// What DarkPlaces made of one case, in the form of listing(false), with the worst of its verdicts.
static void compare_with_darkplaces(const char *name, const char *theirs, const char *verdict) {
  load_case(name);
  bool same = strcmp(listing(false), theirs) == 0;
  bool meant = strcmp(verdict, "ok") == 0 || strcmp(verdict, "clamped") == 0;
  if (meant && !same) fail_msg("%s: %s, where DarkPlaces has %s", name, listing(false), theirs);
  bool told = error_count > 0 || strstr(messages, "DarkPlaces");
  if (!told && (!same || strcmp(verdict, "ok") != 0)) fail_msg("%s: no word of DarkPlaces", name);
}

TEST(agrees_with_darkplaces_or_says_that_it_does_not) {
  blob table = read_disk(MEASURED "parse-expected.tsv");
  char theirs[1024] = "";
  int cases = 0;
  for (char *text = (char *)table.bytes, *row; (row = cut(&text, '\n'));) {
    if (row[0] < '0' || row[0] > '9') continue;
    const char *f[10];
    for (int i = 0; i < COUNT(f); i++) f[i] = cut(&row, '\t');
    long groups = strtol(f[1], NULL, 10);
    size_t used = strlen(theirs);
    snprintf(theirs + used, sizeof theirs - used, "%s %s %s %s |", f[3], f[4], f[5], f[6]);
    if (groups > 0 && strtol(f[2], NULL, 10) < groups - 1) continue;
    compare_with_darkplaces(f[0], groups > 0 ? theirs : "own", f[9]);
    theirs[0] = '\0';
    cases++;
  }
  free(table.bytes);
  assert_int_equal(cases, 78);
}

TEST(annotations_live_in_the_comment) {
  assert_true(load_sidecar("// @whole on a line of its own is only a remark\n"
                           "8 1 10 1 aimW // @aim 17    17 rows over -80..+80\n"
                           "20 8 10 0 // big throw @cue 4 release, on pose 4 @WHOLE\n"
                           "30 2 10 1 /* by me@example.org */\n"));
  assert_silent();
  assert_string_equal(listing(true), "8 1 10 1 aimW|20 8 10 0 big throw|30 2 10 1 by me|");
  assert_int_equal(md25_character_scene(fixture.character, 0, 0)->rows, 17);
  assert_false(md25_character_scene(fixture.character, 0, 0)->whole);
  assert_true(md25_character_scene(fixture.character, 0, 1)->whole);
  assert_int_equal(md25_character_scene(fixture.character, 0, 1)->line, 3);
}

TEST(mistakes_are_named_with_their_line) {
  static const char *const cases[][2] = {
      {"8 1 10 1 // @aim 8", "error: @aim takes an odd number"},
      {"8 1 10 1 // @aim", "error: @aim takes an odd number"},
      {"3 1 10 1 // @aim 17", "error: @aim 17 needs poses -5 to 11"},
      {"60 2 10 1 // @aim 5", "error: @aim 5 needs poses 56 to 65"},
      {"20 8 10 0 // @cue 24 release", "error: the cue \"release\" is at pose 24"},
      {"20 8 10 0 // @cue release", "error: @cue takes a pose and a name"},
      {"20 8 10 0 // @offset 0", "error: @offset takes the number of a set"},
      {"20 8 10 0 // @hole",
       "warning: \"@hole\" is no annotation, and is ignored; did you mean \"@whole\"?"},
      {"// @cue 3 step", "warning: this annotation is ignored"},
      {"20 8 10 0 // @tail 2", "error: @tail takes how many of a looping scene's"},
      {"20 8 10 0 @whole", "warning: read as a comment"},
      {"2O 8 10 0", "warning: the first pose, \"2O\", is read as 2"},
      {"l0 8 10 0", "error: a scene starts with its first pose, not \"l0\""},
      {"10 8 l0 0", "error: \"l0\" stands where a number should"},
      {"10 eight", "error: the count, \"eight\", is not a number"},
      {"10,8,,1", "error: a field is empty"},
      {"10,8,12,5,1", "error: too many numbers"},
      {"10 8 1e999", "error: the rate, 1e999, is too large"},
      {"0 4 10 1 idle 4 4 10 0 jump", "warning: the numbers after the fifth field are dropped"},
      {"0 4 10 14 4 10 0", "warning: the numbers after the fifth field are dropped"},
  };
  for (int i = 0; i < COUNT(cases); i++) {
    bool loaded = load_sidecar(text_of("0 1 10 1\r\n/*\r\n*/\r\n%s", cases[i][0]));
    assert_int_equal(loaded, cases[i][1][0] == 'w');
    assert_message(text_of("m.md2.framegroups:4: %s", cases[i][1]));
  }
}

TEST(every_comment_on_a_line_is_read) {
  static const char *const lines[] = {"0 4 10 1 /* go */ // @cue 0 a", "0 4 10 1 // go // @cue 0 a",
                                      "0 4 10 1 /* @cue 0 a */ // go",
                                      "0 4 /* ten */ 10 1 /* @cue 0 a */ go // a remark"};
  for (int i = 0; i < COUNT(lines); i++) {
    assert_true(load_sidecar(text_of("// @cue N NAME makes a cue\n%s", lines[i])));
    assert_true(load_update("rig.body:play('go')"));
    step(0);
    assert_string_equal(fixture.cues, "a@0.000 ");
    assert_silent();
  }
}

TEST(a_thorough_reading_names_a_repeated_name) {
  assert_true(load_sidecar("0 1 10 1 idle\n1 1 10 1 IDLE\n"));
  assert_silent();
  assert_true(md25_sidecar_check(&test_host, "m.md2.framegroups"));
  assert_message(":2: warning: line 1 has the name \"IDLE\" too, and wins");
}

TEST(names_stay_text) {
  assert_true(load_sidecar("0 1 10 1 \"a\tb\x1b[2J\"\n1 1 10 1 // caf\xe9\n"));
  assert_string_equal(listing(true), "0 1 10 1 a b?[2J|1 1 10 1 caf\xc3\xa9|");
}

// However it is spaced, separated and commented, a sidecar means the same.
TEST(any_style_gives_the_same_scenes) {
  static const char *const separators[] = {" ", "\t", "  \t ", ",", ", ", ";", "; ", "\xc2\xa0"};
  static const char *const ends[] = {"\n",      "\r\n",   "\r",     "\n\n",
                                     " // x\n", "// x\n", " # x\n", " /* x */\n"};
  static const char *const loops[][2] = {{"0", "1"}, {"false", "true"}, {"No", "YES"}};
  seed_random(2);
  for (int round = 0; round < 500; round++) {
    char text[512] = "", expected[512] = "";
    const char *gap = separators[random_below(COUNT(separators))];
    for (int line = random_below(5); line >= 0; line--) {
      int first = random_below(32), count = 1 + random_below(32), loop = random_below(2);
      double fps = 1 + random_below(400) / 4.0;
      sprintf(text + strlen(text), "%d%s%d%s%g%s%s%ss%d%s", first, gap, count, gap, fps, gap,
              loops[random_below(COUNT(loops))][loop], gap, line, ends[random_below(COUNT(ends))]);
      sprintf(expected + strlen(expected), "%d %d %g %d s%d|", first, count, fps, loop, line);
    }
    load_sidecar(text);
    assert_string_equal(listing(true), expected);
  }
}

TEST(noise_is_refused_or_gives_scenes_within_the_model) {
  static const char *const pieces[] = {
      "0",  "7",  "63", "-2", "1e3", ".", ",",      ";",        " ",        " ",    " ", " ", "\n",
      "//", "/*", "*/", "\"", "#",   "x", "@aim 3", "@cue 0 a", "\xe2\x80", "\xff", "@", "'"};
  seed_random(3);
  int loaded = 0;
  for (int round = 0; round < 5000; round++) {
    char text[256] = "";
    for (int i = random_below(20); i >= 0; i--)
      sprintf(text + strlen(text), "%s", pieces[random_below(COUNT(pieces))]);
    clear_messages();
    bool accepted = load_sidecar(text);
    assert_int_equal(error_count, accepted ? 0 : 1);
    const md25_scene *s;
    for (int i = 0; (s = md25_character_scene(fixture.character, 0, i)); i++) {
      assert_in_range(s->first - s->rows / 2 * s->count, 0, 64 - s->rows * s->count);
      assert_true(s->count >= 1 && s->fps >= 1);
      loaded += s->line > 0;
    }
  }
  assert_true(loaded > 20);
}

TEST(another_models_sidecar_is_not_taken_for_a_misnamed_one) {
  put_blob("g.md2", make_md2(3, NULL));
  put_blob("g.md2.md2", make_md2(3, NULL));
  put_text("g.md2.tga", "");
  put_text("g.md2.framegroups", "0 3");
  assert_true(load_character("g.md2.md2"));
  assert_silent();
}

static const char *scenes_from(int first) {
  const char *text = "";
  const md25_scene *s;
  for (int i = first; (s = md25_character_scene(fixture.character, 0, i)); i++) {
    text = text_of("%s%s %d+%d|", text, s->name, s->first, s->count);
  }
  return text;
}

TEST(without_a_sidecar_runs_are_guessed_after_the_poses) {
  static const char *const names[] = {"run1",    "run2",  "run3",  "pain101", "pain102", "pain201",
                                      "pain202", "alone", "go_08", "go_09",   "go_10"};
  blob model = make_md2(COUNT(names), NULL);
  for (int i = 0; i < COUNT(names); i++) name_pose(model, i, names[i]);
  put_blob("g.md2", model);
  put_text("g.tga", "");
  put_text("g.framegroups", "0 3");
  assert_true(load_character("g.md2"));
  assert_message("g.framegroups:0: warning: ignored, as in DarkPlaces; name it g.md2.framegroups");
  assert_string_equal(scenes_from(10), "go_10 10+1|run 0+3|pain1 3+2|pain2 5+2|go 8+3|");
}

TEST(the_letters_that_end_an_egoboo_name_do_not_end_its_run) {
  static const char *const names[] = {"WB00", "WB01F",  "WB02",    "WB03F", "WC00",
                                      "WC01", "LA00DL", "LA01SDR", "LA03S"};
  blob model = make_md2(COUNT(names), NULL);
  for (int i = 0; i < COUNT(names); i++) name_pose(model, i, names[i]);
  put_blob("g.md2", model);
  put_text("g.tga", "");
  assert_true(load_character("g.md2"));
  assert_string_equal(scenes_from(COUNT(names)), "WB 0+4|WC 4+2|LA 6+3|");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(each_parse_case_gives_its_pinned_result),
      FIXTURE_TEST(agrees_with_darkplaces_or_says_that_it_does_not),
      FIXTURE_TEST(annotations_live_in_the_comment),
      FIXTURE_TEST(mistakes_are_named_with_their_line),
      FIXTURE_TEST(every_comment_on_a_line_is_read),
      FIXTURE_TEST(a_thorough_reading_names_a_repeated_name),
      FIXTURE_TEST(names_stay_text),
      FIXTURE_TEST(any_style_gives_the_same_scenes),
      FIXTURE_TEST(noise_is_refused_or_gives_scenes_within_the_model),
      FIXTURE_TEST(another_models_sidecar_is_not_taken_for_a_misnamed_one),
      FIXTURE_TEST(without_a_sidecar_runs_are_guessed_after_the_poses),
      FIXTURE_TEST(the_letters_that_end_an_egoboo_name_do_not_end_its_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
