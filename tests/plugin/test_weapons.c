// armed.lua, on a made-up character, with the sample rifle of Torque 3D.
#include "support/demo.h"
#include "support/link.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RIFLE_STATES                                                                               \
  "{ name = 'Preactivate', when = { loaded = 'Activate' }, unless = { ammo = 'NoAmmo' } },"        \
  "{ name = 'Activate', timeout = 0.5, scene = 'switch_in', after = 'Ready' },"                    \
  "{ name = 'Ready', waits = false, timeout = 10, scene = 'idle', stretch = false, cue = 'ready'," \
  "  unless = { ammo = 'NoAmmo' }, when = { motion = 'ReadyMotion', trigger = 'Fire' } },"         \
  "{ name = 'ReadyMotion', waits = false, scene = 'run', when = { trigger = 'Fire' },"             \
  "  unless = { ammo = 'NoAmmo', motion = 'Ready' } },"                                            \
  "{ name = 'Fire', timeout = 0.15, scene = { 'fire', 'fire2' }, cue = 'bang', after = "           \
  "'NewRound' },"                                                                                  \
  "{ name = 'NewRound', waits = false, timeout = 0.05, unless = { ammo = 'NoAmmo' }, after = "     \
  "'Ready' },"                                                                                     \
  "{ name = 'NoAmmo', timeout = 0.1, scene = 'idle', when = { ammo = 'ReloadClip', trigger = "     \
  "'DryFire' } },"                                                                                 \
  "{ name = 'DryFire', waits = false, timeout = 0.7, when = { ammo = 'ReloadClip' }, after = "     \
  "'NoAmmo' },"                                                                                    \
  "{ name = 'ReloadClip', event = 'reload', timeout = 3, scene = 'reload', body = 'reload',"       \
  "  stretch_body = true, may_change = false, after = 'Ready' }"

#define VIEW_SCENES                                                                                \
  "0 1 10 1 idle\n1 4 10 1 run\n5 5 10 0 switch_in\n10 3 10 0 fire\n10 3 10 0 fire2\n20 15 10 0 "  \
  "reload\n"

static void put_character(void) {
  put_split_character("p");
  put_blob("p/arms.md2", make_md2(64, "grunt_l.tga"));
  put_blob("p/gun.md2", make_md2(64, "grunt_l.tga"));
  put_text("p/gun.md2.framegroups", VIEW_SCENES);
  put_text("p/arms.md2.framegroups", "0 1 10 1 idle\n40 6 10 0 reload\n");
  put_text("p/character.lua",
           "return { parts = { { name = 'arms', model = 'arms.md2', view = 'first' }, "
           "{ name = 'gun', model = 'gun.md2', parent = 'arms' } } }");
}

// The weapon is on the second line.
static bool load_weapon(const char *states) {
  static char rules[4096];
  snprintf(rules, sizeof rules,
           "local armed = require 'armed'\nlocal w = armed.weapon { prefix = 'w', first_prefix = "
           "'wf', view = 'gun', states = { %s } }\n"
           "return armed.rules { arms = 'arms', prefix = 'c', first_prefix = 'cf', weapons = { "
           "rifle = w, spare = w } }",
           states);
  put_text("r.lua", rules);
  return load_character("p") && load_rules("r.lua");
}

static void start(const char *states) {
  put_character();
  assert_true(load_weapon(states));
  step(0);
}

static const char *read_text(const char *key) {
  md25_value value;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, key, &value));
  return value.text;
}

static const md25_part *in_view(md25_view view, const char *part) {
  fixture.view = view;
  return posed(part);
}

TEST(the_sample_rifle_goes_through_its_states) {
  static const struct {
    double time;
    const char *input;
    double value;
    const char *state, *scene;
  } script[] = {{0.49, NULL, 0, "Activate", "switch_in"},  {0.5, NULL, 0, "Ready", "idle"},
                {1, "forward", 100, "ReadyMotion", "run"}, {2, "trigger", 1, "Fire", "fire"},
                {2.14, "trigger", 0, "Fire", "fire"},      {2.16, NULL, 0, "NewRound", "fire"},
                {2.21, NULL, 0, "ReadyMotion", "run"},     {3, "forward", 0, "Ready", "idle"},
                {4, "trigger", 1, "Fire", "fire2"},        {4.1, "ammo", 0, "Fire", "fire2"},
                {4.16, NULL, 0, "NoAmmo", "idle"},         {4.26, NULL, 0, "DryFire", "idle"},
                {4.5, "trigger", 0, "DryFire", "idle"},    {5, NULL, 0, "NoAmmo", "idle"},
                {5.02, "ammo", 1, "NoAmmo", "idle"},       {5.06, NULL, 0, "ReloadClip", "reload"},
                {8.04, NULL, 0, "ReloadClip", "reload"},   {8.06, NULL, 0, "Ready", "idle"}};
  start(RIFLE_STATES);
  for (int i = 0; i < COUNT(script); i++) {
    step_to(script[i].time - 0.005);
    if (script[i].input) set_number(script[i].input, script[i].value);
    step(script[i].time);
    assert_string_equal(text_of("%g %s %s", script[i].time, read_text("weapon.state"),
                                in_view(MD25_FIRST_PERSON, "gun")->scene->name),
                        text_of("%g %s %s", script[i].time, script[i].state, script[i].scene));
  }
  for (char *at; (at = strstr(fixture.cues, "footstep@"));) // the legs' cues
    memmove(at, strchr(at, ' ') + 1, strlen(strchr(at, ' ')));
  // Ready was passed through at 2.2, and so raised no cue.
  assert_string_equal(fixture.cues, "ready@0.500 bang@2.000 ready@3.000 bang@4.000 ready@8.050 ");
}

TEST(the_rate_of_fire_does_not_depend_on_the_tick_rate) {
  static const int rates[] = {30, 60, 144, 7};
  for (int i = 0; i < 2 * COUNT(rates); i++) {
    int hz = rates[i / 2];
    bool tap = i % 2;
    start(RIFLE_STATES);
    for (int tick = 1; tick <= 3 * hz; tick++) {
      set_number("trigger", tap ? tick == hz : tick >= hz && tick <= 2 * hz);
      step((double)tick / hz);
    }
    assert_string_equal(fixture.cues,
                        tap ? "ready@0.500 bang@1.000 ready@1.200 "
                            : "ready@0.500 bang@1.000 bang@1.200 bang@1.400 bang@1.600 "
                              "bang@1.800 bang@2.000 ready@2.200 ");
  }
}

TEST(conditions_are_tried_in_torques_order) {
  static const char *const order[] = {"loaded",   "generic0", "generic1",   "generic2",
                                      "generic3", "ammo",     "target",     "wet",
                                      "motion",   "trigger",  "alt_trigger"};
  char states[2048] = "{ name = 'start', timeout = 1, after = 'timeout', when = { ";
  for (int i = COUNT(order) - 1; i >= 0; i--)
    sprintf(states + strlen(states), "%s = '%s', ", order[i], order[i]);
  sprintf(states + strlen(states), "} }, { name = 'timeout' }");
  for (int i = 0; i < COUNT(order); i++)
    sprintf(states + strlen(states), ", { name = '%s' }", order[i]);
  for (int first = 0; first <= COUNT(order); first++) {
    start(states);
    for (int i = 0; i < COUNT(order); i++)
      set_number(strcmp(order[i], "motion") ? order[i] : "left", i >= first);
    step(1);
    assert_string_equal(read_text("weapon.state"), first < COUNT(order) ? order[first] : "timeout");
  }
}

static double mean_pose(const md25_part *part) {
  double mean = 0;
  for (int i = 0; i < part->weight_count; i++)
    mean += (double)part->weights[i].pose * part->weights[i].weight;
  return mean;
}

// The three scenes have 12, 6 and 15 poses, and are all stretched to three seconds.
TEST(a_reload_starts_and_ends_together_in_both_views_here_and_over_the_wire) {
  static const struct {
    const char *name;
    md25_view view;
    int first, count;
  } parts[] = {{"torso", MD25_THIRD_PERSON, 61, 12},
               {"arms", MD25_FIRST_PERSON, 40, 6},
               {"gun", MD25_FIRST_PERSON, 20, 15}};
  start(RIFLE_STATES);
  connect_link(MD25_WIRE_FULL);
  remote.latency = 0.1;
  for (int tick = 1; tick < 300; tick++) {
    if (tick == 61) signal_at("reload", 1.01);
    step(tick / 60.0);
    remote.view = MD25_FIRST_PERSON;
    if (tick % 3 == 0) send_snapshot();
    for (int i = 0; i < 2 * COUNT(parts) && tick > 20; i++) {
      double time = fixture.now - i % 2 * 0.2, done = (time - 1.01) / 3;
      int first = parts[i / 2].first, count = parts[i / 2].count;
      fixture.view = remote.view = parts[i / 2].view;
      const md25_part *part =
          i % 2 ? received_at(parts[i / 2].name, time) : posed(parts[i / 2].name);
      assert_int_equal(strcmp(part->scene->name, "reload") == 0, done > 0 && done < 1);
      if (done > 0.04 && done < 0.8) assert_near(mean_pose(part), first + done * count, 0.002);
    }
  }
}

// Each model has a scene under every prefix, so only the right one can be chosen.
TEST(each_model_takes_the_others_prefix) {
  char all[512] = "0 1 10 1 act\n";
  static const char *const prefixes[] = {"w", "wf", "c", "cf", "w_s", "wf_s", "c_s", "cf_s", "s"};
  for (int i = 0; i < COUNT(prefixes); i++)
    sprintf(all + strlen(all), "0 9 10 1 %s_act\n", prefixes[i]);
  put_character();
  put_text("p/arms.md2.framegroups", all);
  put_text("p/gun.md2.framegroups", all);
  put_text("p/held.md2.framegroups", all);
  put_blob("p/held.md2", make_md2(9, "grunt_l.tga"));
  put_text("p/u_tris.md2.framegroups",
           text_of("%s0 1 1 1 aimW\n0 1 1 1 aimP\n0 1 1 1 aimH\n0 1 1 1 pain_left\n0 1 1 1 "
                   "pain_right\n0 1 1 1 throw\n0 1 1 1 holster\n",
                   all));
  blob legs = read_disk(SOURCE_DIR "/data/framegroups/players/md25/l_tris.md2.framegroups");
  put_text("p/l_tris.md2.framegroups",
           text_of("0 1 1 1 w_s_stand\n0 1 1 1 w_stand\n%s", strstr((char *)legs.bytes, "\n0 ")));
  free(legs.bytes);
  put_text("p/character.lua",
           "return { layout = false, parts = { { name = 'legs', model = 'l_tris.md2' }, "
           "{ name = 'torso', model = 'u_tris.md2', parent = 'legs' }, { name = 'weapon', model = "
           "'held.md2', parent = 'torso' }, "
           "{ name = 'arms', model = 'arms.md2', view = 'first' }, { name = 'gun', model = "
           "'gun.md2', parent = 'arms' } } }");
  for (int script = 0; script < 2; script++) {
    assert_true(load_weapon("{ name = 'a', scene = 'act', body = 'act' }"));
    set_text("prefix", script ? "s" : "");
    step(0);
    assert_string_equal(in_view(MD25_THIRD_PERSON, "weapon")->scene->name,
                        script ? "c_s_act" : "c_act");
    assert_string_equal(in_view(MD25_FIRST_PERSON, "gun")->scene->name,
                        script ? "cf_s_act" : "cf_act");
    assert_string_equal(in_view(MD25_FIRST_PERSON, "arms")->scene->name,
                        script ? "wf_s_act" : "wf_act");
    assert_string_equal(in_view(MD25_THIRD_PERSON, "torso")->scene->name,
                        script ? "w_s_act" : "w_act");
    assert_string_equal(in_view(MD25_THIRD_PERSON, "legs")->scene->name, "w_stand");
  }
}

TEST(a_state_may_hold_the_weapon_reverse_its_scene_or_lead_to_itself) {
  start(RIFLE_STATES);
  signal_at("reload", 1);
  step(1);
  set_text("weapon", "spare");
  step_to(3.9);
  assert_string_equal(read_text("weapon.name"), "rifle");
  step_to(4.1);
  assert_string_equal(read_text("weapon.name"), "spare");
  assert_string_equal(read_text("weapon.state"), "Activate");

  start("{ name = 'a', timeout = 0.2, scene = 'reload', stretch = false, reverse = true, cue = "
        "'again', after = 'a' }");
  step_to(0.5);
  assert_string_equal(blend_of(in_view(MD25_FIRST_PERSON, "gun")), "29:1");
  assert_string_equal(fixture.cues, "again@0.000 again@0.200 again@0.400 ");
}

#define TIMED_STATES                                                                               \
  "{ name = 'Raise', timeout = 0.41, scene = 'switch_in', cue = 'raise', after = 'Ready' },"       \
  "{ name = 'Ready', waits = false, scene = 'idle', cue = 'ready', when = { trigger = 'Fire' },"   \
  "  unless = { ammo = 'Reload' } },"                                                              \
  "{ name = 'Fire', timeout = 0.37, cue = 'bang', may_change = false, after = 'Bolt' },"           \
  "{ name = 'Bolt', timeout = 0.13, cue = 'bolt', when = { wet = 'Raise' }, after = 'Ready' },"    \
  "{ name = 'Reload', event = 'reload', timeout = 1.23, cue = 'reload', may_change = false,"       \
  "  after = 'Ready' }"

TEST(a_change_that_waits_for_a_reload_lands_as_it_ends) {
  static const int rates[] = {7, 10, 24, 60};
  for (int i = 0; i < 2 * COUNT(rates); i++) {
    int hz = rates[i / 2];
    start(TIMED_STATES);
    for (int tick = 1; tick <= 2.5 * hz; tick++) {
      if (tick == hz) signal_at("reload", 1);
      if (tick == 2 * hz) set_text("weapon", "spare");
      if (tick == 2 * hz) set_number("trigger", i % 2); // holding it must not keep the old weapon
      step((double)tick / hz);
    }
    assert_string_equal(fixture.cues,
                        "raise@0.000 ready@0.410 reload@1.000 ready@2.230 raise@2.230 ");
  }
}

TEST(a_shot_that_cuts_a_reload_short_is_fired_by_the_weapon_that_waited) {
  start_demo();
  signal_at("reload", 1);
  step(1);
  set_text("weapon", "pistol");
  step(1.5);
  signal_at("fire", 1.55);
  step(1.6);
  assert_scene("torso", "pistol_fire_a");
  assert_string_equal(fixture.cues, "shot@1.550 ");
}

// Inputs change on whole seconds, which every rate has a tick for. Reloads come at any time.
static void play_seeded_minute(uint32_t seed, int hz) {
  static const char *const flags[] = {"trigger", "trigger", "ammo", "wet"};
  start(TIMED_STATES);
  seed_random(seed);
  double reload_at = INFINITY;
  for (int tick = 1; tick <= 60 * hz; tick++) {
    double now = (double)tick / hz;
    if (now >= reload_at) signal_at("reload", reload_at);
    if (now >= reload_at) reload_at = INFINITY;
    if (tick % hz == 0) {
      const char *flag = flags[random_below(COUNT(flags))];
      set_number(flag, random_below(3) > 0);
      set_text("weapon", random_below(3) ? "rifle" : "spare");
      if (random_below(4) == 0) reload_at = now + random_between(0.01, 0.8);
    }
    step(now);
  }
}

TEST(every_state_begins_at_the_same_moment_at_any_tick_rate) {
  static const int rates[] = {5, 7, 24, 60};
  for (uint32_t seed = 1; seed <= 4; seed++) {
    char expected[sizeof fixture.cues];
    play_seeded_minute(seed, 100); // every timeout is a whole number of these ticks
    memcpy(expected, fixture.cues, sizeof expected);
    assert_in_range(strlen(expected), 1000, sizeof expected - 2);
    for (int i = 0; i < COUNT(rates); i++) {
      play_seeded_minute(seed, rates[i]);
      assert_string_equal(fixture.cues, expected);
    }
  }
}

// ---- The demo ----------------------------------------------------------------------------------

static const char *demo_scenes(const char *item) {
  const char *torso = in_view(MD25_THIRD_PERSON, "torso")->scene->name,
             *arms = in_view(MD25_FIRST_PERSON, "arms")->scene->name;
  return text_of("%s %s %s", torso, arms, posed(item)->scene->name);
}

TEST(the_demo_shows_each_item_in_both_views) {
  static const char *const cases[][3] = {
      {"rifle", "fire_a rifle_fire_a fire_a", "reload rifle_reload reload"},
      {"pistol", "pistol_fire_b pistol_fire_b fire_b", "reload pistol_reload reload"},
      {"rod", "rod_cast rod_cast cast", "reload rod_reel reel"}};
  start_demo();
  for (int i = 0; i < COUNT(cases); i++) {
    char part[16];
    snprintf(part, sizeof part, "view_%s", cases[i][0]);
    set_text("weapon", cases[i][0]);
    for (int reloading = 0; reloading < 2; reloading++) {
      step_to(fixture.now + 1.5);
      signal_at(reloading ? "reload" : "fire", fixture.now);
      step_to(fixture.now + 0.1);
      assert_string_equal(demo_scenes(part), cases[i][1 + reloading]);
    }
  }
  set_number("forward", 300);
  set_number("bare_arms", 1);
  step_to(fixture.now + 1);
  assert_non_null(strstr(posed("arms")->mesh->path, "bare"));
  assert_null(posed("view_rifle"));
  assert_string_equal(in_view(MD25_THIRD_PERSON, "legs")->scene->name, "rod_run");
  assert_non_null(strstr(posed("weapon")->mesh->path, "x_rod"));
}

TEST(the_demos_rifle_is_automatic_and_its_pistol_is_not) {
  for (int pistol = 0; pistol < 2; pistol++) {
    start_demo();
    set_text("weapon", pistol ? "pistol" : "rifle");
    step_to(0.99);
    set_number("trigger", 1);
    step_to(1.5);
    assert_string_equal(fixture.cues, pistol ? "shot@1.000 " : "shot@1.000 shot@1.200 shot@1.400 ");
  }
}

TEST(the_weapon_in_the_manual_runs) {
  blob page = read_disk(SOURCE_DIR "/docs/weapons.md");
  char *rule = strstr((char *)page.bytes, "```lua\n") + strlen("```lua\n");
  put_bytes("r.lua", rule, (size_t)(strstr(rule, "```") - rule));
  free(page.bytes);
  assert_true(load_character(DEMO_DIR) && load_rules("r.lua"));
  set_number("trigger", 1);
  step(0);
  step_to(1.5);
  assert_string_equal(demo_scenes("view_rifle"), "reload rifle_reload reload");
  assert_string_equal(fixture.cues, "shot@0.000 clank@0.500 ");
}

TEST(faults_are_named_at_load) {
  static const char *const cases[][2] = {
      {"{ name = 'a', after = 'Redy' }, { name = 'Ready' }",
       "the state a leads to an unknown state \"Redy\"; use one of Ready, a"},
      {"{ name = 'a', after = 'b' }, { name = 'b', after = 'a' }", "the states a > b > a"},
      {"{ name = 'a', waits = false, timeout = 1, when = { wet = 'b' } }, { name = 'b', unless = { "
       "ammo = 'a' } }",
       "the states a > b > a"},
      {"{ name = 'a', loaded = false, unless = { loaded = 'b' } }, { name = 'b', loaded = true, "
       "when = { loaded = 'a' } }",
       "the states a > b > a"},
      {"{ name = 'a', when = { triger = 'a' } }",
       "`when` of the state a has an unknown key \"triger\""},
      {"{ name = 'a', timeout = '1' }", "in the state a, timeout must be a number"},
      {"{ name = 'a' }, { name = 'a' }", "two states are named a"},
      {"{ name = 'a', timeout = 0/0 }",
       "the state a has a negative timeout, or one that is no number"},
      {"{ name = 'a', event = 'trigger' }", "in the state a, trigger is no event"},
      {"{ name = 'a', scene = {} }", "in the state a, scene must be a scene's name"},
      {"", "a weapon needs a list of states"}};
  put_character();
  for (int i = 0; i < COUNT(cases); i++) {
    assert_false(load_weapon(cases[i][0]));
    assert_message(text_of("r.lua:2: error: %s", cases[i][1]));
  }
  assert_false(load_weapon("{ name = 'a', scene = 'relaod' }"));
  assert_message("need the gun scene \"relaod\"");
  put_text("r.lua", "local rules = require('armed').rules { weapons = { a = false }, default = 'b' "
                    "} return rules");
  assert_false(load_rules("r.lua"));
  assert_message("r.lua:1: error: the default \"b\" is no weapon");
}

TEST(a_death_ends_the_bodys_reload_with_the_weapons) {
  start(RIFLE_STATES);
  signal_at("reload", 1);
  step_to(1.2);
  assert_scene("torso", "reload");
  set_number("dead", 1);
  step_to(1.5);
  set_number("dead", 0);
  step_to(1.6);
  assert_scene("torso", "aimW");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(the_sample_rifle_goes_through_its_states),
      FIXTURE_TEST(the_rate_of_fire_does_not_depend_on_the_tick_rate),
      FIXTURE_TEST(conditions_are_tried_in_torques_order),
      FIXTURE_TEST(a_reload_starts_and_ends_together_in_both_views_here_and_over_the_wire),
      FIXTURE_TEST(each_model_takes_the_others_prefix),
      FIXTURE_TEST(a_state_may_hold_the_weapon_reverse_its_scene_or_lead_to_itself),
      FIXTURE_TEST(a_change_that_waits_for_a_reload_lands_as_it_ends),
      FIXTURE_TEST(a_shot_that_cuts_a_reload_short_is_fired_by_the_weapon_that_waited),
      FIXTURE_TEST(every_state_begins_at_the_same_moment_at_any_tick_rate),
      FIXTURE_TEST(the_demo_shows_each_item_in_both_views),
      FIXTURE_TEST(the_demos_rifle_is_automatic_and_its_pistol_is_not),
      FIXTURE_TEST(the_weapon_in_the_manual_runs),
      FIXTURE_TEST(faults_are_named_at_load),
      FIXTURE_TEST(a_death_ends_the_bodys_reload_with_the_weapons),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
