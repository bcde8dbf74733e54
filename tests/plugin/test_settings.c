// Rules that extend others: their order, and their settings.
#include "support/play.h"

#include <string.h>

static void put_rules(const char *path, const char *keys) {
  put_text(path, text_of("local md25 = require 'md25'\nreturn md25.rules { %s }", keys));
}

static bool load_keys(const char *keys) {
  assert_true(load_sidecar("0 8 10 1 stand\n8 4 10 0 jab\n12 4 10 0 hook\n16 4 10 1 gun_stand"));
  put_rules("r.lua", keys);
  return load_rules("r.lua");
}

#define UPDATE(body) "update = function(rig, input, state, settings) " body " end"

static void run_keys(const char *keys) {
  if (!load_keys(keys) || !try_step(0)) fail_msg("%s", messages);
  assert_silent();
}

// ---- Order -------------------------------------------------------------------------------------

enum { SETS = 7 };

// Each set of rules extends some of those with lower numbers, and logs "b3" and "u3" as it runs.
static void put_random_sets(bool extends[SETS][SETS]) {
  for (int i = 0; i < SETS; i++) {
    char list[256] = "";
    for (int k = 0; k < i; k++) {
      extends[i][k] = random_below(2);
      if (extends[i][k]) strncat(list, text_of("require 's%d', ", k), 20);
    }
    put_rules(text_of("s%d.lua", i),
              text_of("extends = { %s }, before = function() print 'b%d' end, "
                      "update = function() print 'u%d' end",
                      list, i, i));
  }
}

static const char *logged(char kind, int set) {
  const char *line = text_of(": %c%d\n", kind, set), *found = strstr(messages, line);
  if (found) assert_null(strstr(found + 1, line));
  return found;
}

TEST(shared_rules_run_once_and_between_the_befores_and_updates_that_extend_them) {
  assert_true(load_sidecar("0 8"));
  for (uint32_t seed = 1; seed <= 100; seed++) {
    bool extends[SETS][SETS] = {0}, used[SETS] = {[SETS - 1] = true};
    seed_random(seed * 7919);
    put_random_sets(extends);
    assert_true(load_rules("s6.lua"));
    step(0);
    for (int i = SETS; i-- > 0;) {
      assert_int_equal(logged('u', i) != NULL, used[i]);
      assert_int_equal(logged('b', i) != NULL, used[i]);
      for (int k = 0; used[i] && k < SETS; k++) {
        if (logged('u', k)) assert_true(logged('b', i) < logged('u', k));
        if (!extends[i][k]) continue;
        used[k] = true;
        assert_true(logged('b', i) < logged('b', k) && logged('u', k) < logged('u', i));
      }
    }
    clear_messages();
  }
}

TEST(bases_run_in_the_order_given) {
  put_rules("a.lua", "before = function() print 'b1' end, update = function() print 'u1' end");
  put_rules("b.lua", "before = function() print 'b2' end, update = function() print 'u2' end");
  assert_true(load_keys("extends = { require 'a', require 'b' }"));
  step(0);
  assert_true(logged('b', 1) && logged('b', 1) < logged('b', 2));
  assert_true(logged('b', 2) < logged('u', 1) && logged('u', 1) < logged('u', 2));
}

// ---- Settings ----------------------------------------------------------------------------------

TEST(names_merge_and_lists_replace_and_bases_see_the_result) {
  put_rules("base.lua",
            "settings = { n = 1, kept = 'a', list = { 1, 2, 3 }, emptied = { 1 }, off = { a = 1 },"
            "  grips = { rifle = { aim = 'r', fire = { 'a', 'b' } } }, f = math.abs },"
            "before = function(_, _, _, settings) assert(settings.n == 3) end, " UPDATE(
                "local s = settings local rifle = s.grips.rifle "
                "assert(s.kept == 'a' and s.off == false and s.f(-1.5) == -2) "
                "assert(#s.list == 1 and s.list[1] == 9 and s.list[2] == nil and #s.emptied == 0) "
                "assert(rifle.aim == 'r' and #rifle.fire == 1 and rifle.fire[1] == 'c') "
                "assert(s.grips.axe.aim == 'x' and s.grips.bow == nil) rig.body.yaw = s.n"));
  put_rules("a.lua", "extends = require 'base', settings = { n = 2, list = { 9 }, emptied = {}, "
                     "grips = { rifle = { fire = { 'c' } } } }");
  put_rules("b.lua", "extends = require 'base', "
                     "settings = { n = 3, off = false, grips = { axe = { aim = 'x' } } }");
  run_keys("extends = { require 'a', require 'b' }, settings = { grips = {}, f = math.floor }");
  assert_near(yaw_of(posed("body")->matrix), 3, 1e-4);
}

TEST(a_table_that_is_no_list_changes_only_its_own_keys_of_one_that_is) {
  put_rules("base.lua",
            "settings = { slots = { [0] = 'z', 'a', 'b' }, mixed = { 'a', fade = 1 } }");
  run_keys("extends = require 'base', settings = { slots = { [2] = 'c' }, mixed = { fade = 2 } "
           "}, " UPDATE("local slots, mixed = settings.slots, settings.mixed "
                        "assert(slots[0] == 'z' and table.concat(slots) == 'ac') "
                        "assert(mixed[1] == 'a' and mixed.fade == 2)"));
}

TEST(merging_leaves_alone_a_table_that_two_settings_share) {
  put_text("base.lua", "local t = { a = 1 } return { settings = { one = t, two = t } }");
  run_keys("extends = require 'base', settings = { one = { a = 2 } }, " UPDATE(
      "assert(settings.one.a == 2 and settings.two.a == 1)"));
}

TEST(their_tables_serve_as_any_other) {
  run_keys("input = { fire = md25.event }, "
           "settings = { t = { list = { 'jab', 'hook' }, map = { b = 2, a = 1 }, gun = { 'gun' }, "
           "cut = { fade = 0, rate = 0 }, events = { 'fire' } } }, " UPDATE(
               "local t, seen = settings.t, '' "
               "for i, v in ipairs(t.list) do seen = seen .. i .. v end "
               "for k, v in pairs(t.map) do seen = seen .. k .. v end "
               "for k in next, t.map do seen = seen .. k end "
               "assert(seen == '1jab2hooka1b2ab' and type(t) == 'table') "
               "assert(table.concat(t.list) == 'jabhook' and select(2, table.unpack(t.list))) "
               "assert(rig:first(t.list) == 'jab' and md25.cycle(t.list, input.fire)) "
               "assert(md25.latest(input, t.events) == 'fire') "
               "rig.body:prefix(t.gun) rig:play('stand') rig:oneshot(t.list, input.fire, t.cut)"));
  assert_scene("body", "gun_stand");
  signal_at("fire", 1);
  step(1.25);
  assert_blend("body", "8:1");
}

TEST(nothing_changes_them) {
  static const char *const writes[] = {"settings.t = 1",
                                       "settings.new = 1",
                                       "settings.t.list[1] = 1",
                                       "table.insert(settings.t.list, 1)",
                                       "table.remove(settings.t.list)",
                                       "table.sort(settings.t.list)",
                                       "table.move({ 1 }, 1, 1, 1, settings.t.list)",
                                       "for _, v in pairs(settings.t) do v[1] = 1 end",
                                       "select(2, next(settings.t))[1] = 1",
                                       "select(2, pairs(settings.t)).list = 1",
                                       "getmetatable(settings.t).__index.list = 1",
                                       "setmetatable(settings.t, nil)"};
  for (int i = 0; i < COUNT(writes); i++) {
    assert_true(load_keys(text_of(
        "settings = { t = { list = { 3, 2 } } }, " UPDATE("local _ = settings.t %s"), writes[i])));
    if (try_step(0)) fail_msg("allowed: %s", writes[i]);
    assert_message("r.lua:2: error");
  }
}

TEST(a_function_among_them_is_watched_as_update_is) {
  put_text("base.lua",
           "local n = 0 return { settings = { t = { f = function() n = n + 1 return n end } } }");
  assert_true(load_keys("extends = require 'base', " UPDATE("rig.body.yaw = settings.t.f() // 9")));
  step_to(0.2);
  assert_message("\"n\" changes as the rules run");
  assert_near(yaw_of(posed("body")->matrix), 2, 1e-4);
}

TEST(mistakes_are_named) {
  static const char *const cases[][2] = {
      {"settings = 5", "settings must be a table"},
      {"settings = { 5 }", "settings takes names with values"},
      {"settings = { a = { 0 / 0 } }", "settings.a holds a NaN"},
      {"settings = { a = md25.event }", "settings.a must be a number"},
      {"settings = { a = { [{}] = 1 } }", "settings.a has a table as a key"},
      {"settings = { a = (function() local t = {} t.t = t return t end)() }", "contains itself"},
      {"extends = { {}, 'player' }", "item 2 of extends must be rules, not string"},
      {"extends = { {}, nil, {} }", "item 2 of extends must be rules, not nil"}};
  for (int i = 0; i < COUNT(cases); i++) {
    assert_false(load_keys(cases[i][0]));
    assert_message(cases[i][1]);
  }
  assert_false(load_keys("\n\nextends = { 'player' }"));
  assert_message(MD25_OWN_LUA ? "r.lua:4: error: item 1" : "item 1");
  assert_true(load_keys("settings = { max_twist = 1, step = 2 }, " UPDATE(
      "local _ = settings.max_twist + settings.step\n_ = settings.max_twsit")));
  assert_false(try_step(0));
  assert_message("r.lua:3: error: unknown setting \"max_twsit\"; did you mean \"max_twist\"?");
}

// ---- Settings that nothing reads ---------------------------------------------------------------

TEST(one_that_nothing_reads_gets_a_warning_at_its_line) {
  put_rules("base.lua", "settings = { max_twist = 45 }, " UPDATE("print(settings.max_twist)"));
  assert_true(load_keys("extends = require 'base', state = { max_twsit = 0 },\n"
                        "settings = { -- settings.max_twsit\nmax_twsit = 9 }"));
  assert_message("r.lua:4: warning: nothing reads the setting \"max_twsit\"; did you mean "
                 "\"max_twist\"?");
  assert_true(load_keys("settings = { ['lone'] = 1 }, " UPDATE("local t = {} t.lone = t[1]")));
  assert_message("r.lua:2: warning: nothing reads the setting \"lone\"");
}

TEST(one_that_may_be_read_gets_none) {
  static const char *const readers[] = {
      UPDATE("if false then print(settings.rare) end"),
      UPDATE("if settings.rare == 2 then end"),
      UPDATE("print(settings['rare'])"),
      UPDATE("print(settings['ra' .. 're'])"),
      UPDATE("print(settings[input.name])"),
      UPDATE("for _ in pairs(settings) do end"),
      UPDATE("local s = settings print(s[input.name])"),
      UPDATE("local function get(t, k) return t[k] end get(settings, input.name)"),
      UPDATE("require('late')(settings)"),
      "before = function(_, input, _, s) print(s[input.name]) end"};
  for (int i = 0; i < COUNT(readers); i++) {
    assert_true(load_keys(text_of("settings = { rare = 1 }, %s", readers[i])));
    if (*messages) fail_msg("%s gives %s", readers[i], messages);
  }
}

TEST(the_stock_rules_raise_none_and_hide_none) {
  for (int i = 0; i < STOCK_PLAYER_COUNT; i++) {
    load_stock_player(i, "");
    assert_null(strstr(messages, "nothing reads"));
    clear_messages();
    put_rules("mod.lua", text_of("extends = require '%s', settings = { max_twsit = 1 }",
                                 stock_players[i].rules));
    assert_true(load_rules("mod.lua"));
    assert_message("mod.lua:2: warning: nothing reads the setting \"max_twsit\"");
  }
}

TEST(stock_rules_on_the_search_path_hide_none) {
  put_blob("scripts/anim/player.lua", read_disk(SOURCE_DIR "/scripts/anim/player.lua"));
  put_blob("scripts/anim/common/actions.lua",
           read_disk(SOURCE_DIR "/scripts/anim/common/actions.lua"));
  put_rules("mod.lua", "extends = require 'player', settings = { max_twsit = 1 }");
  assert_true(load_character(DEMO_DIR) && load_rules("mod.lua"));
  assert_message("mod.lua:2: warning: nothing reads the setting \"max_twsit\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(shared_rules_run_once_and_between_the_befores_and_updates_that_extend_them),
      FIXTURE_TEST(bases_run_in_the_order_given),
      FIXTURE_TEST(names_merge_and_lists_replace_and_bases_see_the_result),
      FIXTURE_TEST(a_table_that_is_no_list_changes_only_its_own_keys_of_one_that_is),
      FIXTURE_TEST(merging_leaves_alone_a_table_that_two_settings_share),
      FIXTURE_TEST(their_tables_serve_as_any_other),
      FIXTURE_TEST(nothing_changes_them),
      FIXTURE_TEST(a_function_among_them_is_watched_as_update_is),
      FIXTURE_TEST(mistakes_are_named),
      FIXTURE_TEST(one_that_nothing_reads_gets_a_warning_at_its_line),
      FIXTURE_TEST(one_that_may_be_read_gets_none),
      FIXTURE_TEST(the_stock_rules_raise_none_and_hide_none),
      FIXTURE_TEST(stock_rules_on_the_search_path_hide_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
