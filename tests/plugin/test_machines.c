// State machines, case by case. test_machine_stories.c tries random ones.
#include "support/demo.h"

#include <math.h>
#include <string.h>

#define SCENES                                                                                     \
  "0 1 10 1 idle\n1 8 10 1 run\n10 5 10 0 jab // @cue 2 cancel\n20 4 10 0 hook // @cue 0 swish\n"  \
  "30 6 10 1 fall\n40 2 10 0 low_jab // @cue 1 cancel\n"

#define INPUTS                                                                                     \
  "local md25 = require 'md25' local input = { a = 0, dead = false, weapon = '', "                 \
  "attack = md25.event } "

#define IDLE "{ name = 'idle', scene = 'idle' }, "
#define JAB "{ name = 'jab', scene = 'jab', after = 'idle' }, "
#define HOOK "{ name = 'hook', scene = 'hook', after = 'idle' }, "
#define COMBO                                                                                      \
  "{ from = 'idle', to = 'jab', on = 'attack' }, "                                                 \
  "{ from = 'jab', to = 'hook', on = 'attack', at = 'cancel' }, "

// The states start on line 3. If they take one line, the transitions start on line 5.
static void put_machine(const char *path, const char *states, const char *transitions,
                        const char *rest) {
  put_text(path, text_of(INPUTS "return md25.rules { input = input, machines = {\n"
                                "{ name = 'mood', states = {\n%s\n}, transitions = {\n%s\n} } }, "
                                "%s }",
                         states, transitions, rest));
}

static void start(const char *states, const char *transitions, const char *rest) {
  assert_true(load_sidecar(SCENES));
  put_machine("r.lua", states, transitions, rest);
  if (!load_rules("r.lua")) fail_msg("%s", messages);
  step(0);
}

static void reload(const char *states, const char *transitions) {
  put_machine("r.lua", states, transitions, "");
  md25_character *fresh = md25_character_load(&test_host, "m.md2", NULL);
  assert_true(md25_world_reload(fixture.world, fixture.character, fresh));
  md25_character_free(fixture.character);
  fixture.character = fresh;
}

static md25_value value_of(const char *key) {
  md25_value value;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, key, &value));
  return value;
}

#define assert_mood(expected)                                                                      \
  assert_string_equal(                                                                             \
      text_of("%s@%.3f", value_of("mood.state").text, value_of("mood.since").number), expected)

// ---- Mistakes ----------------------------------------------------------------------------------

// Only md25's own Lua knows where a table was written.
static void assert_refused(const char *file, int line, const char *text) {
  assert_false(load_rules("r.lua"));
  if (MD25_OWN_LUA && !strstr(messages, text_of("%s:%d: error", file, line)))
    fail_msg("not at line %d: %s", line, messages);
  assert_message(text);
}

TEST(a_mistake_in_a_state_is_an_error_at_its_line) {
  static const char *const cases[][2] = {
      {"name = 'x', scene = 'hok'", "scene \"hok\"; did you mean \"hook\"?"},
      {"name = 'x', scene = { 'jab', 'hok' }", "did you mean \"hook\"?"},
      {"name = 'x', scene = { 'jab', nil, 'hook' }", "no nil in it"},
      {"name = 'x', scene = 6", "no scene 6, but only 0 to 5"},
      {"name = 'x', scene = true", "a name or a number, not boolean"},
      {"name = 'x', after = 'idel'", "unknown state \"idel\"; did you mean \"idle\"?"},
      {"name = 'x', timout = 1", "did you mean \"timeout\"?"},
      {"name = 'x', timeout = 1", "add after"},
      {"name = 'x', timeout = -1, after = 'idle'", "negative"},
      {"name = 'x', timeout = 0 / 0, after = 'idle'", "NaN"},
      {"name = 'x', timeout = { 5, 2 }, after = 'idle'", "{ least, most }"},
      {"name = 'x', timeout = {}, after = 'idle'", "must be a number"},
      {"name = 'x', scene = 'jab', rate = 0, after = 'idle'", "never ends"},
      {"name = 'x', fade = -1", "negative"},
      {"name = 'x', enter = 'idle'", "enter must be a function, not string"},
      {"name = 'x', cue = ('x'):rep(64)", "at most 63 bytes"},
      {"name = 'x', after = 'x'", "back to it in no time"},
      {"name = 'x', after = 'y' },\n{ name = 'y', scene = 'jab', timeout = 0, after = 'x'",
       "from \"x\" back to it in no time"},
      {"name = 'idle'", "already"},
      {"scene = 'jab'", "needs a name"},
      {"'x'", "keys with values"}};
  assert_true(load_sidecar(SCENES));
  for (int i = 0; i < COUNT(cases); i++) {
    put_machine("r.lua", text_of(IDLE "\n\n-- x\n{ %s },\n" JAB, cases[i][0]), "", "");
    assert_refused("r.lua", 6, cases[i][1]);
  }
}

TEST(so_is_one_in_a_transition) {
  static const char *const cases[][2] = {
      {"to = 'jba'", "unknown state \"jba\"; did you mean \"jab\"?"},
      {"from = { 'idle', 'jba' }, to = 'idle'", "did you mean \"jab\"?"},
      {"from = 'idle'", "add to"},
      {"to = 'jab', on = 'atack'", "unknown input \"atack\"; did you mean \"attack\"?"},
      {"to = 'jab', unless = 'ded'", "did you mean \"dead\"?"},
      {"to = 'jab', on = 'dead'", "is no event"},
      {"to = 'jab', when = 'attack'", "use on"},
      {"to = 'jab', when = 'weapon'", "is text"},
      {"to = 'jab', when = true", "a function, not boolean"},
      {"to = 'jab', whne = 'dead'", "did you mean \"when\"?"},
      {"from = 'jab', to = 'idle', at = 'cancle'", "did you mean \"cancel\"?"},
      {"to = 'idle', at = 'cancle'", "did you mean \"cancel\"?"},
      {"from = 'idle', to = 'jab', at = 'cancel'", "add it to the scene \"idle\" with @cue"},
      {"from = 'none', to = 'jab', at = 'cancel'", "has no scene"}};
  assert_true(load_sidecar(SCENES));
  for (int i = 0; i < COUNT(cases); i++) {
    put_machine("r.lua", IDLE JAB HOOK "{ name = 'none' }", text_of(COMBO "\n{ %s }", cases[i][0]),
                "");
    assert_refused("r.lua", 6, cases[i][1]);
  }
}

TEST(the_line_is_the_tables_own_in_whichever_file) {
  assert_true(load_sidecar(SCENES));
  put_machine("base.lua", IDLE JAB HOOK, COMBO, "");
  put_machine("r.lua", "{ name = 'jab', scene = 'hook' }", "", "extends = require 'base'");
  assert_refused("base.lua", 5, "unknown cue \"cancel\" in the scene \"hook\"");
  put_text("make.lua", "return function(name)\nreturn { name = name, scene = name } end");
  put_machine("r.lua", "require('make')('jba')", "", "");
  assert_refused("make.lua", 2, "did you mean \"jab\"?");
  put_machine("r.lua", "", "", "");
  assert_refused("r.lua", 2, "has no states");
  put_machine("r.lua", IDLE, "", "state = { mood = 0 }");
  assert_refused("r.lua", 2, "keeps state.mood itself");
  put_text("r.lua", "return { machines = {\n{ name = 'm', part = 'bdy' } } }");
  assert_refused("r.lua", 2, "unknown part \"bdy\"; did you mean \"body\"?");
  put_text("r.lua", "return { machines = {\n{ name = 'my.mood' } } }");
  assert_refused("r.lua", 2, "take the dot out");
  put_text("r.lua", "return { machines = { name = 'm' } }");
  assert_refused("r.lua", 1, "is a list, even of one");
}

TEST(a_tick_may_take_64_transitions_and_no_more) {
  start("{ name = 'idle', timeout = 1, after = 'idle' }", "", "");
  step(64);
  assert_mood("idle@64.000");
  assert_false(try_step(129));
  assert_message("over the limit of 64 transitions");
  start(IDLE JAB, "{ to = 'jab', when = 'dead' },\n{ to = 'idle', when = 'dead' }", "");
  set_number("dead", 1);
  assert_false(try_step(1));
  assert_message(MD25_OWN_LUA ? "r.lua:5: error: the machine \"mood\"" : "the machine \"mood\"");
  set_number("dead", 0);
  step(2);
}

// ---- Running -----------------------------------------------------------------------------------

TEST(an_early_event_waits_for_its_cue_but_only_while_the_state_lasts) {
  start(IDLE JAB HOOK, COMBO, "");
  for (int i = 0; i < 3; i++) signal_at("attack", 1 + i * 0.05);
  step(1.15);
  assert_mood("jab@1.000");
  step(1.5);
  assert_mood("hook@1.200");
  assert_blend("body", "23:1");
  step(3);
  assert_mood("idle@1.600");
  assert_string_equal(fixture.cues, "cancel@1.200 swish@1.200 ");
}

TEST(a_late_event_keeps_its_time_but_never_precedes_the_state) {
  start(IDLE JAB HOOK, COMBO, "");
  step(1);
  signal_at("attack", 0.9);
  step(1.05);
  assert_mood("jab@0.900");
  step(1.5);
  signal_at("attack", 1.3);
  step(1.55);
  assert_mood("jab@1.400");
}

TEST(at_takes_seconds_and_comes_before_after) {
  start(IDLE JAB HOOK,
        "{ from = 'idle', to = 'jab', on = 'attack' }, "
        "{ from = 'jab', to = 'hook', on = 'attack', at = 0.5 }",
        "");
  signal_at("attack", 0.1);
  signal_at("attack", 0.2);
  step(0.7);
  assert_mood("hook@0.600");
}

// A function that adds a word and a setting to state.log.
#define LOG(word)                                                                                  \
  "function(rig, input, state, settings) assert(rig.body and input.a) "                            \
  "state.log = state.log .. '" word "' .. settings.gap end"

TEST(functions_run_in_order_with_their_arguments) {
  start("{ name = 'x', enter = " LOG("x") ", update = error, after = 'y', cue = 'in' }, "
                                          "{ name = 'y', enter = " LOG("y") ", update = " LOG(
                                              "stay") " }, { name = 'z' }",
        "{ to = 'z', when = function(input, state, settings) "
        "return input.a > settings.limit and #state.log > 0 end }",
        "state = { log = '' }, settings = { gap = ' ', limit = 2 }, "
        "before = " LOG("before") ", update = " LOG("update"));
  assert_string_equal(value_of("log").text, "before x y stay update ");
  assert_string_equal(fixture.cues, "in@0.000 ");
  set_number("a", 3);
  step(1);
  assert_mood("z@1.000");
}

TEST(a_cue_from_enter_has_the_time_of_the_entry_and_one_from_update_the_ticks) {
  start(IDLE "{ name = 'jab', enter = function(rig) rig:cue('in') end, "
             "update = function(rig) rig:cue('on') end }",
        "{ to = 'jab', on = 'attack' }", "");
  signal_at("attack", 0.6);
  step(1);
  assert_string_equal(fixture.cues, "in@0.600 on@1.000 ");
}

#define WALK "update = function(rig) rig.body:move('run', 50, { speed = 100 }) end"

TEST(a_move_in_update_begins_with_its_state_and_sleeps) {
  for (int hz = 1; hz <= 64; hz *= 4) {
    start("{ name = 'jab', scene = 'jab', timeout = 0.3, after = 'go' }, { name = 'go', " WALK " }",
          "", "");
    for (int tick = 1; tick <= hz; tick++) step((double)tick / hz);
    assert_blend("body", "4:0.5 5:0.5");
  }
  step_to(3);
  assert_int_equal(md25_world_awake(fixture.world), 0);
}

TEST(loop_false_holds_the_last_pose) {
  start("{ name = 'down', scene = 'fall', loop = false }, "
        "{ name = 'up', scene = 'fall', loop = false, rate = -1, fade = 0 }",
        "{ to = 'up', when = 'a' }", "");
  step(2);
  assert_blend("body", "35:1");
  set_number("a", -3);
  step(3);
  step(3.1);
  assert_blend("body", "34:1");
  step_to(5);
  assert_blend("body", "30:1");
  assert_int_equal(md25_world_awake(fixture.world), 0);
}

TEST(a_timeout_and_a_variant_can_be_drawn_by_lot) {
  start("{ name = 'idle', scene = { 'idle', 'run' }, random = true, timeout = { 2, 5 }, "
        "after = 'idle' }",
        "", "");
  double since = 0, least = HUGE_VAL, most = 0;
  int visits = 0, runs = 0, repeats = 0;
  for (int tick = 1, before = 0; tick < 1000; tick++) {
    step(tick);
    double next = value_of("mood.since").number;
    if (next == since) continue;
    least = fmin(least, next - since);
    most = fmax(most, next - since);
    since = next;
    int scene = posed("body")->frames[0];
    visits++, runs += scene, repeats += scene == before;
    before = scene;
  }
  assert_true(least >= 2 && least < 2.2 && most > 4.8 && most <= 5);
  assert_in_range(runs, visits / 3, visits * 2 / 3);
  assert_in_range(repeats, visits / 3, visits * 2 / 3);
}

TEST(a_prefix_changes_the_scene_and_its_timing) {
  start(IDLE JAB HOOK, COMBO, "before = function(rig) rig.body:prefix { 'low' } end");
  signal_at("attack", 1);
  step(1.1);
  assert_scene("body", "low_jab");
  step(2);
  assert_mood("idle@1.200");
}

TEST(a_machine_plays_on_the_rig_or_on_its_part) {
  assert_true(load_character(DEMO_DIR));
  put_text("r.lua",
           "return { machines = {\n"
           "{ name = 'all', states = { { name = 'x', scene = 'crawl' } } },\n"
           "{ name = 'low', part = 'legs', states = {\n"
           "{ name = 'x', timeout = 1, after = 'y' }, { name = 'y', scene = 'run' } } } } }");
  assert_true(load_rules("r.lua"));
  step(0);
  assert_scene("legs", "crawl");
  assert_scene("torso", "crawl");
  step(2);
  assert_scene("legs", "run");
  assert_string_not_equal(posed("torso")->scene->name, "crawl");
  put_text("r.lua", "return { machines = { { name = 'm', part = 'weapon', states = {\n"
                    "{ name = 'x', scene = 'crawl' } } } } }");
  assert_refused("r.lua", 2, "follows torso");
}

TEST(a_failed_tick_does_not_serve_a_happening_twice) {
  start(IDLE JAB HOOK, COMBO, "update = function(_, input) assert(input.a == 0, 'broken') end");
  set_number("a", 1);
  signal_at("attack", 1);
  assert_false(try_step(1));
  assert_message("broken");
  set_number("a", 0);
  step(1.3);
  assert_mood("jab@1.000");
  assert_scene("body", "jab");
}

TEST(rules_that_spoil_the_machines_state_only_restart_it) {
  static const char *const writes[] = {"state.mood = 5", "state.mood.state = {}",
                                       "state.mood.since = 0 / 0", "state.mood = nil"};
  for (int i = 0; i < COUNT(writes); i++) {
    start(IDLE JAB HOOK, COMBO,
          text_of("update = function(_, input, state) if input.a > 0 then %s end end", writes[i]));
    set_number("a", 1);
    signal_at("attack", 1);
    step(1);
    set_number("a", 0);
    step(1.1);
    assert_mood("idle@1.100");
  }
}

TEST(the_inspector_names_the_states_line) {
  start(IDLE "\n" JAB "\n" HOOK, COMBO, "");
  signal_at("attack", 1);
  step(1.05);
  const md25_part_report *report = md25_actor_inspect(fixture.world, fixture.actor, 0, 1.05);
  assert_int_equal(report->slots[0].line, MD25_OWN_LUA ? 4 : 0);
  assert_int_equal(report->slots[1].line, MD25_OWN_LUA ? 3 : 0);
}

// ---- Extending ---------------------------------------------------------------------------------

TEST(a_machine_of_the_same_name_merges_and_runs_where_it_was_first_declared) {
  put_machine("base.lua", IDLE JAB HOOK, COMBO,
              "state = { seen = '' }, update = function(_, _, s) s.seen = s.mood.state end");
  start("{ name = 'roll', scene = 'fall', after = 'hook' }, { name = 'hook', scene = 'run' }",
        "{ from = 'idle', to = 'roll', on = 'attack', when = 'a' }", "extends = require 'base'");
  assert_mood("idle@0.000");
  signal_at("attack", 1);
  step(1);
  assert_mood("jab@1.000");
  set_number("a", 1);
  signal_at("attack", 2);
  step(2);
  assert_string_equal(value_of("seen").text, "roll");
  step(9);
  assert_mood("hook@2.600");
  assert_scene("body", "run");
}

TEST(a_state_with_no_scene_lets_the_bases_through_from_its_own_time) {
  put_text("base.lua", "return { update = function(rig) rig:play('idle', { fade = 0.4 }) end }");
  start("{ name = 'idle' }, " JAB HOOK, COMBO, "extends = require 'base'");
  signal_at("attack", 0.2);
  step(1);
  assert_blend("body", "0:0.75 14:0.25");
  assert_string_equal(fixture.cues, "cancel@0.400 ");
}

TEST(what_update_plays_overrules_the_bases_until_its_state_ends) {
  put_text("base.lua", "return { update = function(rig, input) rig:play('fall', { fade = 0 }) "
                       "rig:oneshot('hook', input.attack, { fade = 0, rate = 2 }) end }");
  for (int hz = 1; hz <= 64; hz *= 4) {
    start("{ name = 'go', timeout = 0.65, after = 'none', " WALK " }, { name = 'none' }", "",
          "extends = require 'base'");
    for (int tick = 1; tick <= hz; tick++) {
      if (tick == hz / 4 + 1) signal_at("attack", 0.26);
      step((double)tick / hz);
    }
    assert_blend("body", "33:0.5 34:0.5");
    assert_string_equal(fixture.cues, "");
  }
}

TEST(a_state_key_of_other_rules_wins_over_a_machines_name) {
  put_machine("base.lua", IDLE JAB HOOK, COMBO, "");
  assert_true(load_sidecar(SCENES));
  put_text("r.lua", "return { extends = require 'base', state = { mood = 7 } }");
  assert_true(load_rules("r.lua"));
  step(0);
  signal_at("attack", 1);
  step(1);
  assert_scene("body", "jab");
  assert_near(value_of("mood").number, 7, 0);
}

// ---- Sleep, reloads and clocks -----------------------------------------------------------------

TEST(it_sleeps_until_a_timeout_or_a_cue) {
  start("{ name = 'idle', scene = 'idle', timeout = 10, after = 'jab' }, "
        "{ name = 'jab', scene = 'jab', rate = 0.1 }, { name = 'hook' }",
        "{ from = 'jab', to = 'hook', at = 'cancel', when = 'dead' }", "");
  set_number("dead", 1);
  steps_awake_until(1);
  assert_int_equal(steps_awake_until(9.9), 0);
  steps_awake_until(10.5);
  assert_mood("jab@10.000");
  assert_int_equal(steps_awake_until(11.9), 0);
  steps_awake_until(13);
  assert_mood("hook@12.000");
}

#define RUN "{ name = 'run', scene = 'run' }, "
#define RUNS_ON_A                                                                                  \
  "{ from = 'idle', to = 'run', when = 'a' }, { from = { 'run', 'run' }, to = 'idle', unless = "   \
  "'a' }, "

static int steps_awake_after(double a) {
  set_number("a", a);
  return steps_awake_until(fixture.now + 1);
}

TEST(a_number_that_is_only_a_condition_wakes_it_only_on_leaving_or_reaching_0) {
  start(IDLE RUN, RUNS_ON_A, "");
  steps_awake_until(1);
  assert_int_equal(steps_awake_after(-0.0), 0);
  assert_int_equal(steps_awake_after(200), 2); // to take the transition, and to find no other
  assert_scene("body", "run");
  assert_int_equal(steps_awake_after(-1e-300), 0);
  assert_int_equal(steps_awake_after(0), 2);
  assert_scene("body", "idle");
}

TEST(any_change_wakes_it_if_a_function_reads_the_number_or_a_tool_shows_it) {
  start(IDLE RUN "{ name = 'fall', scene = 'fall' }",
        RUNS_ON_A "{ from = 'run', to = 'fall', when = function(input) return input.a > 5 end }",
        "");
  steps_awake_after(1);
  steps_awake_after(6);
  assert_scene("body", "fall");

  start(IDLE RUN, RUNS_ON_A, "");
  assert_non_null(md25_actor_machine(fixture.world, fixture.actor, 0));
  steps_awake_after(1);
  steps_awake_after(6);
  const md25_machine_report *report = md25_actor_machine(fixture.world, fixture.actor, 0);
  assert_near(report->transitions[1]->decision.value, 6, 0);
}

TEST(a_condition_on_a_variable_that_changes_is_warned_of) {
  assert_true(load_sidecar(SCENES));
  put_text("r.lua", "local n = 0 return { machines = { { name = 'mood', states = { " IDLE JAB "},\n"
                    "transitions = { { to = 'jab', when = function() n = n + 1 return n == 9 end "
                    "} } } } }");
  assert_true(load_rules("r.lua"));
  for (int tick = 1; tick <= 9; tick++) step(tick);
  assert_mood("jab@9.000");
  assert_message("module-level variable \"n\"");
}

TEST(a_reload_keeps_the_state_by_name_and_restarts_if_it_has_gone) {
  start(IDLE JAB HOOK, COMBO, "");
  signal_at("attack", 1);
  signal_at("attack", 1.05);
  step(1.1);
  reload(IDLE "{ name = 'new' }, " HOOK JAB, "{ to = 'new', when = 'dead' }, " COMBO);
  step(1.3);
  assert_mood("hook@1.200");
  reload(IDLE JAB, "");
  step(1.4);
  assert_mood("idle@1.400");
  assert_scene("body", "idle");
}

TEST(a_changed_timeout_counts_from_the_entry_unless_that_is_past) {
  start("{ name = 'idle', timeout = 2, after = 'jab' }, " JAB, "", "");
  step(1);
  reload("{ name = 'idle', timeout = 3, after = 'jab' }, " JAB, "");
  step(3.25);
  assert_mood("jab@3.000");
  reload(IDLE JAB, "");
  step(500);
  reload("{ name = 'idle', timeout = 1, after = 'jab' }, " JAB, "");
  step(500.25);
  assert_mood("jab@500.000");
}

TEST(a_machine_that_a_reload_adds_ignores_old_events) {
  start(IDLE JAB HOOK, "", "");
  signal_at("attack", 1);
  step(1);
  reload(IDLE JAB HOOK, COMBO);
  step(1.1);
  assert_mood("idle@0.000");
}

TEST(it_carries_on_across_a_reset_of_the_clock) {
  start(IDLE JAB HOOK, COMBO, "");
  signal_at("attack", 100);
  step(100.099);
  signal_at("attack", 0);
  step(0);
  assert_mood("jab@100.000");
  step(0.3);
  assert_mood("hook@100.200");
  assert_blend("body", "22:1");
  assert_string_equal(fixture.cues, "cancel@0.100 swish@0.100 ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_mistake_in_a_state_is_an_error_at_its_line),
      FIXTURE_TEST(so_is_one_in_a_transition),
      FIXTURE_TEST(the_line_is_the_tables_own_in_whichever_file),
      FIXTURE_TEST(a_tick_may_take_64_transitions_and_no_more),
      FIXTURE_TEST(an_early_event_waits_for_its_cue_but_only_while_the_state_lasts),
      FIXTURE_TEST(a_late_event_keeps_its_time_but_never_precedes_the_state),
      FIXTURE_TEST(at_takes_seconds_and_comes_before_after),
      FIXTURE_TEST(functions_run_in_order_with_their_arguments),
      FIXTURE_TEST(a_cue_from_enter_has_the_time_of_the_entry_and_one_from_update_the_ticks),
      FIXTURE_TEST(a_move_in_update_begins_with_its_state_and_sleeps),
      FIXTURE_TEST(loop_false_holds_the_last_pose),
      FIXTURE_TEST(a_timeout_and_a_variant_can_be_drawn_by_lot),
      FIXTURE_TEST(a_prefix_changes_the_scene_and_its_timing),
      FIXTURE_TEST(a_machine_plays_on_the_rig_or_on_its_part),
      FIXTURE_TEST(a_failed_tick_does_not_serve_a_happening_twice),
      FIXTURE_TEST(rules_that_spoil_the_machines_state_only_restart_it),
      FIXTURE_TEST(the_inspector_names_the_states_line),
      FIXTURE_TEST(a_machine_of_the_same_name_merges_and_runs_where_it_was_first_declared),
      FIXTURE_TEST(a_state_with_no_scene_lets_the_bases_through_from_its_own_time),
      FIXTURE_TEST(what_update_plays_overrules_the_bases_until_its_state_ends),
      FIXTURE_TEST(a_state_key_of_other_rules_wins_over_a_machines_name),
      FIXTURE_TEST(it_sleeps_until_a_timeout_or_a_cue),
      FIXTURE_TEST(a_number_that_is_only_a_condition_wakes_it_only_on_leaving_or_reaching_0),
      FIXTURE_TEST(any_change_wakes_it_if_a_function_reads_the_number_or_a_tool_shows_it),
      FIXTURE_TEST(a_condition_on_a_variable_that_changes_is_warned_of),
      FIXTURE_TEST(a_reload_keeps_the_state_by_name_and_restarts_if_it_has_gone),
      FIXTURE_TEST(a_changed_timeout_counts_from_the_entry_unless_that_is_past),
      FIXTURE_TEST(a_machine_that_a_reload_adds_ignores_old_events),
      FIXTURE_TEST(it_carries_on_across_a_reset_of_the_clock)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
