// md25 split as a command: what it writes, how that plays, and what it refuses.
#include "support/box.h"
#include "support/classic_player.h"
#include "support/results.h"
#include "support/test.h"

static const char sydney[] = "assimp/sydney.md2";

static char *listing(const char *folder) {
  return run_program(FORMAT("env LC_ALL=C ls -A %s", folder)).out;
}

static void assert_same_file(const char *a, const char *b) {
  assert_int_equal(run_program(FORMAT("cmp %s %s", a, b)).status, 0);
}

static void write_plain_tga(const char *path, unsigned colour) {
  write_tga(path, 1, 1, &colour);
}

// A player's folder, with two skins and three weapons. The railgun has no poses for dying.
static void write_player(void) {
  copy_file(sydney, "grunt/TRIS.MD2");
  write_plain_tga("grunt/blue.tga", 0x0000C0);
  write_plain_tga("grunt/blue_i.tga", 0x000040);
  write_plain_tga("grunt/cyan.tga", 0x00C0C0);
  write_gun("grunt/weapon.md2", sydney, 198, "players/grunt/steel.pcx");
  write_plain_tga("grunt/steel.tga", 0xC00000);
  write_gun("grunt/W_Railgun.md2", sydney, 173, "models/weapons/g_rail/skin.pcx");
  write_plain_tga("game/models/weapons/g_rail/skin.tga", 0x00C000);
  write_gun("grunt/a_grenades.md2", sydney, 198, NULL);
  write_plain_tga("grunt/a_grenades.tga", 0xC0C000);
}

// ---- What it writes ----------------------------------------------------------------------------

static void a_lone_model_plays_with_no_warnings(void **state) {
  (void)state;
  const char *printed = md25_ok("split assimp/faerie.md2 -o mod/players/fae/");
  assert_string_equal(listing("mod/players/fae"),
                      "faerie2_h.tga\nfaerie2_l.tga\nfaerie2_u.tga\nh_tris.md2\nl_tris.md2\n"
                      "l_tris.md2.framegroups\nl_tris.tag\noffset.dat\nu_tris.md2\n"
                      "u_tris.md2.framegroups\nx_weapon.md2\n");
  assert_int_equal(count_of_text(printed, "\n"), 11);
  assert_contains(md25_ok("check mod"), " 0 errors, 0 warnings");
  md25_ok("render --game mod players/fae --size 64x64 -o fae.png");
}

static void a_folder_brings_its_weapons_and_skins(void **state) {
  (void)state;
  write_player();
  md25_ok("split grunt --game game -o out");
  assert_string_equal(listing("out"),
                      "blue_h.tga\nblue_i.tga\nblue_l.tga\nblue_u.tga\ncyan_h.tga\ncyan_l.tga\n"
                      "cyan_u.tga\nh_tris.md2\nl_tris.md2\nl_tris.md2.framegroups\nl_tris.tag\n"
                      "offset.dat\nu_tris.md2\nu_tris.md2.framegroups\nx_grenade.md2\n"
                      "x_grenade.tga\nx_railgun.md2\nx_railgun.tga\nx_weapon.md2\nx_weapon.tga\n");
  assert_same_file("grunt/blue_i.tga", "out/blue_i.tga");

  enum { SIDE = 200 };
  write_text("in.txt", "1 weapon=grenades\n2 weapon=railgun\n3 dead=true die\n");
  md25_ok("render out --input in.txt --at 0.5,1.5,2.5,4.5 --size 200x200 -o sheet.png");
  static const hue weapons[] = {RED, YELLOW, GREEN}; // and none on the corpse
  picture sheet = read_png("sheet.png");
  for (int moment = 0; moment < 4; moment++) {
    picture shown = crop(sheet, moment * SIDE, 0, SIDE, SIDE);
    assert_true(count_hue(shown, BLUE) > 100);
    for (int i = 0; i < COUNT_OF(weapons); i++) {
      assert_int_equal(count_hue(shown, weapons[i]) > 0, i == moment);
    }
  }
}

static void a_player_may_be_on_the_search_path(void **state) {
  (void)state;
  copy_file(sydney, "base/players/syd/tris.md2");
  write_plain_tga("base/players/syd/blue.tga", 0x0000C0);
  write_gun("mod/players/syd/w_bfg.md2", sydney, 198, "blue.tga");
  write_box("mod/players/syd/w_box.md2", "blue.tga");
  md25_fails("split players/syd --game base --game mod -o out", 0,
             "w_box.md2: warning: this weapon is left out");
  assert_same_file("out/x_weapon.tga", "out/x_bfg.tga"); // the first stands in for weapon.md2
  assert_false(exists("out/x_box.md2"));
}

static void the_stock_rules_play_it(void **state) {
  (void)state;
  static const struct {
    const char *inputs, *legs, *torso;
  } moments[] = {{"yaw=0", "stand", "aimW"},
                 {"forward=300 fire", "run", "fire_a"},
                 {"fire", "run", "fire_b"},
                 {"reload", "run", "aimW"},
                 {"wave", "run", "wave"},
                 {"throw", "run", "throw"},
                 {"pain_left", "run", "pain_left"},
                 {"on_ground=false weapon=blaster", "jump", "aimP"},
                 {"on_ground=true forward=0", "land", "land"},
                 {"crouched=true fire", "crouch", "crouch_fire_a"},
                 {"pain_right", "crouch", "crouch_pain_right"},
                 {"throw", "crouch", "crouch_throw"},
                 {"holster", "crouch", "crouch_holster"},
                 {"forward=100", "crouch_walk", "crouch_aimH"},
                 {"dead=true die", "death_crouch", "death_crouch"},
                 {"crouched=false die", "death_b", "death_b"},
                 {"die", "death_c", "death_c"},
                 {"die", "death_a", "death_a"}};
  const char *scenario = "";
  for (int i = 0; i < COUNT_OF(moments); i++) {
    scenario = FORMAT("%s%d %s\n", scenario, 2 * i, moments[i].inputs);
  }
  write_text("in.txt", scenario);
  md25_ok(FORMAT("split %s -o out", sydney));
  const char *trace = md25_ok("trace out --input in.txt --hz 10");
  for (int i = 0; i < COUNT_OF(moments); i++) {
    assert_string_equal(trace_field(trace, 2 * i + 0.2, "legs", SCENE), moments[i].legs);
    assert_string_equal(trace_field(trace, 2 * i + 0.2, "torso", SCENE), moments[i].torso);
  }
  const char *cues = md25_ok("trace out --input in.txt --cues");
  assert_int_equal(count_of_text(cues, "\tshot\n"), 3);
  assert_int_equal(count_of_text(cues, "\trelease\n"), 2);
  assert_contains(cues, "legs\tfootstep\n");
}

static void offset_dat_stands_in_for_the_tag(void **state) {
  (void)state;
  write_text("in.txt", "1 forward=300\n2 forward=0 crouched=true\n");
  md25_ok(FORMAT("split %s -o out", sydney));
  const char *exact = md25_ok("trace out --input in.txt");
  assert_int_equal(remove("out/l_tris.tag"), 0);
  const char *mean = md25_ok("trace out --input in.txt");
  for (int second = 0; second < 3; second++) {
    assert_near(trace_number(mean, second + 0.5, "torso", Z),
                trace_number(exact, second + 0.5, "torso", Z), 2);
  }
  assert_string_not_equal(exact, mean);
}

static bool is_boot_or_forelock(vec3s centre) {
  return centre.z < -17 || (centre.z > 28 && centre.x > 1);
}

static vec3s as_pointed_hat(vec3s at) {
  return at.z < 29.5F ? at : (vec3s){{1 + (at.x - 1) / 8, at.y / 8, at.z + 4}};
}

// Sydney's waist is about 13 high and her neck 24, and her ponytail hangs to the waist.
static void assert_cut_at_waist_and_neck(alteration how) {
  static const float spans[][2] = {[LEGS] = {-25, 18}, [TORSO] = {-8, 27}, [HEAD] = {12, 40}};
  write_altered("odd/tris.md2", sydney, how);
  write_plain_tga("odd/skin.tga", 0);
  assert_null(strstr(md25("split odd -o out").err, "--neck 100"));
  mannequin split = mannequin_load("out");
  posed_parts posed = mannequin_pose(&split, (pose_request){.legs = "stand", .torso = "aimH"});
  for (int part = LEGS; part <= HEAD; part++) {
    for (int v = 0; v < mannequin_mesh(&split, part)->vertex_count; v++) {
      assert_true(posed.parts[part][v].z > spans[part][0]);
      assert_true(posed.parts[part][v].z < spans[part][1]);
    }
  }
  mannequin_free(&split);
}

static void loose_pieces_go_with_what_they_touch(void **state) {
  (void)state;
  assert_cut_at_waist_and_neck((alteration){.loosens = is_boot_or_forelock});
}

static void a_narrow_hat_is_not_taken_for_the_neck(void **state) {
  (void)state;
  assert_cut_at_waist_and_neck((alteration){.reshapes = as_pointed_hat});
}

// ---- What it refuses ---------------------------------------------------------------------------

static vec3s as_flat(vec3s at) {
  return (vec3s){{at.x, at.y, 0}};
}

static void a_model_that_cannot_be_cut_gets_the_reason(void **state) {
  (void)state;
  write_plain_tga("odd.tga", 0);
  write_altered("odd.md2", sydney, (alteration){.reshapes = as_flat});
  md25_fails("split odd.md2 -o out", 1,
             "odd.md2: error: cannot split it: it has no waist, as it is flat");
  assert_false(exists("out"));
}

static void other_input_is_refused(void **state) {
  (void)state;
  write_sliding_box();
  md25_fails("split box.md2 -o out", 1, "a Quake 2 player has 198 poses, and this has 4");
  md25_fails("split players/demo -o out", 1, "there is no tris.md2 here");
  md25_fails("split gone.md2 -o out", 1, "there is no such model or folder");
  md25_fails("split box.md2", 2, "usage: md25 split MODEL -o DIR");
  assert_false(exists("out"));
}

static void only_force_replaces_and_only_its_own_names(void **state) {
  (void)state;
  write_text("out/notes.txt", "mine");
  write_text("out/offset.dat", "mine too");
  md25_fails(FORMAT("split %s -o out", sydney), 1, "offset.dat: error: it is there already");
  assert_string_equal(listing("out"), "notes.txt\noffset.dat\n");
  assert_string_equal(read_text("out/offset.dat"), "mine too");

  make_link("../elsewhere.txt", "out/l_tris.md2");
  write_text("elsewhere.txt", "mine as well");
  write_text("out/x_old.md2", "");
  md25_fails(FORMAT("split %s -o out --force", sydney), 0, "warning: x_old.md2 was there before");
  assert_contains(read_text("out/offset.dat"), "// standing");
  assert_string_equal(read_text("out/notes.txt"), "mine");
  assert_string_equal(read_text("elsewhere.txt"), "mine as well");

  write_text("odd/u_tris.md2/notes.txt", "mine");
  md25_fails(FORMAT("split %s -o odd --force", sydney), 1, "this is a folder");
  assert_string_equal(listing("odd"), "u_tris.md2\n");
  md25_fails(FORMAT("split %s -o elsewhere.txt --force", sydney), 1, "this is a file");
}

static void its_input_is_never_replaced(void **state) {
  (void)state;
  copy_file(sydney, "in/h_tris.md2");
  write_plain_tga("in/skin.tga", 0);
  make_link("in", "alias");
  md25_fails("split in/h_tris.md2 -o alias/ --force", 1, "it holds the input");
  assert_string_equal(listing("in"), "h_tris.md2\nskin.tga\n");
  assert_same_file(sydney, "in/h_tris.md2");
}

// The limit on a file's size lets the legs through and stops the torso.
static void a_failed_write_leaves_nothing(void **state) {
  (void)state;
  write_text("small.sh", "ulimit -f 300\n"
                         "exec build/md25 split assimp/sydney.md2 --force -o $1\n");
  result ran = run_program("sh small.sh new/out");
  assert_int_equal(ran.status, 1);
  assert_contains(ran.err, "u_tris.md2: error: cannot write it");
  assert_false(exists("new"));

  write_text("old/l_tris.md2", "mine");
  assert_int_equal(run_program("sh small.sh old").status, 1);
  assert_string_equal(listing("old"), "l_tris.md2\n");
  assert_string_equal(read_text("old/l_tris.md2"), "mine");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_lone_model_plays_with_no_warnings),
      TEST(a_folder_brings_its_weapons_and_skins),
      TEST(a_player_may_be_on_the_search_path),
      TEST(the_stock_rules_play_it),
      TEST(offset_dat_stands_in_for_the_tag),
      TEST(loose_pieces_go_with_what_they_touch),
      TEST(a_narrow_hat_is_not_taken_for_the_neck),
      TEST(a_model_that_cannot_be_cut_gets_the_reason),
      TEST(other_input_is_refused),
      TEST(only_force_replaces_and_only_its_own_names),
      TEST(its_input_is_never_replaced),
      TEST(a_failed_write_leaves_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
