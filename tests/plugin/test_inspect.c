// What a host can learn of why an actor looks as it does.
#include "support/demo.h"

#include <string.h>

static md25_part_report inspect(int part) {
  const md25_part_report *report =
      md25_actor_inspect(fixture.world, fixture.actor, part, fixture.now);
  assert_non_null(report);
  return *report;
}

static const char *slot_text(int part, int index) {
  md25_slot_report s = inspect(part).slots[index];
  return text_of("%s %.3g at %.3g from %s:%d", s.scene->name, s.weight, s.position,
                 s.file ? s.file : "?", s.line);
}

TEST(each_slot_names_the_line_that_chose_it) {
  load_sidecar("0 1 10 1 idle\n10 8 10 1 run\n20 4 10 0 shoot\n");
  put_text("lib.lua", "\nreturn function(body, event)\nbody:oneshot('shoot', event) end");
  load_update("rig.body:play('run')\n"
              "if input.a == 1 then rig.body:play('run') end\n"
              "require 'lib'(rig.body, input.fire)\n"
              "if input.a == 2 then rig.body.frame = 'idle' end");
  step(0);
  assert_string_equal(slot_text(0, 0), "run 1 at 0 from ?:0");
  step(0.1);
  assert_string_equal(slot_text(0, 0), "run 1 at 1 from r.lua:1");
  set_number("a", 1);
  step(0.2);
  assert_string_equal(slot_text(0, 0), "run 1 at 2 from r.lua:2");
  signal_at("fire", 0.25);
  step(0.275);
  assert_string_equal(slot_text(0, 0), "shoot 0.25 at 0.25 from lib.lua:3");
  assert_string_equal(slot_text(0, 1), "run 0.75 at 2.75 from r.lua:2");
  set_number("a", 2);
  step(1);
  assert_int_equal(inspect(0).slots[0].line, 4);
}

TEST(a_shared_module_names_the_line_that_called_it) {
  load_sidecar("0 1 10 1 idle\n20 4 10 0 shoot\n");
  load_update("\nrequire('common.actions').play(rig.body, 'shoot', input.fire)\n");
  inspect(0);
  signal_at("fire", 0);
  step(0);
  assert_string_equal(slot_text(0, 0), "shoot 1 at 0 from r.lua:2");
}

TEST(followers_and_hidden_parts_are_reported_too) {
  start_demo();
  inspect(0);
  set_text("weapon", "pistol");
  set_number("pitch", 12);
  step(1);
  md25_part_report weapon = inspect(3);
  assert_int_equal(weapon.leader, 1);
  assert_near(weapon.aim, 12, 0);
  assert_string_equal(weapon.model, "pistol");
  assert_string_equal(weapon.slots[0].scene->name, "aimP");
  assert_string_equal(weapon.slots[0].file, "scripts/anim/player.lua");
  assert_true(inspect(4).hidden && !weapon.hidden);
  assert_null(md25_actor_inspect(fixture.world, fixture.actor, MD25_MAX_PARTS, 0));
}

TEST(state_text_fits_any_buffer_and_survives_a_cycle) {
  load_sidecar("0 1");
  load_update(
      "state.x = { 'caf\\u{e9}', [5] = true } state.x.me = input.a == 1 and state.x or nil");
  step(0);
  char text[4096];
  const char *whole = "x = {\"caf\xc3\xa9\", 5 = true}";
  for (size_t size = 1; size <= strlen(whole) + 1; size++) {
    assert_true(md25_actor_state_text(fixture.world, fixture.actor, text, (int)size));
    assert_true(strlen(text) < size && strncmp(text, whole, strlen(text)) == 0);
  }
  assert_string_equal(text, whole);
  set_number("a", 1);
  step(1);
  assert_true(md25_actor_state_text(fixture.world, fixture.actor, text, sizeof text));
  assert_non_null(strstr(text, "me = {}"));
  assert_silent();
}

TEST(every_missing_need_is_named) {
  load_sidecar("0 1 10 1 hit1");
  put_text("r.lua", "return { update = print, needs = { body = {\n'hit1', 'hit2', 'hit3' } } }");
  assert_false(load_rules("r.lua"));
  assert_int_equal(error_count, 2);
  assert_non_null(strstr(messages, "r.lua:2: error: these rules need the body scene \"hit3\""));
}

static const md25_machine_report *machine_report(void) {
  return md25_actor_machine(fixture.world, fixture.actor, 0);
}

static void load_door(void) {
  load_sidecar("0 1 10 1 idle\n10 8 10 0 swing // @cue 4 latch\n");
  put_text("r.lua", "local md25 = require 'md25'\n"
                    "local function count(input, state)\n"
                    "  state.calls = state.calls + 1; assert(input.a < 9, 'jammed') end\n"
                    "return { input = { a = 0, push = md25.event }, state = { calls = 0 },\n"
                    "machines = { { name = 'door', states = {\n"
                    "  { name = 'shut', scene = 'idle' },\n"
                    "  { name = 'open', scene = 'swing', timeout = 2, after = 'shut' },\n"
                    "}, transitions = {\n"
                    "  { from = 'shut', to = 'open', on = 'push', unless = 'a' },\n"
                    "  { to = 'shut', on = 'push', at = 'latch' },\n"
                    "  { from = 'shut', to = 'open', when = count },\n"
                    "} } } }");
  assert_true(load_rules("r.lua"));
}

TEST(a_machine_reports_what_it_declares_and_where) {
  load_door();
  const md25_machine_report *door = machine_report();
  assert_string_equal(door->name, "door");
  assert_string_equal(door->states[1], "open");
  assert_int_equal(door->state, -1);
  assert_int_equal(door->transition_count, 4);
  const md25_transition *const *t = door->transitions;
  assert_true(t[0]->from[0] == 0 && t[0]->to == 1);
  if (MD25_OWN_LUA) // another does not know where a table was written
    assert_string_equal(text_of("%s:%d %d", t[0]->file, t[0]->line, t[3]->line), "r.lua:9 7");
  assert_string_equal(text_of("%s %s %s", t[0]->on, t[0]->unless, t[1]->cue), "push a latch");
  assert_true(!t[0]->when && !t[1]->from && !t[2]->on && !*t[2]->when && t[2]->seconds == -1);
  assert_true(t[3]->is_after && t[3]->from[0] == 1 && t[3]->seconds == 2);
  for (int i = 0; i < door->transition_count; i++) assert_int_equal(t[i]->size, sizeof **t);
  assert_null(md25_actor_machine(fixture.world, fixture.actor, -1));
  assert_null(md25_actor_machine(fixture.world, fixture.actor, 1));
  assert_null(md25_actor_machine(fixture.world, (md25_actor){0}, 0));
}

static double calls_of_when(bool asking) {
  load_door();
  for (int tick = 0; tick < 40; tick++) {
    if (asking) assert_non_null(machine_report());
    if (tick % 13 == 5) signal_at("push", tick * 0.1 - 0.03);
    step(tick * 0.1);
  }
  md25_value calls;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "calls", &calls));
  return calls.number;
}

TEST(asking_calls_no_function_an_extra_time) {
  double unasked = calls_of_when(false);
  assert_true(unasked > 5 && calls_of_when(true) == unasked);
}

TEST(a_tick_that_fails_keeps_no_verdict_of_an_earlier_one) {
  load_door();
  machine_report();
  step(0);
  assert_int_equal(machine_report()->transitions[2]->decision.verdict, MD25_WHEN_FALSE);
  set_number("a", 9);
  signal_at("push", 0.1);
  assert_false(md25_world_step(fixture.world, 0.1));
  clear_messages();
  const md25_transition *const *t = machine_report()->transitions;
  assert_true(t[0]->decision.verdict == MD25_UNLESS_TRUE && t[0]->decision.value == 9);
  assert_true(t[1]->decision.verdict == MD25_TOO_EARLY && t[1]->decision.time > 1e300);
  assert_int_equal(t[2]->decision.verdict, MD25_NOT_TRIED);
}

TEST(a_machines_times_are_the_hosts_after_its_clock_goes_back) {
  load_door();
  machine_report();
  step(100);
  step(1);
  signal_at("push", 1.05);
  step(1.1);
  const md25_machine_report *door = machine_report();
  assert_int_equal(door->taken, 0);
  assert_float_equal(door->since, 1.05, 1e-6);
  assert_float_equal(door->transitions[0]->decision.time, 1.05, 1e-6);
  assert_float_equal(door->transitions[3]->decision.time, 3.05, 1e-6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_machine_reports_what_it_declares_and_where),
      FIXTURE_TEST(asking_calls_no_function_an_extra_time),
      FIXTURE_TEST(a_tick_that_fails_keeps_no_verdict_of_an_earlier_one),
      FIXTURE_TEST(a_machines_times_are_the_hosts_after_its_clock_goes_back),
      FIXTURE_TEST(each_slot_names_the_line_that_chose_it),
      FIXTURE_TEST(a_shared_module_names_the_line_that_called_it),
      FIXTURE_TEST(followers_and_hidden_parts_are_reported_too),
      FIXTURE_TEST(state_text_fits_any_buffer_and_survives_a_cycle),
      FIXTURE_TEST(every_missing_need_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
