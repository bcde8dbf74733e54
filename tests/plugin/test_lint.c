// md25_rules_check: the mistakes that it names, and the innocent code that it leaves alone.
#include "support/demo.h"
#include "support/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char sidecar[] = "0 4 10 1 idle\n4 4 10 1 walk // @speed 50\n8 4 10 0 death\n"
                              "12 2 10 0 hit_a\n14 2 10 0 hit_b\n16 4 10 1 axe_run\n";

// `top` is on line 1, `keys` of the rules on line 2, and `body`, which never runs, from line 3.
typedef struct sample {
  const char *body, *top, *keys;
} sample;

static const char *text_of_sample(sample s) {
  static char text[4096];
  snprintf(
      text, sizeof text,
      "local md25 = require 'md25' %s\n"
      "return md25.rules { input = { attack = md25.event, pain = md25.event, dead = false },"
      " state = { attack = false, list = {}, n = 0 }, %s\n"
      "update = function(rig, input, state, settings) local b = rig.body if state.n > 9 then %s\n"
      "end end }",
      s.top ? s.top : "", s.keys ? s.keys : "", s.body ? s.body : "");
  return text;
}

static void check_file(const char *path) {
  if (!load_rules(path)) fail_msg("%s", messages);
  md25_rules_check(fixture.rules, false);
}

// There must be just one message, with both `place` and `text` in it; or none, if those are NULL.
static void expect_of(sample s, const char *place, const char *text) {
  assert_true(load_sidecar(sidecar));
  put_text("r.lua", text_of_sample(s));
  check_file("r.lua");
  bool as_expected = text ? warning_count == 1 && strstr(messages, place) && strstr(messages, text)
                          : warning_count == 0;
  if (!as_expected || error_count > 0) fail_msg("%s\ngave: %s", text_of_sample(s), messages);
  clear_messages();
}

#define EXPECT_EACH(samples, place, text)                                                          \
  for (int i = 0; i < COUNT(samples); i++) expect_of((samples)[i], place, text)

// Rows leave out the fields that they do not need.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

// ---- Events ------------------------------------------------------------------------------------

TEST(an_event_as_a_condition_is_named) {
  static const sample in_update[] = {
      {"if input.attack then b:play 'walk' end"},
      {"if not input.attack then return end"},
      {"if input.dead then elseif input.attack then end"},
      {"while input.attack do end"},
      {"if input.attack ~= nil then b:play 'walk' end"},
      {"if input.attack and input.pain.fresh then state.n = input.attack.time end"},
      {"repeat until (input.attack)"},
      {"if input.dead and input.attack then end"},
      {"if input.attack and not input.dead then end"},
      {"if input.dead or input['attack'] then end"},
      {"b:play(input.attack and 'walk' or 'idle')"},
      {"b:oneshot('death', input.attack or input.pain)"},
      {"if input.attack == true then end"},
      {"state.attack = false ~= input.attack"},
      {"if input.attack == 1 then end"},
      {"local x, a = 1, input.attack if a then b:oneshot('death', a) end"},
      {"local i <const> = input if i.attack then end"},
      {"local go = input.dead or input.attack if go then end"},
      {"if wants(input) then end", "local function wants(i) return i.attack end"},
      {"local function inner() if input.attack then end end"},
  };
  EXPECT_EACH(in_update, "r.lua:3: warning", "input.attack.fresh");
  static const sample on_top[] = {
      {"act(b, input)", "local function act(part, keys) if keys.attack then end end"},
      {"act(input.attack)", "local function act(flag) if flag then end end"},
      {"M:act(input)", "local M = {} function M:act(i) if i.attack then end end"},
      {"M.act(input)", "local M = { act = function(i) if i.attack then end end }"},
      {"", "local function first(r, i) if i.attack then end end", "before = first,"},
  };
  EXPECT_EACH(on_top, "r.lua:1: warning", "input.attack.fresh");
  static const sample in_machines[] = {
      {.keys = "machines = { { name = 'm', states = { { name = 'a' }, { name = 'b' } }, "
               "transitions = { { to = 'b', when = function(i) return i.attack end } } } },"},
      {.keys = "machines = { { name = 'm', states = { { name = 'a', enter = function(r, i) end, "
               "update = function(r, i) if i.attack then end end } } } },"},
  };
  EXPECT_EACH(in_machines, "r.lua:2: warning", "input.attack.fresh");
}

TEST(an_event_that_is_used_well_is_not) {
  static const sample innocent[] = {
      {"if input.attack.fresh or input.attack.count > 0 or input.dead then end"},
      {"if state.attack then end -- if input.attack then"},
      {"print('if input.attack then', [[ not input.attack ]]) --[=[ input.attack and ]=]"},
      {"local input = { attack = false } if input.attack then end"},
      {"for _, input in ipairs(state.list) do if input.attack then end end"},
      {"local function f(input) return not input.attack end f(state)"},
      {"if input.attack and input.attack.fresh then end"},
      {"if input.attack ~= nil and input.attack.fresh then end"},
      {"if input.attack and not input.dead and input.attack.fresh then end"},
      {"if not input.attack or not input.attack.fresh then return end"},
      {"b:oneshot('death', input.dead and input.pain or input.attack)"},
      {"local e = input.dead and input.attack if e then b:oneshot('death', e) end"},
      {"local e = input.attack if input.dead then e = nil end if e then end"},
      {"local e if input.dead then e = input.attack end if e then end"},
      {"local e = input.attack if e == input.pain then end"},
      {"if md25.within(input.attack, 1) then end"},
      {"act(input.attack)", "local function act(e) if e then print(e.time) end end"},
      {"if pick(input) then end", "local function pick(i) if i.dead then return i.attack end end"},
      {"own.update(1, state)", "local own = { update = function(r, i) if i.attack then end end }"},
      {"local t = { e = input.attack } t.e = false if t.e then end"},
  };
  EXPECT_EACH(innocent, NULL, NULL);
}

// ---- Frames ------------------------------------------------------------------------------------

TEST(a_frame_against_a_name_is_named) {
  static const sample mistakes[] = {
      {"if b.frame == \"idle\" then end"},
      {"if 'idle' ~= rig.body.frame then end"},
      {"state.attack = b.frame2 == [[idle]]"},
      {"local f = rig:root().frame4 if f == IDLE then end", "local IDLE = 'idle'"},
      {"for _, p in pairs(rig) do if p.frame3 == 'idle' then end end"},
      {"local function is(part) return part.frame == 'idle' end is(b)"},
  };
  EXPECT_EACH(mistakes, "r.lua:3: warning", "never equals \"idle\"; compare its .scene");
  static const sample unquoted[] = {
      {"if b.frame == (input.dead and 'death' or 'idle') then end"},
      {"if b.frame2 == b.scene then end"},
      {"local function is(name) return b.frame == name end is 'idle' is 'walk'"},
  };
  EXPECT_EACH(unquoted, "r.lua:3: warning", "never equals a name");
}

TEST(other_frames_are_not) {
  static const sample innocent[] = {
      {"if b.frame == 0 or b.scene == 'idle' or b.frame == b.frame2 then end"},
      {"local own = { frame = 'idle' } if own.frame == 'idle' then end"},
      {"if state.list.frame == 'idle' then end"},
      {"do local b = state.list if b.frame == 'idle' then end end"},
      {"if b.frame .. '' == '0' or tostring(b.frame) == '0' then end"},
      {"b.frame = 'idle'"},
      {"if b.frame ~= b.first_scene then end"},
      {"local function is(s) return b.frame == s or b.scene == s end is 'idle' is(2)"},
  };
  EXPECT_EACH(innocent, NULL, NULL);
}

// ---- Scenes ------------------------------------------------------------------------------------

TEST(a_scene_that_no_part_has_is_named) {
  static const sample in_update[] = {
      {"b:play(\"deth\")"},
      {"b:play 'deth'"},
      {"rig:play [==[deth]==]"},
      {"b.play(b, 'deth', 2)"},
      {"rig.body:oneshot({ 'hit_a', 'deth' }, input.pain)"},
      {"b:move({ 'walk', 'deth' }, 10)"},
      {"b:play(input.dead and 'deth' or 'idle')"},
      {"b:play(md25.cycle({ 'deth' }, input.pain))"},
      {"b.frame2 = 'deth'"},
      {"if b.scene == 'idle' then b:play 'deth' end"},
      {"local l = { 'idle', 'deth' } b:play(l[math.random(#l)])"},
      {"for _, name in ipairs { 'idle', 'deth' } do b:play(name) end"},
      {"local play = b.play play(b, 'deth')"},
      {"local cycle = md25.cycle b:play(cycle({ 'deth' }, input.pain))"},
      {"if settings.on then b:play 'deth' end", "", "settings = { on = true },"},
      {"if state.n > settings.most then b:play 'deth' end", "", "settings = { most = 1 },"},
      {"local s = 'idle' if input.dead then s = 'deth' end b:play(s)"},
      {"go(b, 'idle') go(b, 'deth')", "local function go(part, name) part:play(name) end"},
      {"if b:has('walk') then b:play('deth') end"},
      {"if ON then b:play 'deth' end", "local ON = true"},
      {"if FREE[state.n] then b:play 'deth' end", "local FREE = { true }"},
      {"go(b, input, 'deth')", "local function go(p, i, name) if i.dead then p:play(name) end end"},
      {"if b:has('swim') then b:play('swim') else b:play('deth') end"},
      {"if b:has('swim') then b:play('swim') return end b:play('deth')"},
  };
  EXPECT_EACH(in_update, "r.lua:3: warning",
              "no part has the scene \"deth\"; did you mean \"death\"?");
  static const sample on_top[] = {
      {"b:oneshot(ENDS, input.pain)", "local ENDS = { 'death', 'deth' }"},
      {"b:play(NAMES.dying)", "local NAMES = { dying = 'deth', label = 'unused' }"},
  };
  EXPECT_EACH(on_top, "r.lua:1: warning", "\"deth\"");
  static const sample in_settings[] = {
      {"b:play(settings.fall)", "", "settings = { fall = 'deth' },"},
      {"local s = settings.on b:oneshot(s.pain, input.pain)", "",
       "settings = { on = { pain = { 'hit_a', 'deth' } } },"},
  };
  EXPECT_EACH(in_settings, "r.lua:2: warning", "\"deth\"");
  expect_of((sample){"if b:has 'swim' then state.attack = true else b:play 'float' end"},
            "r.lua:3: warning", "\"float\"");
  expect_of((sample){"b:play(\n'run')"}, "r.lua:4: warning", "\"run\"");
}

TEST(a_scene_that_is_there_or_is_guarded_is_not) {
  static const sample innocent[] = {
      {"b:play('IDLE') b:play(2) b:play('hit' .. '_a') b:play('\\105dle') -- b:play('swim')"},
      {"b:prefix { 'axe' } b:play('run')"},
      {"b:oneshot(b:variants('hit'), input.pain) b:oneshot(b:variants('swim'), input.pain)"},
      {"if b:has('swim') then b:play('swim') b:play('dive') end"},
      {"if not b:has('swim') then return end b:play('dive')"},
      {"if not b:has('walk') then b:play('stroll') end"},
      {"local _ = rig:has 'swim' and b:play 'dive'"},
      {"b:play(b:first { 'sprint', 'walk' } or 'stroll')"},
      {"if #b:variants('swim') > 0 then b:play('swim_a') end"},
      {"if SWIMS then b:play('dive') end", "local SWIMS = md25.character:has 'swim'"},
      {"if b:has 'swim' then dive(b) end", "local function dive(p) p:play 'dive' end"},
      {"try(b, 'swim')", "local function try(p, name) if p:has(name) then p:play(name) end end"},
      {"if can(b, 'swim') then b:play 'dive' end", "local function can(p, n) return p:has(n) end"},
      {"if can.swim then b:play 'swim' end",
       "local can = {} for _, n in ipairs { 'swim' } do can[n] = md25.character:has(n) end"},
      {"if can.swim then b:play 'swim' end",
       "local can = {} for _, n in ipairs(md25.character.body:scenes()) do can[n] = true end"},
      {"state.attack = b:has 'swim' if state.attack then b:play 'swim' end"},
      {"local cape = rig:part 'cape' if cape then cape:play 'flap' end"},
      {"pcall(function() b:play 'swim' end) pcall(b.play, b, 'swim')"},
      {"local s = 'none' if input.dead then s = 'death' end if s ~= 'none' then b:play(s) end"},
      {"local s = 'hit' s = s .. '_a' b:play(s)"},
      {"radio:play 'song' radio.move 'left'", "local radio = { play = print, move = print }"},
      {"local b = state.list b:play 'song'"},
      {"if b.name == 'legs' or b.model == 'fish' then b:play 'swim' end"},
      {"if b.scene == 'swim' then b:play 'dive' end"},
      {"for name, part in pairs(rig) do if name == 'torso' then part:play 'aim' end end"},
      {"if pcall(b.duration, b, 'swim') then b:play 'swim' end"},
      {"for _, name in ipairs { 'swim' } do if b:has(name) then b:play(name) end end"},
      {"local pair = { 'idle', 'a label' } b:play(pair[1])"},
  };
  EXPECT_EACH(innocent, NULL, NULL);
}

TEST(a_scene_that_is_switched_off_or_replaced_is_not) {
  static const sample innocent[] = {
      {"if settings.swims then b:play 'swim' end", "", "settings = { swims = false },"},
      {"if settings.pace > 0 then b:play 'swim' end", "", "settings = { pace = 0 },"},
      {"if settings.kind == 'fish' then b:play 'swim' end", "", "settings = { kind = 'man' },"},
      {"if settings.s ~= '' then b:play(settings.s) end", "", "settings = { s = '' },"},
      {"state.attack = b:has(settings.s) if state.attack then b:play(settings.s) end", "",
       "settings = { s = 'swim' },"},
      {"b:play(settings.s)", "local base = { settings = { s = 'swim' } }",
       "extends = base, settings = { s = 'walk' },"},
      {"b:play(NAMES.run)", "local NAMES = { run = 'sprint' } NAMES.run = 'walk'"},
      {"b:oneshot(L, input.pain)", "local L = { 'sprint' } L[1] = 'walk'"},
      {"b:move(C.l, 1)", "local C = { l = { 'sprint' } } C.l[1] = 'walk'"},
      {"b:move(L, 1)", "local L = { 'a' } local function f(l) l[1] = 'hit_' .. l[1] end f(L)"},
      {"b:play(C.run)", "local C = { run = 'sprint' } local function set(t, k, v) t[k] = v end "
                        "set(C, 'run', 'walk')"},
      {"if b:has 'swim' then state.n = 20 end if state.n == 20 then b:play 'float' end"},
      {"if swims(b) then b:play 'float' end",
       "local function swims(p) if p:has 'swim' then return true end return false end"},
      {"if DEBUG then b:play 'deth' end", "local DEBUG = false"},
      {"b:play(C.swims and 'swim' or 'walk')", "local C = { swims = false }"},
      {"if C.swims then b:play 'swim' end", "local C = {}"},
      {"if KIND == 'fish' then b:play 'swim' end", "local KIND = 'ogre'"},
      {"b:play(NAMES.idle or 'stand')", "local NAMES = { idle = 'idle' }"},
      {"go(b, '')", "local function go(p, name) if #name > 0 then p:play(name) end end"},
      {"go(b, 'hit')", "local function go(p, name, whole) "
                       "if whole then p:play(name) else p:play(name .. '_a') end end"},
      {"state.attack = b:has 'swim' if state.attack then b:play 'float' end"},
      {"if CAN then b:play 'float' end",
       "local CAN = false if md25.character:has 'swim' then CAN = true end"},
      {.keys =
           "settings = { swims = false }, machines = { { name = 'm', states = { { name = 'a' }, "
           "{ name = 'b', update = function(r) r:play 'swim' end } }, transitions = "
           "{ { to = 'b', when = function(_, _, s) return s.swims end } } } },"},
  };
  EXPECT_EACH(innocent, NULL, NULL);
}

TEST(a_stand_in_misses_only_what_a_named_part_plays) {
  assert_true(load_sidecar(sidecar));
  put_text("r.lua", text_of_sample((sample){"rig:play 'swim' rig.legs:play 'dive' b:play 'deth'"}));
  assert_true(load_rules("r.lua"));
  md25_rules_check(fixture.rules, true);
  assert_message("\"deth\"");
}

TEST(a_scene_that_has_failed_already_is_named_once) {
  assert_true(load_sidecar(sidecar));
  assert_true(load_update("rig.body:play 'deth'"));
  assert_false(try_step(0));
  md25_rules_check(fixture.rules, false);
  assert_message("error: unknown body scene \"deth\"");
}

// ---- Empty lists -------------------------------------------------------------------------------

TEST(an_empty_list_of_scenes_is_named) {
  static const sample written[] = {
      {"b:oneshot({}, input.pain)"},
      {"local gaits = {}\nb:move(gaits, 1)"},
      {"b:play(md25.cycle(input.dead and {} or { 'idle' }, input.pain))"},
  };
  EXPECT_EACH(written, "r.lua:3: warning", "this list is empty");
  static const sample set[] = {
      {"b:oneshot(settings.hits, input.pain)", "", "settings = { hits = {} },"},
      {"hit(b, settings.on.hits)", "local function hit(p, list) p:move(list, 1) end",
       "settings = { on = { hits = {} } },"},
  };
  EXPECT_EACH(set, "r.lua:2: warning", "the setting \"hits\" is an empty list");
}

TEST(a_list_that_is_filled_or_measured_is_not) {
  static const sample innocent[] = {
      {"local l = {} table.insert(l, 'idle') b:move(l, 1)"},
      {"local l = {} local same = l same[1] = 'idle' b:move(l, 1)"},
      {"local l = {} l = { 'idle' } b:move(l, 1)"},
      {"go(b, {})", "local function go(p, l) if #l > 0 then p:move(l, 1) end end"},
      {"if #settings.l > 0 then b:move(settings.l, 1) end", "", "settings = { l = {} },"},
      {"local l = settings.l if not l[1] then return end b:move(l, 1)", "",
       "settings = { l = {} },"},
      {"b:move(next(settings.l) and settings.l or 'walk', 1)", "", "settings = { l = {} },"},
      {"go(b, settings.l)", "local function go(p, l) if #l > 0 then p:move(l, 1) end end",
       "settings = { l = {} },"},
      {"if settings.on then b:move(settings.l, 1) end", "", "settings = { on = false, l = {} },"},
      {"b:move(settings.l, 1)", "local base = { settings = { l = {} } }",
       "extends = base, settings = { l = { 'walk' } },"},
  };
  EXPECT_EACH(innocent, NULL, NULL);
}

TEST(a_stock_player_needs_deaths_but_no_actions) {
  static const char *const lists[] = {"deaths", "crouched_deaths", "actions", "reactions"};
  for (int i = 0; i < COUNT(lists); i++) {
    assert_true(load_character(DEMO_DIR));
    put_text("r.lua",
             text_of("return { extends = require 'demo',\nsettings = { %s = {} } }", lists[i]));
    check_file("r.lua");
    if (strstr(lists[i], "deaths"))
      assert_message(text_of("r.lua:2: warning: the setting \"%s\" is an empty list", lists[i]));
    assert_silent();
  }
}

// ---- Files -------------------------------------------------------------------------------------

TEST(a_module_is_followed_into) {
  put_text("lib/moves.lua", "local M = {}\nfunction M.act(part, keys)\n  if keys.attack then end\n"
                            "end\nfunction M.die(part)\n  part:play 'deth'\nend\nreturn M");
  const char *top = "local moves = require 'lib.moves'";
  expect_of((sample){"moves.act(b, input)", top}, "lib/moves.lua:3: warning", ".fresh");
  expect_of((sample){"moves.die(b)", top}, "lib/moves.lua:6: warning", "\"deth\"");
  expect_of((sample){"moves.act(b, state) moves.die(state.list)", top}, NULL, NULL);
}

TEST(lines_are_the_same_however_the_file_was_saved) {
  static const struct {
    const char *mark, *line_end;
    int width;
  } ways[] = {{"", "\n", 1}, {"\xEF\xBB\xBF", "\r\n", 1}, {"", "\r", 1}, {"\xFF\xFE", "\r\n", 2}};
  const char *text = text_of_sample((sample){"--[[\n]] print [[\n\n]]\nif input.attack then end"});
  for (int i = 0; i < COUNT(ways); i++) {
    char bytes[4096] = "";
    size_t size = (size_t)snprintf(bytes, sizeof bytes, "%s", ways[i].mark);
    for (const char *c = text; *c; c++) {
      for (const char *e = ways[i].line_end; *c == '\n' && *e; size += (size_t)ways[i].width)
        bytes[size] = *e++;
      if (*c != '\n') bytes[size] = *c, size += (size_t)ways[i].width;
    }
    assert_true(load_sidecar(sidecar));
    put_bytes("r.lua", bytes, size);
    check_file("r.lua");
    assert_message("r.lua:7: warning: input.attack");
  }
}

// Lua is the judge: whatever it compiles must be read to its end, with its lines counted.
TEST(any_lua_that_compiles_is_read) {
  static const char *const pieces[] = {" ",       "(",        ")",     "--",     "[[",    "]]",
                                       "'",       "..",       ".5e-3", "0x1p+4", " not ", " - ",
                                       "//",      ">>",       "~",     ";",      "\f",    " end ",
                                       " ::a:: ", " do end ", ", ...", " and ",  "{}",    "\\"};
  static const char *const files[] = {STOCK_FILES, CASE_FILES};
  seed_random(16);
  int compiled = 0;
  for (int i = 0; i < 12 * COUNT(files); i++) {
    blob file = read_disk(text_of(SOURCE_DIR "/%s", files[i % COUNT(files)]));
    bool mutated = i >= COUNT(files);
    int cut_at = random_below((int)file.size - 2), line = 0;
    char *text = malloc(file.size + 1024);
    snprintf(text, file.size + 1024, "local function unused(...) %.*s%s%s\nend %s", cut_at,
             (char *)file.bytes, mutated ? pieces[random_below(COUNT(pieces))] : "",
             (char *)file.bytes + cut_at + (mutated ? random_below(3) : 0),
             text_of_sample((sample){"if input.attack then end"}));
    for (const char *c = text; (c = strchr(c, '\n')); c++) line++;
    put_text("r.lua", text);
    free(text);
    free(file.bytes);
    assert_true(load_sidecar(sidecar));
    if (load_rules("r.lua")) {
      md25_rules_check(fixture.rules, false);
      assert_message(text_of("r.lua:%d: warning: input.attack", line));
      compiled++;
    }
    clear_messages();
  }
  assert_true(compiled > 3 * COUNT(files));
}

TEST(code_that_goes_round_or_far_is_survived) {
  expect_of((sample){"if f(input) then b:play(g(f)) end b:has(g(g))",
                     "local f, t = nil, {} local function g(x) return g(g(x), g(x)) end "
                     "function f(x) return f(x) or f(x) end t.a = t.a t.b = { t.b, t.b }"},
            NULL, NULL);
  put_text("broken.lua", "local x = { (((");
  assert_true(load_sidecar(sidecar));
  put_text("r.lua",
           text_of_sample((sample){"if input.attack then end", "pcall(require, 'broken')"}));
  check_file("r.lua");
  assert_int_equal(error_count, 0);
  clear_messages();
}

TEST(a_lack_of_memory_is_reported) {
  assert_true(load_sidecar(sidecar));
  assert_true(load_update("if input.fire then end"));
  refuse_allocations_from = allocations_made;
  md25_rules_check(fixture.rules, false);
  refuse_allocations_from = -1;
  assert_message("out of memory");
}

// An unchanged stock file is never warned of, so each is served with a remark added.
TEST(the_stock_rules_are_clean_as_a_mod_s_own) {
  static const char *const files[] = {STOCK_FILES};
  for (int i = 0; i < COUNT(files); i++) {
    blob file = read_disk(text_of(SOURCE_DIR "/%s", files[i]));
    file.bytes[file.size - 1] = ' ';
    put_blob(files[i], file);
  }
  for (int i = 0; i < STOCK_PLAYER_COUNT; i++) {
    load_stock_player(i, "");
    md25_rules_check(fixture.rules, false);
    assert_silent();
    static const char *const others[] = {"return require 'monster'", "return require 'browse'"};
    for (int k = 0; k < COUNT(others); k++) {
      put_text("r.lua", others[k]);
      if (load_rules("r.lua")) md25_rules_check(fixture.rules, false);
      if (fixture.rules) assert_silent();
      clear_messages();
    }
  }
}

// ---- Weapons -----------------------------------------------------------------------------------

static void check_weapon(const char *weapon_keys, const char *state_keys) {
  assert_true(load_character(DEMO_DIR));
  put_text("r.lua", text_of("local armed = require 'armed' local gun = armed.weapon { %s\n"
                            "states = { { name = 'Ready', timeout = 1, %s } } }\n"
                            "return armed.rules { arms = 'arms', weapons = { gun = gun } }",
                            weapon_keys, state_keys));
  if (load_rules("r.lua")) assert_silent(); // a host that does not check hears nothing
  md25_rules_check(fixture.rules, false);
}

TEST(a_weapon_s_misspelt_names_are_named) {
  check_weapon("view = 'view_rifle',", "body = 'relaod'");
  assert_message("r.lua:2: warning: nothing will play, as the torso has no scene \"relaod\"; did "
                 "you mean \"reload\"?");
  check_weapon("", "body = { 'fire_a', 'fire_z' }");
  assert_message("\"fire_z\"");
  check_weapon("", "body = 'dry'");
  assert_message("the torso has no scene \"dry\"");
  check_weapon("", "scene = 'idel'");
  assert_message("r.lua:2: warning: nothing will play, as no part has the scene \"idel\"");
  check_weapon("view = 'view_rifle',", "scene = 'idel'");
  assert_message("\"idel\"");
  static const char *const links[] = {"after = 'Redy'", "when = { wet = 'Redy' }",
                                      "unless = { wet = 'Redy' }"};
  for (int i = 0; i < COUNT(links); i++) {
    check_weapon("", links[i]);
    assert_message("unknown state \"Redy\"");
  }
}

TEST(a_weapon_s_variants_and_prefixed_scenes_are_not) {
  check_weapon("view = 'view_rifle',", "scene = 'fire', body = 'FIRE'");
  check_weapon("prefix = 'rod', first_prefix = 'rod',", "scene = 'wait', body = { 'cast' }");
  assert_non_null(fixture.rules);
  assert_silent();
}

// ---- State -------------------------------------------------------------------------------------

static void run_inspected(const char *body) {
  assert_true(load_sidecar(sidecar));
  put_text("r.lua", text_of_sample((sample){text_of("else\n%s", body)}));
  assert_true(load_rules("r.lua"));
  md25_actor_inspect(fixture.world, fixture.actor, 0, 0);
  step(0);
}

TEST(a_state_that_cannot_be_saved_is_named_on_its_tick) {
  static const char *const writes[] = {"state.list[1] = print",
                                       "state.list[print] = 1",
                                       "state.list[{}] = 1",
                                       "state.list.part = b",
                                       "state.list[1] = { input.pain }",
                                       "table.insert(state.list, setmetatable({}, {}))"};
  for (int i = 0; i < COUNT(writes); i++) {
    run_inspected(writes[i]);
    assert_message("r.lua:4: warning: cannot save state.list, which holds ");
    assert_true(md25_actor_save(fixture.world, fixture.actor, NULL, 0) < 0);
    assert_message("error: cannot save state.list");
  }
}

TEST(a_function_that_would_go_into_the_state_is_named) {
  static const sample writes[] = {
      {"state.list[1] = print"},
      {"local l = state.list l.inner.f = function() end"},
      {"table.insert(state.list, later)", "local function later() end"},
  };
  EXPECT_EACH(writes, "r.lua:3: warning", "cannot save state.list, which holds a function");
  run_inspected("state.list[1] = print");
  md25_rules_check(fixture.rules, false);
  assert_message("cannot save state.list");
}

TEST(a_plain_state_is_not) {
  expect_of((sample){"state.list[1] = print state.list = {}"}, NULL, NULL);
  expect_of((sample){"state.list.f = print state.list.f = false"}, NULL, NULL);
  expect_of((sample){"local own = { list = {} } own.list[1] = print state.list[1] = tostring(1)"},
            NULL, NULL);
  run_inspected("local t = { 1, 'a', [2.5] = true } state.list[1], state.list.again = t, t "
                "state.list.f = print state.list.f = nil");
  md25_rules_check(fixture.rules, false);
  assert_silent();
}

TEST(watching_changes_neither_results_nor_sleep) {
  enum { STEPS = 200 };
  for (int player = 0; player < STOCK_PLAYER_COUNT; player++) {
    uint64_t digests[2][STEPS];
    int awake[2][STEPS], slept = 0;
    for (int watched = 0; watched < 2; watched++) {
      load_stock_player(player, "");
      seed_random(7);
      if (watched) md25_actor_inspect(fixture.world, fixture.actor, 0, 0);
      for (int i = 0; i < STEPS; i++) {
        if (watched && i % 50 == 25) md25_rules_check(fixture.rules, false);
        digests[watched][i] = play_a_step(10);
        awake[watched][i] = md25_world_awake(fixture.world);
        slept += awake[watched][i] == 0;
      }
    }
    assert_true(slept > 0);
    assert_memory_equal(digests[0], digests[1], sizeof digests[0]);
    assert_memory_equal(awake[0], awake[1], sizeof awake[0]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(an_event_as_a_condition_is_named),
      FIXTURE_TEST(an_event_that_is_used_well_is_not),
      FIXTURE_TEST(a_frame_against_a_name_is_named),
      FIXTURE_TEST(other_frames_are_not),
      FIXTURE_TEST(a_scene_that_no_part_has_is_named),
      FIXTURE_TEST(a_scene_that_is_there_or_is_guarded_is_not),
      FIXTURE_TEST(a_scene_that_is_switched_off_or_replaced_is_not),
      FIXTURE_TEST(a_stand_in_misses_only_what_a_named_part_plays),
      FIXTURE_TEST(a_scene_that_has_failed_already_is_named_once),
      FIXTURE_TEST(an_empty_list_of_scenes_is_named),
      FIXTURE_TEST(a_list_that_is_filled_or_measured_is_not),
      FIXTURE_TEST(a_stock_player_needs_deaths_but_no_actions),
      FIXTURE_TEST(a_module_is_followed_into),
      FIXTURE_TEST(lines_are_the_same_however_the_file_was_saved),
      FIXTURE_TEST(any_lua_that_compiles_is_read),
      FIXTURE_TEST(code_that_goes_round_or_far_is_survived),
      FIXTURE_TEST(a_lack_of_memory_is_reported),
      FIXTURE_TEST(the_stock_rules_are_clean_as_a_mod_s_own),
      FIXTURE_TEST(a_weapon_s_misspelt_names_are_named),
      FIXTURE_TEST(a_weapon_s_variants_and_prefixed_scenes_are_not),
      FIXTURE_TEST(a_state_that_cannot_be_saved_is_named_on_its_tick),
      FIXTURE_TEST(a_function_that_would_go_into_the_state_is_named),
      FIXTURE_TEST(a_plain_state_is_not),
      FIXTURE_TEST(watching_changes_neither_results_nor_sleep),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
