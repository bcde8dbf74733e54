// MODEL.NAME.framegroups and character.NAME.lua.
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

// A part's scenes from one number on, as "name:first ".
static const char *scenes_from(int part, int number) {
  static char text[1024];
  int length = 0;
  text[0] = '\0';
  for (const md25_scene *s; (s = md25_character_scene(fixture.character, part, number)); number++)
    length += snprintf(text + length, sizeof text - (size_t)length, "%s:%d ", s->name, s->first);
  return text;
}

static int count_scenes(int part) {
  int count = 0;
  while (md25_character_scene(fixture.character, part, count)) count++;
  return count;
}

TEST(scenes_are_added_in_order_of_name) {
  put_text("m.md2.a-b.framegroups", "5 1 10 1 third\n6 1 10 1 second");
  put_text("M.MD2.A.framegroups", "// a remark\n3 1 10 1 second\n4 1 10 1 RUN\n7 1");
  assert_true(load_sidecar("0 1\n1 1 10 1 run"));
  assert_silent();
  assert_string_equal(scenes_from(0, 0),
                      "groupified_0_anim:0 RUN:4 second:6 groupified_3_anim:7 third:5 ");
  const md25_scene *run = md25_character_scene(fixture.character, 0, 1);
  assert_string_equal(run->sidecar, "M.MD2.A.framegroups");
  assert_int_equal(run->line, 3);
  assert_string_equal(md25_character_scene(fixture.character, 0, 0)->sidecar, "m.md2.framegroups");
}

// The reference is a list that is searched from its start for each line.
TEST(random_additions_merge_as_a_plain_list_does) {
  for (uint32_t seed = 1; seed <= 50; seed++) {
    seed_random(seed);
    char names[8], expected[256] = "", plain[256];
    int firsts[8], count = 0;
    for (int file = 0; file < 4; file++) {
      char text[256] = "";
      for (int name = random_below(3); name < 8; name += 1 + random_below(4)) {
        int first = random_below(64), at = 0;
        snprintf(text + strlen(text), 32, "%d 1 10 1 %c\n", first, 'p' + name);
        while (at < count && names[at] != 'p' + name) at++;
        names[at] = (char)('p' + name);
        firsts[at] = first;
        count += at == count;
      }
      if (file == 0) memcpy(plain, text, sizeof plain);
      if (file > 0) put_text(text_of("m.md2.%d.framegroups", file), text);
    }
    for (int i = 0; i < count; i++)
      snprintf(expected + strlen(expected), 16, "%c:%d ", names[i], firsts[i]);
    assert_true(load_sidecar(plain));
    assert_string_equal(scenes_from(0, 0), expected);
  }
}

TEST(stock_and_guessed_scenes_are_added_to) {
  put_split_character("p");
  put_blob("lone.md2", make_md2(3, NULL));
  assert_true(load_character("p"));
  int stock = count_scenes(1);
  put_text("p/u_tris.md2.x.framegroups", "9 2 10 1 shrug");
  put_text("lone.md2.x.framegroups", "1 2 10 1 shrug");
  assert_true(load_character("p"));
  assert_string_equal(scenes_from(1, stock), "shrug:9 ");
  assert_string_equal(scenes_from(2, stock), "shrug:9 "); // the head follows
  assert_true(load_character("lone.md2"));
  assert_string_equal(scenes_from(0, 3), "shrug:1 ");
}

TEST(another_models_sidecar_adds_nothing) {
  put_blob("m.md2.md2", make_md2(3, NULL));
  put_text("m.md2.md2.framegroups", "1 1 10 1 other");
  put_text("m.md2..framegroups", "1 1 10 1 nameless");
  put_text("m.md2.x.framegroups.txt", "1 1 10 1 notepad");
  assert_true(load_sidecar("0 1 10 1 own"));
  assert_message("m.md2.x.framegroups.txt:0: warning: ignored; name it m.md2.x.framegroups");
  assert_string_equal(scenes_from(0, 0), "own:0 ");
}

TEST(faults_name_the_file_that_adds) {
  static const char *const cases[][3] = {
      {"l_tris.md2.x.framegroups", "\n0 1x2", "p/l_tris.md2.x.framegroups:2: error"},
      {"l_tris.md2.x.framegroups", "\n0 1 10 1 a // @offset 9", "x.framegroups:2: error: @offset"},
      {"l_tris.md2.x.framegroups", "\n0 1 10 1 a // @whole", "x.framegroups:2: warning: \"a\" is"},
      {"character.x.lua", "return {\nprats = {} }", "p/character.x.lua:2: error: unknown key"},
      {"character.x.lua", "return { parts = {\n{ name = 'a', model = 'no.md2' } } }",
       "p/character.x.lua:2: error: no.md2"},
      {"character.x.lua", "return {\nrules = 'none' }", "p/character.x.lua:2: error: no rules"},
      {"character.x.lua", "return {\nrules = 'empty' }", "p/character.x.lua:2: error: \"empty\""}};
  put_split_character("p");
  put_text("p/empty.lua", "");
  for (int i = 0; i < COUNT(cases); i++) {
    put_text(text_of("p/%s", cases[i][0]), cases[i][1]);
    if (load_character("p")) load_rules(NULL);
    assert_message(cases[i][2]);
    remove_file(text_of("p/%s", cases[i][0]));
  }
}

static const char *model_name(int part, int number) {
  md25_model_info info = {.size = sizeof info};
  return md25_character_model(fixture.character, part, number, 0, &info) ? info.name : "none";
}

TEST(parts_are_replaced_in_their_place) {
  put_split_character("p");
  put_blob("p/a.md2", make_md2(145, "gun.tga"));
  put_blob("p/b.md2", make_md2(145, "gun.tga"));
  put_text("p/character.lua",
           "return { attachments = { ['u_tris.md2'] = { back = { 0, 1, 3 } } }, parts = {"
           "{ name = 'flag', model = 'a.md2', follows = 'torso', hidden = true },"
           "{ name = 'hat', model = 'a.md2', parent = 'torso', at = 'back' } } }");
  put_text("p/character.one.lua", "return { parts = { { name = 'cape', model = 'a.md2' },"
                                  "{ name = 'flag', model = 'b.md2', parent = 'legs' },"
                                  "{ name = 'weapon', models = { axe = 'a.md2' } } } }");
  put_text("p/character.two.lua",
           "return { attachments = { ['u_tris.md2'] = { back = { 1, 0, 3 } } },"
           "parts = { { name = 'weapon', models = { bow = 'b.md2' } } } }");
  assert_true(load_character("p/character.two.lua"));
  assert_true(load_rules(NULL));
  assert_silent();
  step(0);
  static const char *const names[] = {"weapon", "flag", "hat", "cape"};
  for (int i = 0; i < COUNT(names); i++)
    assert_string_equal(md25_character_part(fixture.character, 3 + i)->name, names[i]);
  assert_string_equal(posed("flag")->mesh->path, "p/b.md2"); // and it is no longer hidden
  assert_ptr_not_equal(posed("flag")->scene, posed("torso")->scene);
  assert_near(yaw_of(posed("hat")->matrix), 90, 1e-4);
  assert_string_equal(model_name(3, 1), "axe");
  assert_string_equal(model_name(3, 2), "bow");
}

// Rules that multiply the body's yaw by 3 and add a digit, so that it tells in which order they
// ran.
static void put_digit_rules(const char *path, const char *extends, int digit) {
  put_text(path, text_of("return { extends = %s, update = function(rig)\n"
                         "rig.body.yaw = rig.body.yaw * 3 + %d end }",
                         extends, digit));
}

static double yaw_under(const char *rules) {
  assert_true(load_rules(rules));
  step(0);
  return yaw_of(posed("body")->matrix);
}

TEST(added_rules_run_wherever_the_characters_own_do) {
  put_blob("p/m.md2", make_md2(1, NULL));
  put_text("p/character.lua",
           "return { rules = 'own', parts = { { name = 'body', model = 'm.md2' } } }");
  put_text("p/character.a.lua", "return { rules = 'first' }");
  put_text("p/character.b.lua", "return { rules = 'second' }");
  put_text("p/own.lua", "return { update = function(rig) rig.body.yaw = 1 end }");
  put_digit_rules("p/first.lua", "nil", 2);
  put_digit_rules("p/second.lua", "require 'own'", 0);
  put_digit_rules("mod/rules.lua", "require 'own'", 1);
  put_text("mod/other.lua", "return { update = function(rig) rig.body.yaw = 7 end }");
  assert_true(load_character("p"));
  assert_near(yaw_under(NULL), (1 * 3 + 2) * 3, 1e-3);
  assert_near(yaw_under("mod/rules.lua"), (1 * 3 + 2) * 3 * 3 + 1, 1e-3);
  assert_near(yaw_under("mod/other.lua"), 7, 1e-3);
}

TEST(too_many_additions_are_refused) {
  for (int i = 0; i < 257; i++) put_text(text_of("m.md2.%03d.framegroups", i), "0 1 10 1 a");
  assert_false(load_sidecar("0 1"));
  assert_message("m.md2.256.framegroups:0: error: over the limit of 256 files");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(scenes_are_added_in_order_of_name),
      FIXTURE_TEST(random_additions_merge_as_a_plain_list_does),
      FIXTURE_TEST(stock_and_guessed_scenes_are_added_to),
      FIXTURE_TEST(another_models_sidecar_adds_nothing),
      FIXTURE_TEST(faults_name_the_file_that_adds),
      FIXTURE_TEST(parts_are_replaced_in_their_place),
      FIXTURE_TEST(added_rules_run_wherever_the_characters_own_do),
      FIXTURE_TEST(too_many_additions_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
