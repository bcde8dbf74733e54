// The recipe in docs/mods.md for two mods that work together, and what each command makes of it.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

// Makes the manual's mod, salute, and a second one like it for the legs.
static void follow_recipe(void) {
  static const char mark[] = "<!-- file: ";
  md25_ok("init salute");
  char *page = read_text("source/docs/mods.md");
  int files = 0;
  for (char *path; (path = strstr(page, mark)); files++) {
    char *text = strchr(strstr(path, "```"), '\n') + 1, *fence = strstr(text, "```");
    *strstr(path, " -->") = *fence = '\0';
    write_text(path + strlen(mark), text);
    page = fence + strlen("```");
  }
  assert_int_equal(files, 3);

  md25_ok("init kneel");
  write_text("kneel/players/demo/l_tris.md2.kneel.framegroups", "23 1 10 1 kneel\n");
  write_text("kneel/players/demo/character.kneel.lua", "return { rules = 'kneel' }\n");
  write_text("kneel/players/demo/kneel.lua",
             "return { input = { kneeling = false }, update = function(rig, input)\n"
             "  if input.kneeling then rig.legs:play('kneel') end\n"
             "end }\n");
  write_text("both.txt", "0.5 salute kneeling=1\n2 kneeling=0\n");
}

static void assert_both_work(const char *mod) {
  char *trace = md25_ok(FORMAT("trace %s --input both.txt", mod));
  assert_string_equal(trace_field(trace, 0.75, "torso", SCENE), "salute");
  assert_string_equal(trace_field(trace, 0.75, "legs", SCENE), "kneel");
  assert_string_equal(trace_field(trace, 1.75, "torso", SCENE), "aimW");
}

static void two_mods_each_add_a_scene_and_a_rule(void **state) {
  (void)state;
  follow_recipe();
  md25_ok("trace salute --expect salute/expected.tsv");
  assert_both_work("salute --game kneel");
  assert_both_work("kneel --game salute");
  md25_ok("pack kneel -o kneel.pk3");
  assert_both_work("salute --game kneel.pk3");
  md25_ok("pack salute --game kneel -o both.pk3");
  assert_both_work("both.pk3");
  run_script("echo 'game = \"../kneel\"' >> salute/md25-mod.txt");
  assert_both_work("salute");

  char *report = md25_ok("check salute kneel both.pk3");
  assert_contains(report, ", and salute/players/demo/u_tris.md2.salute.framegroups\n");
  assert_null(strstr(report, "without a model"));
  assert_contains(md25_ok("types salute"), "from l_tris.md2.kneel.framegroups:1\n");
}

static void a_games_folder_has_them_merged(void **state) {
  (void)state;
  static const char *const games[] = {"quake2", "quake3", "darkplaces"};
  follow_recipe();
  write_text("kneel/players/demo/l_tris.md2.z.framegroups", "\n1 4 9 1 hop // @cue 2 thud\n");
  char *expected = md25_ok("trace salute --game kneel --input both.txt");
  for (int i = 0; i < COUNT_OF(games); i++) {
    const char *game = games[i];
    assert_int_equal(md25(FORMAT("pack salute --game kneel --for %s -o %s", game, game)).status, 0);
    assert_false(exists(FORMAT("%s/players/demo/l_tris.md2.kneel.framegroups", game)));
    assert_contains(read_text(FORMAT("%s/players/demo/l_tris.md2.framegroups", game)),
                    "\"kneel\"\n1    4   9 1 \"hop\" // @cue 2 thud\n");
    assert_string_equal(md25_ok(FORMAT("trace %s --input both.txt", game)), expected);
    assert_null(strstr(md25(FORMAT("check %s --for %s", game, game)).err, "merges"));
  }
  assert_contains(read_text("darkplaces/players/demo/h_tris.md2.framegroups"), "\"salute\"");
}

static void init_leaves_added_scenes_out_of_its_copies(void **state) {
  (void)state;
  write_box("art/box.md2", "box.tga");
  write_tga("art/box.tga", 1, 1, (unsigned[]){0xFFFFFF});
  write_text("art/box.md2.x.framegroups", "1 2 5 1 extra\n");
  md25_ok("init mine art/box.md2");
  assert_null(strstr(read_text("mine/character/box.md2.framegroups"), "extra"));
  assert_contains(read_text("mine/types/md25.lua"), "\"extra\"");
}

static void check_reads_an_addition_with_its_model(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.x.framegroups", "\n3 9 5 1 long\n");
  assert_contains(md25("check box.md2.x.framegroups").err,
                  "box.md2.x.framegroups:2: warning: this scene ends at pose 11");
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(two_mods_each_add_a_scene_and_a_rule),
                                     TEST(a_games_folder_has_them_merged),
                                     TEST(init_leaves_added_scenes_out_of_its_copies),
                                     TEST(check_reads_an_addition_with_its_model)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
