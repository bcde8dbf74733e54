// md25 bake -o DIR: the command, its recipe, and baking again into the same folder.
#include "support/baking.h"
#include "support/packing.h"
#include "support/puppet.h"
#include "support/test.h"

#define BAKE "man.gltf -o out"
#define RECIPE "out/recipe.txt"

static void bake_plain(void) {
  puppet_write("man", (puppet_style){0});
  bake_ok(BAKE);
}

static void edit(const char *path, const char *old, const char *new) {
  write_text(path, replaced(read_text(path), old, new));
}

static double standing_height(const char *folder) {
  obj standing = export_at(folder, "", 0);
  assert_near(standing.low[2], -24, 1);
  return standing.high[2] + 24;
}

static void a_humanoid_becomes_a_player_that_the_stock_rules_run(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){.names = NAMES_MIXAMO, .centimetres = true});
  result baked = md25("bake " BAKE);
  assert_int_equal(baked.status, 0);
  assert_contains(baked.out, "l_tris.md2\n");
  assert_contains(baked.err, "guessed hips = mixamorig:Hips\n");
  assert_contains(baked.err, "guessed clip.run = Run\n");
  assert_int_equal(count_of_text(baked.err, "guessed "),
                   count_of_text(read_text(RECIPE), "# guess "));
  md25_ok("check --strict out");
  assert_near(standing_height("out"), 56, 2);
  write_text("play.txt", "0.5 forward=300\n1 fire\n2 dead=true");
  char *trace = md25_ok("trace out --input play.txt --seconds 3");
  assert_contains(trace_field(trace, 1.05, "torso", SCENE), "fire");
  assert_contains(trace_field(trace, 2.5, "legs", SCENE), "death");
}

static void a_landing_bends_the_knees_and_keeps_the_aim(void **state) {
  (void)state;
  bake_plain();
  const char *jump = "0 on_ground=false weapon=pistol\n0.5 on_ground=true";
  write_text("play.txt", jump);
  char *trace = md25_ok("trace out --input play.txt --seconds 2");
  assert_string_equal(trace_field(trace, 0.65, "legs", SCENE), "land");
  assert_string_equal(trace_field(trace, 0.65, "torso", SCENE), "aimP");
  assert_string_equal(trace_field(trace, 1.5, "legs", SCENE), "stand");
  assert_true(export_at("out", jump, 0.65).high[2] + 24 < standing_height("out") - 2);
}

static void clips_of_the_legs_alone_serve_and_a_t_pose_does_not(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){.still_arms = true});
  char *notes = bake_ok(BAKE);
  assert_contains(notes, "guessed clip.run = Run\n");
  assert_contains(notes, "guessed clip.walk = Walk\n");
  assert_contains(notes, "guessed clip.stand = none\n");
}

static void the_same_input_gives_the_same_bytes(void **state) {
  (void)state;
  bake_plain();
  char *first = contents_of_folder("out");
  bake_ok("./man.gltf -o other/out/");
  assert_string_equal(contents_of_folder("other/out"), first);
}

static void edits_hold_while_guesses_follow_the_file(void **state) {
  (void)state;
  bake_plain();
  edit(RECIPE, "height = 56", "# she is short\nheight = 40");
  edit(RECIPE, "clip.run = Run", "clip.run = Walk");
  puppet_write("man", (puppet_style){.names = NAMES_MIXAMO});
  for (int again = 0; again < 2; again++) {
    char *notes = bake_ok(BAKE);
    assert_contains(notes, "the recipe has clip.run = Walk\n");
    assert_contains(notes, "guessed hips = mixamorig:Hips\n");
    assert_contains(read_text(RECIPE), "# she is short\nheight = 40\n");
  }
  assert_near(standing_height("out"), 40, 2);
  edit(RECIPE, "height = 40\n", "");
  bake_ok(BAKE);
  assert_near(standing_height("out"), 56, 2);
}

static void options_are_remembered_from_any_working_folder(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){.no_clips = true});
  puppet_write("lender", (puppet_style){.names = NAMES_MIXAMO});
  bake_ok(BAKE " --borrow lender.gltf --borrow lender.gltf --height 70 --for quake2");
  assert_contains(read_text(RECIPE), "\nborrow.2 = ../lender.gltf ");
  assert_contains(bake_ok(BAKE " --borrow lender.gltf"), "Run");
  assert_null(strstr(read_text(RECIPE), "\nborrow.2"));
  char *first = contents_of_folder("out");
  run_script("cd out && ../build/md25 bake ../man.gltf -o .");
  assert_string_equal(contents_of_folder("out"), first);
  assert_near(standing_height("out"), 70, 2);

  edit(RECIPE, "height = 70", "height = 60");
  assert_contains(md25("bake " BAKE " --height 50").err, "so this line is not used");
  assert_near(standing_height("out"), 50, 2);
  assert_contains(read_text(RECIPE), "height = 60\n");
  run_script("rm lender.gltf");
  md25_fails("bake " BAKE, 1, "error: there is no file \"../lender.gltf\"");
}

static void a_bad_recipe_names_its_line_and_changes_nothing(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"hieght = 40", "no key \"hieght\"; did you mean \"height\"?"},
      {"height = tall", "height takes a number from 8 to 1024"},
      {"for = doom", "for takes md25 or quake2"},
      {"clip.run = Runn", "Run"},
      {"hips = nowhere", "nowhere"},
      {"height 40", "write it as key = value"}};
  bake_plain();
  char *good = read_text(RECIPE);
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_text(RECIPE, FORMAT("\n%s\n%s", cases[i][0], good));
    char *before = contents_of_folder("out");
    result baked = md25("bake " BAKE);
    assert_int_equal(baked.status, 1);
    assert_contains(baked.err, RECIPE ":2: error: ");
    assert_contains(baked.err, cases[i][1]);
    assert_string_equal(contents_of_folder("out"), before);
  }
}

static void the_users_files_and_edits_stay(void **state) {
  (void)state;
  bake_plain();
  write_text("out/rules.lua", "-- mine");
  run_script("cp out/default_l.tga out/red_l.tga; echo painted >>out/default_u.tga");
  char *before = contents_of_folder("out");
  assert_contains(bake_ok(BAKE), "kept your edit of default_u.tga");
  assert_string_equal(contents_of_folder("out"), before);

  // A sidecar that no longer fits the poses cannot stay.
  run_script("echo '// mine' >>out/l_tris.md2.framegroups");
  edit(RECIPE, "clip.run = Run", "clip.run = Walk");
  before = contents_of_folder("out");
  md25_fails("bake " BAKE, 1, "l_tris.md2.framegroups: error: it has been edited");
  assert_string_equal(contents_of_folder("out"), before);
  bake_ok(BAKE " --force");
  assert_null(strstr(read_text("out/l_tris.md2.framegroups"), "mine"));
  run_script("grep -q painted out/default_u.tga; test -f out/red_l.tga; test -f out/rules.lua");
}

static void stale_files_go_and_a_strangers_do_not(void **state) {
  (void)state;
  bake_plain();
  assert_true(exists("out/x_weapon.tag"));
  write_text(RECIPE, "weapon = none");
  bake_ok(BAKE);
  assert_false(exists("out/x_weapon.tag"));

  write_text("theirs/u_tris.md2", "another's");
  char *before = contents_of_folder("theirs");
  md25_fails("bake man.gltf -o theirs", 1, "u_tris.md2: error: bake did not write this");
  assert_string_equal(contents_of_folder("theirs"), before);
}

static void a_wrong_command_says_what_to_do(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){0});
  puppet_write("clips", (puppet_style){.no_mesh = true});
  puppet_write("still", (puppet_style){.no_clips = true});
  md25_fails("bake man.gltf -o man.md3", 2, "ends in .md2");
  md25_fails("bake man.gltf -o man.md2 --borrow man.gltf", 2, "--borrow is for a player");
  md25_fails("bake " BAKE " --for quake3", 2, "quake2");
  md25_fails("bake clips.gltf -o out", 1, "--borrow");
  md25_fails("bake " BAKE " --borrow still.gltf", 1, "still.gltf: error: it has no clips");
  md25_fails("bake . -o out", 1, "name a .glb or a .gltf");
  assert_false(exists("out"));
}

static void scenes_past_the_poses_of_quake2_are_warned_of(void **state) {
  (void)state;
  puppet_write("man", (puppet_style){0});
  bake_ok(BAKE " --for quake2");
  char *names = "", *clips = "";
  for (int i = 0; i < 30; i++) {
    names = FORMAT("%s more%d", names, i);
    clips = FORMAT("%sclip.more%d = Run\ntrim.more%d = 0 0.%d\n", clips, i, i, 30 + i);
  }
  write_text(RECIPE, FORMAT("scenes =%s\n%s", names, clips));
  bake_ok(BAKE);
  result baked = md25("bake " BAKE " --for quake2");
  assert_int_equal(baked.status, 0);
  assert_contains(baked.err, "refuse over 512; list fewer `scenes`");
}

// test_bake_parts.c bakes the other humanoids.
static void a_corpus_humanoid_bakes_and_its_creatures_are_sent_on(void **state) {
  (void)state;
  link_gltf_corpus();
  bake_ok("corpus/gltf/kenney-platformer/character.glb -o out --borrow "
          "corpus/gltf/quaternius-ual/AnimationLibrary_Godot_Standard.gltf");
  md25_ok("check --strict out");
  static const char *const creatures[] = {"fox/Fox.glb", "luanti/gltf_frog.gltf",
                                          "luanti/gltf_spider_animated.gltf"};
  for (int i = 0; i < COUNT_OF(creatures); i++) {
    result baked = md25(FORMAT("bake corpus/gltf/%s -o creature", creatures[i]));
    assert_int_equal(baked.status, 1);
    assert_contains(baked.err, "-o FILE.md2");
    assert_false(exists("creature"));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_humanoid_becomes_a_player_that_the_stock_rules_run),
      TEST(a_landing_bends_the_knees_and_keeps_the_aim),
      TEST(clips_of_the_legs_alone_serve_and_a_t_pose_does_not),
      TEST(the_same_input_gives_the_same_bytes),
      TEST(edits_hold_while_guesses_follow_the_file),
      TEST(options_are_remembered_from_any_working_folder),
      TEST(a_bad_recipe_names_its_line_and_changes_nothing),
      TEST(the_users_files_and_edits_stay),
      TEST(stale_files_go_and_a_strangers_do_not),
      TEST(a_wrong_command_says_what_to_do),
      TEST(scenes_past_the_poses_of_quake2_are_warned_of),
      TEST(a_corpus_humanoid_bakes_and_its_creatures_are_sent_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
