// Saved actors.
#include "support/play.h"
#include "support/rigs.h"

#include <string.h>

typedef struct save {
  uint8_t bytes[8192];
  int size;
  double time;
} save;

static save take_save(void) {
  save taken = {.time = fixture.now};
  taken.size = md25_actor_save(fixture.world, fixture.actor, taken.bytes, sizeof taken.bytes);
  assert_in_range(taken.size, 1, sizeof taken.bytes);
  return taken;
}

static bool try_restore(const save *from) {
  return md25_actor_restore(fixture.world, fixture.actor, from->bytes, from->size);
}

static void restore(const save *from) {
  if (!try_restore(from)) fail_msg("%s", messages);
  fixture.now = from->time;
}

static void assert_saves_as(const save *expected) {
  save again = take_save();
  assert_int_equal(again.size, expected->size);
  assert_memory_equal(again.bytes, expected->bytes, (size_t)again.size);
}

static uint64_t play_on(uint32_t seed) {
  uint64_t digest = 0;
  seed_random(seed);
  for (int i = 0; i < 60; i++) digest = digest * 31 + play_a_step(seed % 2 ? 2 : 20);
  return digest;
}

TEST(a_restored_actor_goes_on_as_the_saved_one_did_here_and_in_a_new_world) {
  for (int i = 0; i < STOCK_PLAYER_COUNT; i++) {
    load_stock_player(i, i % 2 ? "" : "if math.random(9) == 1 then rig:cue('luck') end");
    for (uint32_t round = 1; round <= 16; round++) {
      change_any_input(); // which no step has seen yet
      save before = take_save();
      uint64_t expected = play_on(round);
      save after = take_save();
      if (round % 4 < 2) assert_true(load_rules("extended.lua"));
      restore(&before);
      assert_saves_as(&before);
      assert_int_equal(play_on(round), expected);
      assert_saves_as(&after);
    }
    print_message("%s.lua: %d bytes\n", stock_players[i].rules, take_save().size);
    assert_silent();
  }
}

TEST(it_shows_the_saved_pose_before_any_step) {
  put_blob("rig.iqm", make_rig((rig_options){0}));
  load_character("rig.iqm");
  const char *rules = "rig.body:play(input.a > 0 and 'run' or 'crouch') rig.body.yaw = 7 "
                      "rig.body:turn_bone('neck', input.time * 9, 3)";
  load_update(rules);
  step(1);
  set_number("a", 1);
  step(1.5);
  uint64_t expected = digest_of_step();
  save taken = take_save();
  load_update(rules);
  restore(&taken);
  assert_int_equal(digest_of_step(), expected);
}

TEST(state_keeps_its_types_and_its_shared_tables) {
  load_sidecar("0 1");
  const char *rules =
      "if input.a == 0 then local t = { 1, 1.0, -0.0, 1 / 0, math.mininteger, 'a\\0b', [true] = "
      "false, [2.5] = {} } state.x = { t, t } t.loop = state.x return end "
      "local t = state.x[1] print(t == state.x[2], t.loop == state.x, #t, t[1], t[2], t[3], t[4], "
      "t[5], #t[6], t[true], next(t[2.5]))";
  load_update(rules);
  step(0);
  save taken = take_save();
  load_update(rules);
  restore(&taken);
  set_number("a", 1);
  step(1);
  assert_message("true true 6 1 1.0 -0.0 inf -9223372036854775808 3 false nil");
}

TEST(state_that_is_not_plain_data_is_refused_by_name) {
  static const char *const values[] = {"print", "input.fire", "setmetatable({}, {})",
                                       "{ [{}] = 1 }"};
  load_sidecar("0 1");
  for (int i = 0; i < COUNT(values); i++) {
    load_update(text_of("state.x = {} state.x.y = %s", values[i]));
    step(0);
    assert_int_equal(md25_actor_save(fixture.world, fixture.actor, NULL, 0), -1);
    assert_message("r.lua:0: error: cannot save state.x, which holds");
  }
}

TEST(a_save_outlasts_edits_to_the_sidecar_and_the_rules) {
  load_sidecar("0 4 10 1 stand\n4 4 10 1 run");
  load_update("rig.body:play('run') state.x = 7");
  set_text("name", "kept");
  signal_at("fire", 0.5);
  step(1);
  save taken = take_save();

  load_sidecar("20 4 10 1 run\n0 4 10 1 stand");
  put_text("r.lua", "local md25 = require 'md25' return md25.rules { state = { w = 2, x = 0 }, "
                    "input = { b = 4, fire = md25.event, name = '' }, update = function(r, i, s) "
                    "r.body:play('run') print(s.w, s.x, i.b, i.name, i.fire.count) end }");
  load_rules("r.lua");
  restore(&taken);
  step(1.25);
  assert_message("print: 2 7 4.0 kept 1");
  assert_blend("body", "22:0.5 23:0.5");

  load_sidecar("0 4 10 1 stand");
  load_update("");
  restore(&taken);
  assert_message("warning: m.md2 has no scene \"run\"");

  load_stock_player(0, "");
  assert_false(try_restore(&taken));
  assert_message("has none of its parts, such as \"body\"");
}

TEST(damage_is_an_error_and_changes_nothing) {
  load_stock_player(1, "");
  play_on(1);
  const save old = take_save();
  play_on(3);
  const save latest = take_save();
  for (int i = 0; i < old.size; i++) {
    save flipped = old;
    flipped.bytes[i] ^= (uint8_t)(1 << i % 8);
    assert_false(try_restore(&flipped));
    assert_message(i < 8 ? "are not one" : i < 12 ? "try a later release" : "damaged");
    assert_false(md25_actor_restore(fixture.world, fixture.actor, old.bytes, i));
    assert_message("saved actor:0: error: it is damaged or cut short");
  }
  assert_saves_as(&latest);
}

TEST(a_small_buffer_learns_the_size_and_a_stale_handle_fails) {
  load_stock_player(1, "");
  play_on(1);
  save whole = take_save();
  assert_int_equal(md25_actor_save(fixture.world, fixture.actor, NULL, 0), whole.size);
  for (int room = whole.size - 40; room <= whole.size; room++) {
    save part = {0};
    assert_int_equal(md25_actor_save(fixture.world, fixture.actor, part.bytes, room), whole.size);
    for (int i = room; i < whole.size + 8; i++) assert_int_equal(part.bytes[i], 0);
    if (room == whole.size) assert_memory_equal(part.bytes, whole.bytes, (size_t)room);
  }
  md25_actor_destroy(fixture.world, fixture.actor);
  assert_int_equal(md25_actor_save(fixture.world, fixture.actor, NULL, 0), -1);
  assert_false(try_restore(&whole));
}

TEST(a_save_revives_an_actor_that_ran_away) {
  load_sidecar("0 1");
  load_update("state.x = state.x + 1 while input.a > 0 do end");
  step(0);
  save healthy = take_save();
  set_number("a", 1);
  assert_false(try_step(1));
  restore(&healthy);
  step(1);
  md25_value x;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "x", &x));
  assert_near(x.number, 2, 0);
}

static double state_number(const char *key) {
  md25_value value = {0};
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, key, &value));
  return value.number;
}

// The state is built over many ticks, as no one tick could.
static void check_large_state(const char *entry, int ticks) {
  assert_true(load_sidecar("0 8"));
  assert_true(load_update(
      text_of("if state.x == 0 then state.x = { n = 0, items = {} } end local x = state.x "
              "for i = x.n + 1, x.n + input.a do x.items%s end x.n = x.n + math.tointeger(input.a)",
              entry)));
  set_number("a", 11000);
  for (int i = 0; i < ticks; i++) step(i);
  set_number("a", 0);
  int size = md25_actor_save(fixture.world, fixture.actor, NULL, 0);
  if (size < 0) fail_msg("%s", messages);
  uint8_t *bytes = test_malloc((size_t)size);
  assert_int_equal(md25_actor_save(fixture.world, fixture.actor, bytes, size), size);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, bytes, size));
  test_free(bytes);
  assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
  step(ticks);
  assert_near(state_number("x.n"), 11000 * ticks, 0);
  assert_int_equal(md25_actor_save(fixture.world, fixture.actor, NULL, 0), size);
  char text[64];
  assert_true(md25_actor_state_text(fixture.world, fixture.actor, text, sizeof text));
  assert_silent();
}

TEST(any_state_that_runs_can_be_saved_restored_and_reloaded) {
  check_large_state("[i] = i / 3", 6);
  check_large_state("['k' .. i] = i", 6);
  check_large_state("[i] = i", 100); // 32 MiB, which is half of all that rules may have
}

TEST(a_save_that_is_too_large_names_its_limit) {
  assert_true(load_sidecar("0 8"));
  assert_true(load_update("local t, s = {}, ('x'):rep(4000) for i = 1, 70000 do t[i] = s end "
                          "state.x = t"));
  step(0);
  assert_int_equal(md25_actor_save(fixture.world, fixture.actor, NULL, 0), -1);
  assert_message("cannot save state.x, as the save would be over the limit of 256 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_restored_actor_goes_on_as_the_saved_one_did_here_and_in_a_new_world),
      FIXTURE_TEST(it_shows_the_saved_pose_before_any_step),
      FIXTURE_TEST(state_keeps_its_types_and_its_shared_tables),
      FIXTURE_TEST(state_that_is_not_plain_data_is_refused_by_name),
      FIXTURE_TEST(a_save_outlasts_edits_to_the_sidecar_and_the_rules),
      FIXTURE_TEST(damage_is_an_error_and_changes_nothing),
      FIXTURE_TEST(a_small_buffer_learns_the_size_and_a_stale_handle_fails),
      FIXTURE_TEST(a_save_revives_an_actor_that_ran_away),
      FIXTURE_TEST(any_state_that_runs_can_be_saved_restored_and_reloaded),
      FIXTURE_TEST(a_save_that_is_too_large_names_its_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
