// Running a recording again from a saved actor, and trying settings, without the window.
#include "base/report.h"
#include "session/live_session.h"
#include "support/box.h"
#include "support/test.h"
#include "workbench/graph/wording.h"

enum { HZ = 10 };

static host owner;
static live_session live;

static void open_with(const char *character, const char *rules) {
  assert_true(host_open(&owner, NULL, 0));
  simulation_setup setup = {.character = character, .rules = rules, .hz = HZ};
  assert_true(live_session_open(&live, &owner, &setup, &(net_setup){0}));
}

static void write_keys(const char *keys) {
  write_text("rules.lua", FORMAT("local md25 = require 'md25'\nreturn md25.rules { %s }", keys));
}

static void open_box(const char *keys) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1 10 1 rest\n1 1 10 1 one\n2 1 10 1 two\n");
  write_keys(keys);
  open_with("box.md2", "rules.lua");
}

static void close_all(void) {
  live_session_close(&live);
  host_close(&owner);
}

static void run_to(double time) {
  live.paused = false;
  live.clock = time;
  while (live_session_tick_is_due(&live)) assert_true(live_session_tick(&live));
}

static void run_again(void) {
  live_session_set_paused(&live, true);
  assert_true(live_session_reload(&live));
}

static const history_tick *latest(void) {
  return history_at(&live.current->history, INFINITY);
}

// ---- Against an unbroken run -------------------------------------------------------------------

static uint64_t seed;

static int random_below(int limit) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return (int)((seed >> 33) % (uint64_t)limit);
}

static void change(inputs *all, int which, int amount, double time) {
  static const char *const weapons[] = {"rifle", "pistol", "grenades", "none"};
  input *target = &all->items[which];
  if (target->type == MD25_EVENT) inputs_signal(all, target, time);
  if (target->type == MD25_TEXT) inputs_set_text(all, target, weapons[amount % 4]);
  if (target->type == MD25_FLAG)
    inputs_set_number(all, target, (amount % 4 == 0) != target->info->number);
  if (target->type == MD25_NUMBER) inputs_set_number(all, target, amount % 2 ? amount - 50 : 0);
}

static void assert_same_reasons(const machine_moment *got, const machine_moment *wanted) {
  assert_int_equal(got->state, wanted->state);
  for (int i = 0; i < wanted->chart->transition_count; i++) {
    char *reason = transition_reason(got, i), *expected = transition_reason(wanted, i);
    assert_string_equal(reason, expected);
    free(reason);
    free(expected);
  }
}

static void assert_same_tick(const history_tick *got, const history_tick *wanted) {
  assert_true(got->time == wanted->time);
  assert_string_equal(got->state, wanted->state);
  for (int i = 0; i < wanted->input_count; i++) {
    assert_true(got->inputs[i].number == wanted->inputs[i].number);
    assert_true(got->inputs[i].time == wanted->inputs[i].time);
    assert_string_equal(got->inputs[i].text, wanted->inputs[i].text);
  }
  assert_int_equal(got->machines.count, wanted->machines.count);
  for (int i = 0; i < wanted->machines.count; i++)
    assert_same_reasons(got->machines.items[i], wanted->machines.items[i]);
  assert_int_equal(got->own.count, wanted->own.count);
  for (int i = 0; i < wanted->own.count; i++) {
    const md25_part *a = &got->own.parts[i], *b = &wanted->own.parts[i];
    assert_int_equal(a->weight_count, b->weight_count);
    assert_memory_equal(a->weights, b->weights, (size_t)b->weight_count * sizeof *b->weights);
    for (int k = 0; k < 16; k++) assert_true(a->matrix[k] == b->matrix[k]);
  }
}

static char *cues_of(const history *past) {
  char *text = "";
  for (int i = 0; i < past->mark_count; i++) {
    const mark *item = &past->marks[i];
    if (item->kind == MARK_CUE) text = FORMAT("%s%g %s\n", text, item->time, item->text);
  }
  return text;
}

static void assert_same_history(const history *got, const history *wanted) {
  assert_int_equal(got->count, wanted->count);
  for (int i = 0; i < wanted->count; i++) assert_same_tick(&got->ticks[i], &wanted->ticks[i]);
  assert_string_equal(cues_of(got), cues_of(wanted));
}

// A second session gets the same inputs, and is never saved, reloaded or run again.
static void compare_with_unbroken_run(void) {
  recorded_session *unbroken = allocate(1, sizeof *unbroken);
  assert_true(recorded_session_open(unbroken, &owner, &live.files.setup, &live.net));
  for (int tick = 0; tick < 200 * HZ; tick++) {
    double time = (double)tick / HZ;
    while (random_below(4) == 0) {
      int which = random_below(unbroken->session.inputs->count), amount = random_below(200);
      change(unbroken->session.inputs, which, amount, time);
      change(live.current->session.inputs, which, amount, time);
    }
    if (random_below(300) == 0) assert_true(live_session_reload(&live));
    if (tick > 0 && (random_below(300) == 0 || tick % 700 == 0)) {
      run_again();
      assert_same_history(&live.current->history, &unbroken->history);
    }
    run_to(time);
    session_tick(&unbroken->session);
    recorded_session_capture(unbroken);
  }
  assert_same_history(&live.current->history, &unbroken->history);
  recorded_session_discard(unbroken);
  close_all();
}

static void the_stock_rules_run_again_as_if_never_stopped(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.framegroups",
             "0 2 4 1 idle\n0 4 4 0 fidget\n0 4 9 1 walk // @speed 40 @cue 1 step\n"
             "1 3 4 0 attack\n2 2 4 0 pain\n0 4 4 0 death\n");
  for (int round = 1; round <= 2; round++) {
    seed = (uint64_t)round;
    open_with(NULL, NULL);
    compare_with_unbroken_run();
    open_with("box.md2", "monster");
    compare_with_unbroken_run();
  }
}

// A table as a key survives a reload, but not a save. The first rules have one from 45 to 130
// seconds, and the second all the time.
static void state_that_cannot_be_saved_runs_again_from_before_it(void **state) {
  (void)state;
  static const char *const when[] = {"input.time > 45 and input.time < 130", "true"};
  for (int i = 0; i < COUNT_OF(when); i++) {
    seed = 7;
    int warnings = report_count(MD25_WARNING);
    open_box(FORMAT("input = { n = 0, hit = md25.event }, state = { sum = 0, odd = {} },\n"
                    "update = function(rig, input, state)\n"
                    "  state.sum = state.sum + input.n + input.hit.count + math.random(9)\n"
                    "  state.odd[1] = (%s) and { [{}] = 1 } or nil\n"
                    "end",
                    when[i]));
    compare_with_unbroken_run();
    assert_true(report_count(MD25_WARNING) > warnings);
    assert_contains(report_latest(MD25_WARNING), "state.odd");
  }
}

// Each tick prints, and prints are counted even where they are not shown.
static void a_longer_run_replays_no_more_ticks_and_keeps_no_more_saves(void **state) {
  (void)state;
  open_box(
      "settings = { loud = false }, state = { n = 0 }, update = function(_, _, state, settings)\n"
      "state.n = state.n + 1; if settings.loud then print 'tick' end end");
  for (int seconds = 100; seconds <= 2700; seconds *= 3) {
    run_to(seconds);
    assert_in_range(live.saves.count, 1, 6);
    live_session_set_paused(&live, true);
    const md25_setting *loud = owner.api->rules_setting(live.current->session.local->rules, 0);
    live_session_want_setting(&live, loud, (md25_value){MD25_FLAG, 1, NULL});
    int prints = report_count(MD25_PRINT);
    assert_true(live_session_try_settings(&live));
    assert_int_equal(report_count(MD25_PRINT) - prints, 40 * HZ + 1);
    assert_string_equal(latest()->state, FORMAT("n = %d", seconds * HZ + 1));
    live_session_want_no_settings(&live);
    assert_true(live_session_try_settings(&live));
  }
  close_all();
}

static void a_save_that_fits_no_part_runs_again_from_the_start(void **state) {
  (void)state;
  write_box("thing/box.md2", "box.tga");
  write_text("thing/character.lua", "return { parts = { { name = 'a', model = 'box.md2' } } }");
  write_keys("state = { n = 0 }, update = function(_, _, state) state.n = state.n + 1 end");
  open_with("./thing", "rules.lua");
  run_to(100);
  write_text("thing/character.lua", "return { parts = { { name = 'b', model = 'box.md2' } } }");
  run_again();
  assert_string_equal(latest()->state, "n = 1001");
  assert_null(live_session_fault(&live));
  close_all();
}

static void count_in_steps_of(int step) {
  write_keys(FORMAT("state = { n = 0 }, update = function(_, _, s) s.n = s.n + %d end", step));
}

static void a_run_from_an_old_save_says_so_and_can_be_run_from_the_start(void **state) {
  (void)state;
  open_box("");
  count_in_steps_of(1);
  run_to(20);
  run_again();
  assert_near(live_session_resumed_at(&live), 0, 0);
  run_to(100);
  count_in_steps_of(2);
  run_again();
  assert_near(live_session_resumed_at(&live), 60, 1e-9);
  assert_string_equal(latest()->state, FORMAT("n = %d", 600 + 2 * 401));

  live_session_want_fresh_start(&live);
  assert_true(live.has_wants && live_session_try_settings(&live));
  assert_near(live_session_resumed_at(&live), 0, 0);
  assert_string_equal(latest()->state, FORMAT("n = %d", 2 * 1001));
  assert_string_equal(history_at(&live.ghost, INFINITY)->state, "n = 1001");
  run_again();
  assert_near(live_session_resumed_at(&live), 60, 1e-9);
  assert_string_equal(latest()->state, FORMAT("n = %d", 2 * 1001));
  close_all();
}

static void rules_that_fail_only_on_the_old_state_can_be_run_from_the_start(void **state) {
  (void)state;
  open_box("state = { least = 1 }, update = function() end");
  run_to(100);
  live_session_set_paused(&live, true);
  assert_near(live_session_resumed_at(&live), 0, 0);
  write_keys("state = { least = 2 }, update = function(_, _, s) assert(s.least > 1) end");
  assert_false(live_session_reload(&live));
  assert_near(live_session_resumed_at(&live), 60, 1e-9);
  live_session_want_fresh_start(&live);
  assert_true(live_session_try_settings(&live));
  assert_null(live_session_fault(&live));
  assert_string_equal(latest()->state, "least = 2");
  close_all();
}

// ---- Settings ----------------------------------------------------------------------------------

static const md25_setting *setting_named(const char *name) {
  const md25_setting *setting;
  for (int i = 0; (setting = owner.api->rules_setting(live.current->session.local->rules, i));
       i++) {
    if (strcmp(setting->name, name) == 0) break;
  }
  assert_non_null(setting);
  return setting;
}

static bool try_value(const char *name, md25_value value) {
  live_session_want_setting(&live, setting_named(name), value);
  return live_session_try_settings(&live);
}

static bool try_text(const char *name, const char *text) {
  return try_value(name, (md25_value){MD25_TEXT, 0, text});
}

static const char *scene_in(const history *past) {
  return history_at(past, INFINITY)->own.parts[0].scene->name;
}

#define CHOOSER "update = function(rig, _, _, settings) rig.body.frame = settings.look.scene end"

static void a_tried_value_wakes_the_actor_and_outlasts_a_reload(void **state) {
  (void)state;
  open_box("settings = { look = { scene = 'rest' } }, " CHOOSER);
  char *file = read_text("rules.lua");
  run_to(1);
  assert_int_equal(owner.api->world_awake(live.current->session.local->world), 0);
  assert_true(try_text("look.scene", "one"));
  run_to(1.1);
  assert_string_equal(scene_in(&live.current->history), "one");

  assert_false(try_text("look.scene", "missing"));
  assert_int_equal(live_session_fresh_notice(&live)->kind, MARK_ERROR);
  assert_true(live_session_reload(&live));
  run_to(2);
  assert_string_equal(scene_in(&live.current->history), "one");
  assert_string_equal(live.wanted.items->value.text, "one");
  assert_string_equal(read_text("rules.lua"), file);

  assert_true(try_text("look.scene", "rest"));
  assert_int_equal(live.files.setup.tried.count, 0);
  assert_true(try_text("look.scene", "two"));
  write_keys("settings = { look = { scene = 'two' } }, " CHOOSER);
  assert_true(live_session_reload(&live));
  assert_int_equal(live.files.setup.tried.count + live.wanted.count, 0);
  close_all();
}

static void a_value_tried_while_paused_runs_again_beside_the_first_ghost(void **state) {
  (void)state;
  open_box("settings = { look = { scene = 'rest' } }, " CHOOSER);
  run_to(2);
  live_session_seek(&live, 1);
  assert_true(try_text("look.scene", "one"));
  assert_true(try_text("look.scene", "two"));
  assert_false(try_text("look.scene", "missing"));
  assert_string_equal(live_session_shown_tick(&live)->own.parts[0].scene->name, "two");
  assert_string_equal(scene_in(&live.ghost), "rest");
  assert_near(live.clock, 1, 0);
  close_all();
}

// The rules copy all their settings to `state`. So what they saw of the tried values can be
// compared with what they see once the Lua is in a file.
static void the_copied_lua_gives_what_was_tried(void **state) {
  (void)state;
  static const char *const texts[] = {"", "a\"b\\", "x\n1", "\xC3\xA9]]"};
  write_text(
      "base.lua",
      "local function copy(value)\n"
      "  if type(value) ~= 'table' then return type(value) == 'function' or tostring(value) end\n"
      "  local all = {}; for key, item in pairs(value) do all[key] = copy(item) end; return all\n"
      "end\n"
      "return require('md25').rules { state = { seen = {} }, settings = {\n"
      "  pace = 1.5, ['end'] = true, ['a.b \"c\"'] = 'x', a = { b = 2, f = print, [true] = 1 },\n"
      "  list = { 'p', 'q', far = math.huge }, rows = { { n = 1, m = 2 }, { 3, 4 } } },\n"
      "  update = function(_, _, state, settings) state.seen = copy(settings) end }");
  for (int round = 0; round < 30; round++) {
    seed = (uint64_t)round;
    open_box("extends = require 'base'");
    run_to(0);
    char *untried = FORMAT("%s", latest()->state);
    while (live.wanted.count <= round % 4) {
      const md25_setting *setting =
          owner.api->rules_setting(live.current->session.local->rules, random_below(20));
      if (!setting || setting->kind != MD25_SETTING_VALUE) continue;
      md25_value value = {setting->value.type, random_below(40) / 10.0 + 5, NULL};
      if (value.type == MD25_FLAG) value.number = setting->value.number == 0;
      if (value.type == MD25_TEXT) value.text = texts[random_below(COUNT_OF(texts))];
      assert_true(try_value(setting->name, value));
    }
    run_to(1);
    char *tried = FORMAT("%s", latest()->state);
    char *lua =
        keep(tried_settings_as_lua(&live.wanted, owner.api, live.current->session.local->rules));
    close_all();
    assert_string_not_equal(tried, untried);

    open_box(FORMAT("extends = require 'base', %s", lua));
    run_to(0);
    assert_string_equal(latest()->state, tried);
    close_all();
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_stock_rules_run_again_as_if_never_stopped),
      TEST(state_that_cannot_be_saved_runs_again_from_before_it),
      TEST(a_longer_run_replays_no_more_ticks_and_keeps_no_more_saves),
      TEST(a_save_that_fits_no_part_runs_again_from_the_start),
      TEST(a_run_from_an_old_save_says_so_and_can_be_run_from_the_start),
      TEST(rules_that_fail_only_on_the_old_state_can_be_run_from_the_start),
      TEST(a_tried_value_wakes_the_actor_and_outlasts_a_reload),
      TEST(a_value_tried_while_paused_runs_again_beside_the_first_ghost),
      TEST(the_copied_lua_gives_what_was_tried),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
