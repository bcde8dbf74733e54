// Poses between a world's last two steps.
#include "support/demo.h"
#include "support/link.h"
#include "support/play.h"
#include "support/rigs.h"

#include <math.h>

static const int rates[] = {10, 20, 60, 144};
static md25_pose pose = {.size = sizeof pose}, other = {.size = sizeof other};

static void pose_actor(md25_actor actor, double time, md25_pose *into) {
  assert_true(md25_actor_pose(fixture.world, actor, time, MD25_THIRD_PERSON, into));
}

#define assert_yaw(time, expected)                                                                 \
  assert_near(remainder(yaw_of(posed_at("body", time)->matrix) - (expected), 360), 0, 1e-3)

static void load_turner(void) {
  assert_true(load_sidecar("0 4 10 1 a\n4 4 10 1 b") && load_update("rig.body.yaw = input.a"));
}

static void turn_at(double time, double yaw) {
  set_number("a", yaw);
  step(time);
}

// Rules that move everything that is interpolated at a steady pace, so that an actor stepped on the
// very time that is drawn is the truth. The yaws pass 180 and wrap.
static const char *const steady_movers[][2] = {
    {DEMO_DIR, "local t = input.a rig.legs.yaw, rig.legs.roll = (170 + 400 * t) % 360 - 180, 9 * t "
               "rig.torso.yaw, rig.torso.pitch, rig.torso.aim = -30 * t, 20 * t, 150 * t - 75 "
               "rig.torso:play('aimW') "
               "rig.legs.frame, rig.legs.frame2, rig.legs.lerpfrac = 'stand', 'run', 0.9 * t"},
    {"rig.iqm", "local t = input.a rig.body:play('run') "
                "rig.body:turn_bone('spine1', (170 + 300 * t) % 360, 40 * t, 0) "
                "rig.body:set_bone('head', 5 * t, 0, 2, 0, 0, 90 * t)"}};

static void load_mover(int index) {
  put_blob("rig.iqm", make_rig((rig_options){0}));
  if (!load_character(steady_movers[index][0]) || !load_update(steady_movers[index][1]))
    fail_msg("%s", messages);
}

static void assert_moves_steadily(int hz) {
  md25_world *truth = md25_world_create(&test_host);
  md25_actor twin = md25_actor_create(truth, md25_rules_load(truth, fixture.character, "r.lua"), 1);
  turn_at(0, 0);
  for (int frame = 0, tick = 0; frame < 165; frame++) {
    double time = frame / 165.0;
    for (; fixture.now < time; tick++) turn_at((tick + 1.0) / hz, (tick + 1.0) / hz);
    md25_actor_set_number(truth, twin, md25_world_input(truth, "a"), time);
    assert_true(md25_world_step(truth, time));
    assert_true(md25_actor_pose(truth, twin, time, MD25_THIRD_PERSON, &other));
    pose_actor(fixture.actor, time, &pose);
    assert_near(pose_difference(&pose, &other), 0, 0.01);
  }
  md25_world_destroy(truth);
}

TEST(a_slow_actor_is_drawn_as_one_that_is_stepped_on_every_frame) {
  for (int i = 0; i < COUNT(steady_movers) * COUNT(rates); i++) {
    load_mover(i / COUNT(rates));
    assert_moves_steadily(rates[i % COUNT(rates)]);
  }
}

static double size_of(const md25_part *part) {
  md25_box box = md25_part_bounds(part);
  double longest = 0;
  for (int axis = 0; axis < 3; axis++) longest = fmax(longest, box.high[axis] - box.low[axis]);
  return longest;
}

TEST(stock_players_are_drawn_as_their_receivers_draw_them) {
  seed_random(21);
  double worst = 0;
  for (int i = 0; i < STOCK_PLAYER_COUNT * COUNT(rates); i++) {
    int hz = rates[i % COUNT(rates)];
    load_stock_player(i / COUNT(rates), "");
    connect_link(MD25_WIRE_FULL);
    for (int tick = 0; tick < 150; tick++) {
      if (random_below(2)) change_any_input();
      step((double)tick / hz);
      send_snapshot();
      double time = fixture.now - random_between(0.05, 0.95) / hz;
      if (tick == 0) continue;
      pose_actor(fixture.actor, time, &pose);
      assert_true(md25_receiver_pose(remote.receiver, time, MD25_THIRD_PERSON, &other));
      double difference = pose_difference(&pose, &other) / size_of(&pose.parts[0]);
      if (difference > 0.005)
        fail_msg("%s is out by %g of its size at %g s, at %d Hz",
                 stock_players[i / COUNT(rates)].rules, difference, time, hz);
      worst = fmax(worst, difference);
    }
  }
  print_message("a receiver differs by at most %.2f%% of the first part's size\n", 100 * worst);
}

TEST(a_step_does_not_change_the_pose_at_the_one_before) {
  seed_random(22);
  for (int player = 0; player < STOCK_PLAYER_COUNT; player++) {
    load_stock_player(player, "");
    step(0);
    for (int i = 0; i < 150; i++) {
      double before = fixture.now;
      pose_actor(fixture.actor, before, &other);
      play_a_step(1);
      pose_actor(fixture.actor, before, &pose);
      assert_near(pose_difference(&pose, &other), 0, 0.01);
    }
  }
}

TEST(a_turn_goes_the_short_way_and_holds_outside_the_two_steps) {
  load_turner();
  turn_at(5, 170);
  assert_yaw(4.95, 170); // there is nothing to turn from
  turn_at(5.1, -170);
  assert_yaw(4, 170);
  assert_yaw(5.025, 175);
  assert_yaw(5.1, -170);
  assert_yaw(9, -170);
  turn_at(5.1, -150); // amends the step
  assert_yaw(5.025, 180);
}

TEST(a_sleeper_turns_over_the_last_step_alone) {
  for (int again = 0; again < 2; again++) {
    load_turner();
    for (int tick = 0; tick <= 10; tick++) step(tick / 10.0);
    assert_int_equal(md25_world_awake(fixture.world), 0);
    if (again) step(1.1);
    turn_at(1.1, 40);
    assert_yaw(0.9, 0);
    assert_yaw(1.025, 10);
    for (int i = 0; i < 3; i++) step(1.1); // so that it falls asleep in the middle of the turn
    step(1.2);
    assert_true(md25_actor_save(fixture.world, fixture.actor, NULL, 0) > 0);
    assert_yaw(1.15, 40);
  }
}

TEST(nothing_turns_across_a_reset_of_the_clock) {
  load_turner();
  turn_at(100, 0);
  turn_at(0, 90);
  assert_yaw(-0.05, 90);
  assert_yaw(-0.0005, 90);
  turn_at(0.1, 110);
  assert_yaw(0.05, 100);
}

TEST(a_turn_goes_on_through_a_reload_and_a_restore) {
  load_turner();
  turn_at(0, 0);
  turn_at(0.1, 40);
  put_text("m.md2.framegroups", "4 4 10 1 b\n0 4 10 1 a");
  md25_character *fresh = md25_character_load(&test_host, "m.md2", NULL);
  assert_true(md25_world_reload(fixture.world, fixture.character, fresh));
  md25_character_free(fixture.character);
  fixture.character = fresh;
  assert_yaw(0.025, 10);
  assert_string_equal(posed_at("body", 0.025)->scene->name, "a");

  uint8_t bytes[4096];
  int size = md25_actor_save(fixture.world, fixture.actor, bytes, sizeof bytes);
  assert_true(load_rules("r.lua"));
  turn_at(7, -90);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, bytes, size));
  assert_yaw(0.025, 10);
  turn_at(0.2, 60);
  assert_yaw(0.15, 50);
}

TEST(a_model_changes_on_its_step_while_the_part_turns) {
  assert_true(load_character(DEMO_DIR) &&
              load_update("rig.weapon.yaw, rig.weapon.model = input.a, input.name"));
  turn_at(0, 0);
  const md25_mesh *first = posed("weapon")->mesh;
  set_text("name", "pistol");
  turn_at(0.1, 40);
  assert_ptr_not_equal(posed("weapon")->mesh, first);
  assert_ptr_equal(posed_at("weapon", 0.05)->mesh, first);
  assert_near(yaw_of(posed_at("weapon", 0.05)->matrix), 20, 1e-3);
}

static void turn_root(float yaw) {
  md25_bone_control turn = {.size = sizeof turn, .action = MD25_TURN_BONES, .angles = {yaw}};
  assert_true(md25_actor_control(fixture.world, fixture.actor, &turn));
}

TEST(a_hosts_bone_controls_are_interpolated_too) {
  put_blob("rig.iqm", make_rig((rig_options){0}));
  assert_true(load_character("rig.iqm") && load_update(""));
  step(0);
  turn_root(10);
  step(0.1);
  turn_root(50);
  float root[16];
  assert_true(md25_part_attachment(posed_at("body", 0.025), "pelvis", root));
  assert_near(yaw_of(root), 20, 1e-3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_slow_actor_is_drawn_as_one_that_is_stepped_on_every_frame),
      FIXTURE_TEST(stock_players_are_drawn_as_their_receivers_draw_them),
      FIXTURE_TEST(a_step_does_not_change_the_pose_at_the_one_before),
      FIXTURE_TEST(a_turn_goes_the_short_way_and_holds_outside_the_two_steps),
      FIXTURE_TEST(a_sleeper_turns_over_the_last_step_alone),
      FIXTURE_TEST(nothing_turns_across_a_reset_of_the_clock),
      FIXTURE_TEST(a_turn_goes_on_through_a_reload_and_a_restore),
      FIXTURE_TEST(a_model_changes_on_its_step_while_the_part_turns),
      FIXTURE_TEST(a_hosts_bone_controls_are_interpolated_too),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
