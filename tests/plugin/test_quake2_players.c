// Which models are Quake 2 players, as people really made them, and which are not.
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

#define PLAYER "stand 40 run 6 attack 8 pain 12 jump 6 flip 12 salute 11 taunt 17 wave 11 point 12 "
#define CROUCHED "crstnd 19 crwalk 6 crattak 9 crpain 4 crdeath 5 "

// What the model plays as it stands, runs, fires and dies, and the first pose of each.
static const char *repertoire(const char *path) {
  assert_true(load_character(path));
  assert_true(load_rules(NULL));
  const char *played = "";
  for (int i = 0; i < 4; i++) {
    set_number("forward", i == 1 ? 300 : 0);
    if (i == 2) signal_at("fire", fixture.now);
    set_number("dead", i == 3);
    step_to(fixture.now + 0.25);
    played = text_of("%s%s%d", played, i ? " " : "", posed("body")->scene->first);
  }
  return played;
}

static bool is_player(const char *path) {
  assert_true(load_character(path));
  return md25_character_part(fixture.character, 0)->sidecar != NULL;
}

TEST(a_player_may_have_spare_poses_and_any_names) {
  static const char *const cases[] = {
      PLAYER CROUCHED "death 20 skin 1",
      PLAYER CROUCHED "death 20 walk 12 jetpack 10 swimattack 8",
      "base 1 " PLAYER CROUCHED "death 20",
      "frame 230",
      "stand 199",
      "Stand 40 trot 6 blast 8 owie 12 hop 134",
  };
  put_text("p/red_i.PCX", "");
  for (int i = 0; i < COUNT(cases); i++) {
    put_blob("p/TRIS.MD2", make_named_md2(cases[i]));
    assert_string_equal(repertoire("p"), "0 40 46 178");
  }
}

TEST(names_or_the_folder_tell_a_player_that_has_spare_poses) {
  put_blob("lone.md2", make_named_md2(PLAYER CROUCHED "death 20 skin 2"));
  assert_true(is_player("lone.md2"));
  static const char *const folders[] = {"armed", "vwep", "players/bare", "objects/banner"};
  put_blob("armed/weapon.md2", make_md2(173, NULL));
  put_blob("vwep/w_bfg.md2", make_md2(173, NULL));
  for (int i = 0; i < COUNT(folders); i++) {
    put_blob(text_of("%s/tris.md2", folders[i]), make_named_md2("frame 200"));
    assert_int_equal(is_player(folders[i]), i < 3);
  }
}

TEST(a_player_with_too_few_poses_has_the_scenes_that_fit) {
  put_blob("p/tris.md2", make_named_md2(PLAYER CROUCHED "death 3"));
  assert_string_equal(repertoire("p"), "0 40 46 178");
  assert_non_null(strstr(messages, "it has 181 poses where a Quake 2 player has 198"));
  step_to(fixture.now + 2);
  assert_blend("body", "180:1");
}

TEST(a_monster_is_no_player_even_in_a_players_folder) {
  static const char *const cases[] = {
      "stand 15 walk 19 run 18 other 146",
      "walk 53 attak 35 pain 35 death 23 duck 8 defens 8 stand 60",
      "stand 160 walk 39 st_pain 11 st_death 17",
      "stand 40 run 6 attack 30 pain 10 death 20",
  };
  put_blob("players/m/weapon.md2", make_md2(173, NULL));
  for (int i = 0; i < COUNT(cases); i++) {
    put_blob("players/m/tris.md2", make_named_md2(cases[i]));
    assert_false(is_player("players/m"));
  }
  put_blob("players/m/tris.md2", make_named_md2("walk 12 wait 90 run 6 pain 8 death 30 attack 60"));
  assert_string_equal(repertoire("players/m"), "12 102 146 116");
  assert_null(posed("weapon"));
}

TEST(a_weapon_needs_no_poses_for_the_deaths) {
  put_blob("p/tris.md2", make_md2(198, NULL));
  put_blob("p/weapon.md2", make_md2(173, NULL));
  assert_true(load_character("p"));
  assert_null(strstr(messages, "173 poses"));
  put_blob("p/weapon.md2", make_md2(172, NULL));
  assert_true(load_character("p"));
  assert_non_null(
      strstr(messages, "it has 172 poses, but plays the scenes of the body, which use 173"));
}

// It had only the scenes guessed from its names then, and looped one for a second.
TEST(a_player_with_a_spare_pose_that_the_first_release_saved_is_restored) {
  put_blob("players/p/tris.md2", make_named_md2("frame 199"));
  assert_true(load_character("players/p"));
  assert_true(load_rules(NULL));
  step(1);
  blob saved = read_disk(SOURCE_DIR "/tests/plugin/released/spare-pose.bin");
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved.bytes, (int)saved.size));
  free(saved.bytes);
  assert_null(strstr(messages, "scene"));
  assert_scene("body", "stand");
  set_number("forward", 300);
  step_to(1.5);
  assert_scene("body", "run");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_player_may_have_spare_poses_and_any_names),
      FIXTURE_TEST(names_or_the_folder_tell_a_player_that_has_spare_poses),
      FIXTURE_TEST(a_player_with_too_few_poses_has_the_scenes_that_fit),
      FIXTURE_TEST(a_monster_is_no_player_even_in_a_players_folder),
      FIXTURE_TEST(a_weapon_needs_no_poses_for_the_deaths),
      FIXTURE_TEST(a_player_with_a_spare_pose_that_the_first_release_saved_is_restored),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
