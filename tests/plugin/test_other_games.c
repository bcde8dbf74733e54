// Quake 2's folders with weapons, and UFO: Alien Invasion's bodies.
#include "support/link.h"
#include "support/quake3.h"

#include <string.h>

#define ANM                                                                                        \
  "// name first last fps\r\nstand0 0 3 10\r\nstand1 4 7 10\r\nwalk1 8 11 10 // x\r\n"             \
  "shoot_rifle 12 15 10\r\ndeath1 16 19 10\r\ndead1 19 19 0\r\ncstand1 20 21 10\r\n"

static void start(const char *folder) {
  start_character(folder, NULL);
  assert_silent();
}

TEST(a_quake_2_weapon_follows_the_body_and_is_chosen_by_name) {
  static const char *const cases[][2] = {{"rifle", "weapon"},
                                         {"railgun", "w_railgun"},
                                         {"pistol", "W_Blaster"},
                                         {"grenades", "a_grenades"},
                                         {"bfg", "weapon"}};
  put_blob("p/tris.md2", make_md2(198, NULL));
  put_text("p/grunt.pcx", "");
  put_text("p/weapon.pcx", "");
  for (int i = 0; i < COUNT(cases); i++)
    put_blob(text_of("p/%s.md2", cases[i][1]), make_md2(198, "players/male/weapon.pcx"));
  start("p");
  assert_string_equal(posed("body")->skins->image, "p/grunt.pcx");
  for (int i = 0; i < COUNT(cases); i++) {
    set_text("weapon", cases[i][0]);
    signal_at("fire", i + 1);
    step(i + 1.2);
    assert_string_equal(posed("weapon")->mesh->path, text_of("p/%s.md2", cases[i][1]));
    assert_string_equal(posed("weapon")->skins->image, "p/weapon.pcx");
    assert_blend("weapon", "48:1");
  }
  signal_at("holster", 10);
  step(10.2);
  assert_non_null(posed("weapon"));
  step(11);
  assert_null(posed("weapon"));
  signal_at("unholster", 11);
  set_number("dead", 1);
  step(12);
  assert_null(posed("weapon"));
  set_number("dead", 0);
  step(13);
  assert_non_null(posed("weapon"));
}

// An MD3 under an MD2's name stands in for an MD2 with a .tag file, since the bytes say which.
static void put_soldier(const char *tags) {
  put_blob("s/body.md2", make_md3(22, "s=.body", tags));
  put_blob("s/head01.md2", make_md2(1, ".body"));
  put_text("s/body.anm", ANM);
  put_text("s/body.png", "");
  put_blob("models/weapons/assault/assault.md2", make_md2(1, "s/body"));
}

TEST(an_anm_counts_to_its_last_pose_and_loops) {
  put_soldier("");
  start("s/body.md2");
  const md25_scene *walk = md25_character_scene(fixture.character, 0, 2);
  assert_string_equal(
      text_of("%s %d %d %d line %d", walk->name, walk->first, walk->count, walk->loop, walk->line),
      "walk1 8 4 1 line 4");
  assert_near(md25_character_scene(fixture.character, 0, 5)->fps, 0.01, 1e-9);
  static const char *const mistakes[][2] = {{"a 1 2", "error: the rate is missing"},
                                            {"a 3 2 10", "error: the last pose comes before"},
                                            {"a 20 22 10", "warning: this scene ends at pose 22"}};
  for (int i = 0; i < COUNT(mistakes); i++) {
    put_text("s/body.anm", text_of("/* a\n */ b 0 0 1\n%s", mistakes[i][0]));
    load_character("s/body.md2");
    assert_message(text_of("s/body.anm:3: %s", mistakes[i][1]));
  }
}

TEST(a_soldier_walks_shoots_and_dies_with_head_and_rifle_on) {
  put_soldier("tag_head tag_rweapon");
  start("s");
  connect_link(MD25_WIRE_FULL);
  assert_scene("body", "stand1");
  set_number("forward", 150);
  step(1);
  step(1.5);
  assert_blend("body", "9:1");
  assert_near(posed("head")->matrix[12], 9, 1e-6);
  assert_near(posed("weapon")->matrix[13], 1, 1e-6);
  signal_at("fire", 2);
  step(2.35); // a one-shot does not come round to its first pose
  send_snapshot();
  assert_blend("body", "15:1");
  assert_string_equal(blend_of(received_at("body", 2.35)), "15:1");
  set_number("forward", 0);
  set_number("crouched", 1);
  set_text("weapon", "pistol");
  step(3);
  assert_scene("body", "stand0"); // it has no scenes for that
  set_number("dead", 1);
  step(4);
  step(4.2);
  assert_blend("body", "18:1");
  step(60);
  assert_blend("body", "19:1");
  assert_null(posed("weapon"));
}

TEST(a_body_with_no_tags_needs_no_head_or_weapon) {
  put_soldier("");
  remove_file("s/head01.md2");
  remove_file("models/weapons/assault/assault.md2");
  put_text("s/body.anm", "sway 2 5 10");
  start("s");
  assert_scene("body", "sway");
  assert_null(posed("head"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_quake_2_weapon_follows_the_body_and_is_chosen_by_name),
      FIXTURE_TEST(an_anm_counts_to_its_last_pose_and_loops),
      FIXTURE_TEST(a_soldier_walks_shoots_and_dies_with_head_and_rifle_on),
      FIXTURE_TEST(a_body_with_no_tags_needs_no_head_or_weapon),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
