// monster.lua, on scenes that are named as several games name them.
#include "support/play.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char ogre[] = "0 4 10 1 idle\n4 4 10 0 fidget\n"
                           "8 8 10 1 walk // @speed 20\n16 4 10 1 run // @speed 60\n"
                           "20 8 10 0 attack_a // @cue 3 cancel\n28 4 10 0 attack_b\n"
                           "32 4 10 0 pain\n36 5 10 1 death\n41 5 10 0 deathb\n46 4 10 0 howl\n";

static void start(const char *sidecar) {
  assert_true(load_sidecar(sidecar));
  put_text("r.lua", "return require 'monster'");
  if (!load_rules("r.lua")) fail_msg("%s", messages);
  step(0);
}

static const char *playing(void) {
  return posed("body")->scene->name;
}

// What it plays as it idles, walks, runs, attacks twice, is hurt and dies.
static const char *repertoire(void) {
  const char *scenes = playing();
  for (int i = 0; i < 6; i++) {
    set_number("forward", i == 0 ? 20 : i == 1 ? 200 : 0);
    if (i == 2 || i == 3) signal_at("attack", fixture.now);
    if (i == 4) step_for(0.5);
    if (i == 4) signal_at("pain", fixture.now);
    set_number("dead", i == 5);
    step_for(0.25);
    scenes = text_of("%s, %s", scenes, playing());
  }
  return scenes;
}

// Each scene has four poses, and loops.
static const char *sidecar_of(const char *names) {
  const char *sidecar = "";
  for (int pose = 0; *names; pose += 4) {
    int length = (int)strcspn(names, ",");
    sidecar = text_of("%s%d 4 10 1 // %.*s\n", sidecar, pose, length, names);
    names += length + (names[length] == ',');
  }
  return sidecar;
}

TEST(scenes_are_found_by_the_words_in_their_names) {
  static const char *const cases[][2] = {
      {"stand,walk,run,smash,swingr,swingl,magic,pain,death",
       "stand, walk, run, swingr, swingl, pain, death"},
      {"attack,death,swim,pain", "swim, swim, swim, attack, attack, pain, death"},
      {"golem idle,golem run,golem melee01,golem melee02,golem hit01,golem death01",
       "golem idle, golem run, golem run, golem melee01, golem melee02, golem hit01, golem "
       "death01"},
      {"attackrun1,attackstanding1,deathback1,idle,painback1,runbackwards,runforward",
       "idle, runforward, runforward, attackrun1, attackstanding1, painback1, deathback1"},
      {"crattak,crpain,crdeath,idle,stand,run,attak1,attak2,pain1,death1",
       "stand, run, run, attak1, attak2, pain1, death1"},
      {"DA,WA,WC,JA,SA,SC,MA,HA,KA", "DA, WA, WC, SA, SC, HA, KA"},
      {"idle,hit1,hit2,pain,die", "idle, idle, idle, hit1, hit2, pain, die"},
      {"spin", "spin, spin, spin, spin, spin, spin, spin"}};
  for (int i = 0; i < COUNT(cases); i++) {
    start(sidecar_of(cases[i][0]));
    assert_string_equal(repertoire(), cases[i][1]);
    assert_silent();
  }
}

TEST(the_next_blow_waits_for_the_cue_or_the_end_at_any_tick_rate) {
  static const int rates[] = {2, 10, 144};
  for (int i = 0; i < COUNT(rates); i++) {
    start("0 4 10 1 idle\n20 8 10 0 attack_a // @cue 0 a @cue 3 cancel\n"
          "28 4 10 0 attack_b // @cue 0 b");
    static const double attacks[] = {0.15, 0.25, 0.65};
    for (int tick = 1, next = 0; tick <= 2 * rates[i]; tick++) {
      double now = (double)tick / rates[i];
      while (next < COUNT(attacks) && attacks[next] <= now) signal_at("attack", attacks[next++]);
      step(now);
    }
    assert_string_equal(fixture.cues, "a@0.150 cancel@0.450 b@0.450 a@0.850 cancel@1.150 ");
    assert_scene("body", "idle");
  }
}

TEST(measured_gaits_blend) {
  start(ogre);
  set_number("forward", 30);
  step_for(1);
  assert_scene("body", "walk");
  assert_near(posed("body")->slot_weights[1], 0.25, 1e-6);
}

TEST(it_lies_on_the_slope_as_it_fell_and_rises_by_the_same_fall) {
  static const char *const falls[][3] = {{"death", "40:1", "38:1"}, {"deathb", "45:1", "43:1"}};
  start(ogre);
  set_number("ground_pitch", 30);
  for (int i = 0; i < COUNT(falls); i++) {
    set_number("yaw", 0);
    step_for(1);
    set_number("dead", 1);
    set_number("yaw", 90);
    step_for(3);
    assert_blend("body", falls[i][1]); // the first would loop
    assert_near(yaw_of(posed("body")->matrix), 0, 1e-4);
    assert_near(posed("body")->matrix[8], 0.5, 1e-6);
    set_number("dead", 0);
    step(fixture.now);
    step_for(0.2);
    assert_scene("body", falls[i][0]);
    assert_blend("body", falls[i][2]);
    step_for(1);
    assert_near(yaw_of(posed("body")->matrix), 90, 1e-4);
    assert_near(posed("body")->matrix[10], 1, 1e-6);
  }
}

TEST(it_sleeps_between_fidgets) {
  start(ogre);
  int awake = 0, fidgets = 0;
  for (int tick = 1; tick <= 6000; tick++) {
    bool was_idle = strcmp(playing(), "idle") == 0;
    step(tick / 100.0);
    awake += md25_world_awake(fixture.world);
    fidgets += was_idle && strcmp(playing(), "fidget") == 0;
  }
  assert_in_range(fidgets, 9, 17); // one in every 3.4 to 6.4 seconds
  assert_in_range(awake, fidgets, 300);
}

TEST(an_idle_that_does_not_loop_is_repeated) {
  start("0 10 10 0 idle");
  step_for(2.5);
  assert_blend("body", "5:1");
}

TEST(random_play_gives_no_message_on_a_real_model) {
  assert_true(load_character(SYDNEY));
  put_text("r.lua", "return require 'monster'");
  assert_true(load_rules("r.lua"));
  seed_random(5);
  for (int i = 0; i < 3000; i++) play_a_step(4);
  assert_silent();
}

TEST(the_manuals_rules_add_a_state) {
  blob page = read_disk(SOURCE_DIR "/docs/monsters.md");
  char *rules = strstr((char *)page.bytes, "```lua\n") + strlen("```lua\n");
  put_bytes("howler.lua", rules, (size_t)(strstr(rules, "```") - rules));
  free(page.bytes);
  start(ogre);
  assert_true(load_rules("howler.lua"));
  step(0);
  step_for(1.1);
  assert_scene("body", "fidget");
  signal_at("alert", fixture.now);
  step_for(0.1);
  assert_scene("body", "howl");
  set_number("dead", 1);
  step_for(0.1);
  assert_scene("body", "death");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(scenes_are_found_by_the_words_in_their_names),
      FIXTURE_TEST(the_next_blow_waits_for_the_cue_or_the_end_at_any_tick_rate),
      FIXTURE_TEST(measured_gaits_blend),
      FIXTURE_TEST(it_lies_on_the_slope_as_it_fell_and_rises_by_the_same_fall),
      FIXTURE_TEST(it_sleeps_between_fidgets),
      FIXTURE_TEST(an_idle_that_does_not_loop_is_repeated),
      FIXTURE_TEST(random_play_gives_no_message_on_a_real_model),
      FIXTURE_TEST(the_manuals_rules_add_a_state),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
