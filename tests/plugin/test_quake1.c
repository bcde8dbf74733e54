// Quake's player and monsters, with their poses named and not.
#include "support/mdl.h"
#include "support/play.h"

#include <stdlib.h>
#include <string.h>

// Each one's poses as Quake names them, and where it stands, moves, attacks, flinches and dies.
static const struct creature {
  const char *file, *poses, *plays;
} cast[] = {
    {"player",
     "axrun 6 rockrun 6 stand 5 axstnd 12 axpain 6 pain 6 axdeth 9 deatha 11 deathb 9 deathc 15 "
     "deathd 9 deathe 9 nailatt 2 light 2 rockatt 6 shotatt 6 axatt 6 axattb 6 axattc 6 axattd 6",
     "12 6 113 35 50"},
    {"soldier",
     "stand 8 death 10 deathc 11 load 11 pain 6 painb 14 painc 13 run 8 shoot 9 prowl_ 24",
     "0 73 81 40 8"},
    {"dog", "attack 8 death 9 deathb 9 pain 6 painb 16 run 12 leap 9 stand 9 walk 8",
     "69 48 0 26 8"},
    {"enforcer",
     "stand 7 walk 16 run 8 attack 10 death 14 fdeath 11 paina 4 painb 5 painc 8 paind 19",
     "0 23 31 66 41"},
    {"knight",
     "stand 9 runb 8 runattack 11 pain 3 painb 11 attackb 11 walk 14 kneel 5 standing 4 death 10 "
     "deathb 11",
     "0 9 17 28 76"},
    {"hknight",
     "stand 9 walk 20 run 8 pain 5 death 12 deathb 9 char_a 16 magica 14 magicb 13 char_b 6 "
     "slice 10 smash 11 w_attack 22 magicc 11",
     "0 29 133 37 42"},
    {"ogre",
     "stand 9 walk 16 run 8 swing 14 smash 14 shoot 6 pain 5 painb 3 painc 6 paind 16 paine 15 "
     "death 14 bdeath 10 pull 11",
     "0 25 33 67 112"},
    {"demon", "stand 13 walk 8 run 6 leap 12 pain 6 death 9 attacka 15", "0 21 54 39 45"},
    {"shambler", "stand 17 walk 12 run 6 smash 12 swingr 9 swingl 9 magic 12 pain 6 death 11",
     "0 29 47 77 83"},
    {"shalrath", "attack 11 pain 5 death 7 walk 12", "23 23 0 11 16"},
    {"wizard", "hover 15 fly 14 magatt 13 pain 4 death 8", "0 15 29 42 46"},
    {"zombie",
     "stand 15 walk 19 run 18 atta 13 attb 14 attc 12 paina 12 painb 28 painc 18 paind 13 paine 30 "
     "cruc_ 6",
     "0 34 52 91 162"},
    {"fish", "attack 18 death 21 swim 18 pain 9", "39 39 0 57 18"},
    {"tarbaby", "walk 25 run 25 jump 6 fly 4 exp 1", "0 25 50 0 60"},
    {"boss", "rise 17 walk 31 death 9 attack 23 shocka 10 shockb 6 shockc 10", "17 17 57 80 48"},
    {"oldone", "old 46 shake 20", "0 0 0 0 46"},
};

static void start(const char *path, const char *poses) {
  put_blob(path, make_named_mdl(poses));
  assert_true(load_character(path));
  if (!load_rules(NULL)) fail_msg("%s", messages);
}

static int first_pose_after(double seconds) {
  step_to(fixture.now + seconds);
  return posed("body")->scene->first;
}

// The first pose of what it plays as it stands, moves, attacks, flinches and dies.
static const char *repertoire(void) {
  int stands = first_pose_after(0.2);
  set_number("forward", 300);
  int moves = first_pose_after(0.2);
  set_number("forward", 0);
  signal_at("fire", fixture.now);
  int attacks = first_pose_after(0.15);
  first_pose_after(3);
  const md25_input_info *input;
  for (int i = 0; (input = md25_rules_input(fixture.rules, i)); i++) {
    if (strncmp(input->name, "pain", 4) == 0) signal_at(input->name, fixture.now);
  }
  int flinches = first_pose_after(0.15);
  set_number("dead", 1);
  int dies = first_pose_after(4);
  assert_blend("body", text_of("%d:1", dies + posed("body")->scene->count - 1));
  return text_of("%d %d %d %d %d", stands, moves, attacks, flinches, dies);
}

TEST(the_whole_cast_plays_whatever_its_poses_are_called) {
  for (const struct creature *c = cast; c < cast + COUNT(cast); c++) {
    start(text_of("progs/%s.mdl", c->file), c->poses);
    assert_string_equal(repertoire(), c->plays);
    int count = md25_character_part(fixture.character, 0)->mesh->pose_count;
    for (int spare = 0; spare <= 1; spare++) {
      start(text_of("%s.MDL", c->file), text_of("frame %d", count + spare));
      assert_string_equal(repertoire(), c->plays);
    }
  }
}

TEST(a_zombie_in_another_format_is_not_taken_for_quake_2s_player) {
  put_blob("progs/zombie.mdl", make_md2(198, NULL));
  assert_true(load_character("progs/zombie.mdl"));
  assert_true(load_rules(NULL));
  assert_string_equal(repertoire(), cast[11].plays);
}

TEST(names_serve_under_any_file_name) {
  static const char *const cases[][2] = {
      {"stand 17 walk 12 run 15 jump 16 attk 13 maul 13 pain 4 death 12", "0 29 60 86 90"},
      {"drgfly 13 drgfire 9 drgpain 10 drgdth 21", "0 0 13 22 32"},
      {"stand 5 standb 20 walkc 11 run 6 att_a 13 r_att 18 painc 4 death 13", "0 36 42 73 77"},
  };
  for (int i = 0; i < COUNT(cases); i++) {
    start("progs/new.mdl", cases[i][0]);
    assert_string_equal(repertoire(), cases[i][1]);
  }
  start("progs/hero.mdl", cast[0].poses);
  assert_string_equal(repertoire(), cast[0].plays);
}

TEST(another_creature_or_a_prop_is_not_taken_for_one_of_them) {
  start("dog.mdl", "stand 20 run 20 attack 16 pain 10 death 20");
  assert_string_equal(repertoire(), "0 20 40 56 66");
  static const char *const props[][2] = {
      {"dog.mdl", "frame 60"}, {"dog.mdl", "frame 120"}, {"flag.mdl", "frame 198"}};
  for (int i = 0; i < COUNT(props); i++) {
    start(props[i][0], props[i][1]);
    first_pose_after(0.5);
    assert_scene("body", "frame");
  }
}

TEST(a_last_pose_may_be_missing_and_scene_n_is_still_pose_n) {
  start("demon.mdl", "frame 68");
  assert_string_equal(repertoire(), "0 21 54 39 45");
  start("tarbaby.mdl", "frame 60");
  assert_string_equal(repertoire(), "0 25 50 0 59");
  for (int i = 0; i < 60; i++)
    assert_int_equal(md25_character_scene(fixture.character, 0, i)->first, i);
}

TEST(the_players_weapon_picks_its_scenes) {
  static const char *const cases[][4] = {{"axe", "axstnd", "axrun", "axatt"},
                                         {"nailgun", "stand", "rockrun", "nailatt"},
                                         {"rlauncher", "stand", "rockrun", "rockatt"}};
  for (int i = 0; i < COUNT(cases); i++) {
    start("player.mdl", cast[0].poses);
    set_text("weapon", cases[i][0]);
    for (int k = 1; k <= 3; k++) {
      set_number("left", k == 2 ? 300 : 0);
      if (k == 3) signal_at("fire", fixture.now);
      first_pose_after(0.1);
      assert_scene("body", cases[i][k]);
    }
  }
  seed_random(3);
  for (int i = 0; i < 2000; i++) play_a_step(4);
  assert_null(strstr(messages, ".lua"));
}

// The first release saved each after a second under its default rules.
TEST(what_the_first_release_saved_plays_on) {
  const struct creature saves[] = {{"player", cast[0].poses, cast[0].plays},
                                   {"soldier", "frame 114", cast[1].plays},
                                   {"zombie", cast[11].poses, cast[11].plays}};
  for (const struct creature *c = saves; c < saves + COUNT(saves); c++) {
    start(text_of("%s.mdl", c->file), c->poses);
    step(1);
    blob saved = read_disk(text_of(SOURCE_DIR "/tests/plugin/released/quake1-%s.bin", c->file));
    assert_true(md25_actor_restore(fixture.world, fixture.actor, saved.bytes, (int)saved.size));
    free(saved.bytes);
    assert_string_equal(repertoire(), c->plays);
    assert_null(strstr(messages, "scene"));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(the_whole_cast_plays_whatever_its_poses_are_called),
      FIXTURE_TEST(a_zombie_in_another_format_is_not_taken_for_quake_2s_player),
      FIXTURE_TEST(names_serve_under_any_file_name),
      FIXTURE_TEST(another_creature_or_a_prop_is_not_taken_for_one_of_them),
      FIXTURE_TEST(a_last_pose_may_be_missing_and_scene_n_is_still_pose_n),
      FIXTURE_TEST(the_players_weapon_picks_its_scenes),
      FIXTURE_TEST(what_the_first_release_saved_plays_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
