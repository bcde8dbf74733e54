// Folders, skins, offset.dat and character.lua.
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

static void assert_origin(const float matrix[16], double x, double y, double z) {
  assert_near(matrix[12], x, 1e-4);
  assert_near(matrix[13], y, 1e-4);
  assert_near(matrix[14], z, 1e-4);
}

TEST(a_backslash_parts_folders_on_windows_alone) {
  put_split_character("game/p");
  put_text("mod/rules.lua", "return require 'beside'");
  put_text("mod/beside.lua", "return { update = function() end }");
#ifdef _WIN32
  assert_true(load_character("game\\p\\"));
  assert_string_equal(md25_character_icon(fixture.character), "game/p/grunt_i.tga");
  assert_true(load_rules("mod\\rules.lua"));
  assert_silent();
#else
  assert_false(load_character("game\\p"));
  assert_message("game\\p:0: error");
#endif
}

// The frame table is that of MD2.5's readme.
TEST(an_original_folder_works_through_the_stock_sidecars) {
  put_split_character("p");
  start_character("p/", NULL);
  assert_silent();
  assert_string_equal(md25_character_icon(fixture.character), "p/grunt_i.tga");
  assert_string_equal(posed("legs")->skins[0].image, "p/grunt_l.tga");
  assert_string_equal(posed("weapon")->skins[0].image, "p/gun.tga");
  assert_blend("head", "8:1");
  assert_origin(posed("head")->matrix, 1, 0, 8);

  signal_at("fire", 0.5);
  set_number("crouched", 1);
  step_to(0.6);
  assert_scene("torso", "aimW"); // it has no firing scene
  assert_blend("legs", "23:1");
  assert_origin(posed("weapon")->matrix, 1, 0, -8);

  set_number("forward", 83); // the crawl's @speed
  step_to(0.91);
  assert_blend("legs", "27:1");
  assert_blend("weapon", "96:1");
  assert_origin(posed("torso")->matrix, 0, 0, 0);

  set_number("dead", 1);
  step_to(3);
  assert_blend("legs", "35:1");
  assert_blend("torso", "104:1");
}

TEST(names_match_in_any_case_and_weapons_by_name) {
  static const char *const models[] = {"p/U_Tris.MD2", "p/H_TRIS.md2", "p/X_Weapon.md2",
                                       "p/x_Axe.md2", "p/x_weapon-railgun.md2"};
  for (int i = 0; i < COUNT(models); i++) put_blob(models[i], make_md2(145, NULL));
  put_blob("p/L_TRIS.MD2", make_md2(76, NULL));
  put_text("p/OFFSET.DAT", "0 0 5\n0 0 6\n0 0 7");
  put_text("p/Red_L.PNG", "");
  start_character("p", NULL);
  assert_origin(posed("torso")->matrix, 0, 0, 5);
  assert_string_equal(posed("legs")->skins[0].image, "p/Red_L.PNG");
  static const char *const weapons[][2] = {
      {"axe", "p/x_Axe.md2"}, {"railgun", "p/x_weapon-railgun.md2"}, {"bfg", "p/X_Weapon.md2"}};
  for (int i = 0; i < COUNT(weapons); i++) {
    set_text("weapon", weapons[i][0]);
    step(1 + i);
    assert_string_equal(posed("weapon")->mesh->path, weapons[i][1]);
  }
}

TEST(a_host_that_cannot_list_folders_can_load) {
  put_split_character("p");
  put_blob("p/x_railgun.md2", make_md2(145, "gun.tga"));
  put_text("p/character.lua", "return { skins = { 'grunt' } }");
  test_host.list_folder = NULL;
  start_character("p", NULL);
  set_text("weapon", "railgun");
  step(1);
  assert_silent();
  assert_string_equal(posed("weapon")->mesh->path, "p/x_railgun.md2");
  assert_string_equal(posed("torso")->skins[0].image, "p/grunt_u.tga");
}

TEST(what_is_optional_is_a_warning_and_the_rest_an_error) {
  static const char *const cases[][2] = {
      {"h_tris.md2", "warning: h_tris.md2 is missing"},
      {"x_weapon.md2", "warning: x_weapon.md2 is missing"},
      {"grunt_u.tga", "u_tris.md2:0: warning: no skin found; tried p/grunt_u, "},
      {"offset.dat", "warning: there is no offset.dat"},
      {"u_tris.md2", "error: u_tris.md2, the model for the torso, is missing"}};
  for (int i = 0; i < COUNT(cases); i++) {
    put_split_character("p");
    remove_file(text_of("p/%s", cases[i][0]));
    bool loaded = load_character("p");
    assert_int_equal(loaded, i < 4);
    assert_message(cases[i][1]);
    if (loaded) assert_true(load_rules(NULL) && try_step(0));
  }
  assert_false(load_character("nowhere"));
  assert_message("nowhere:0: error: not found");
}

TEST(rules_pick_skins_by_name) {
  put_split_character("p");
  put_text("p/red_u.jpg", "");
  put_text("p/red_l.pcx", "");
  load_character("p");
  load_update("rig.torso.skin, rig.head.skin = input.name, input.name");
  set_text("name", "RED");
  step(0);
  assert_string_equal(posed("torso")->skins[0].image, "p/red_u.jpg");
  assert_string_equal(posed("head")->skins[0].image, "p/grunt_h.tga");
  set_text("name", "rde");
  step_to(1);
  assert_message("r.lua:1: warning: no skin \"rde\", so the default shows; did you mean \"red\"?");
}

TEST(skins_are_found_however_a_model_names_them) {
  static const char *const cases[][2] = {{".body", "d/body.png"},
                                         {"C:\\art\\Skin1.pcx", "d/skin1.tga"},
                                         {"/home/artist/s.pcx", "d/s.pcx"},
                                         {"a/b/../c/skin.pcx", "a/c/skin.pcx"},
                                         {"../../outside/s.pcx", "d/s.pcx"},
                                         {"", "d/m.jpg"},
                                         {NULL, "d/m2.bmp"}};
  put_text("../../outside/s.pcx", "");
  for (int i = 0; i < COUNT(cases); i++) {
    put_blob("d/m.md2", make_md2(1, cases[i][0]));
    put_text(cases[i][1], "");
    start_character("d/m.md2", NULL);
    assert_string_equal(posed("body")->skins[0].image, cases[i][1]);
    remove_file(cases[i][1]);
  }
}

TEST(offsets_read_as_people_save_them) {
  static const char *const forms[] = {
      "+0.5\r\n-1.00\r\n+8.25\r\n\r\n1\r\n2\r\n3\r\n\r\n4\r\n5\r\n6",
      "\xef\xbb\xbf// stand\n+0.5 // X\n-1 // Y\n8.25// Z\n\n\n1 2 3\n4 5 6\n",
      "0,5\n-1\n8,25\n1\n2\n3\n4\n5\n6\n", "0.5,-1,8.25\n1, 2, 3\n4;5;6\n",
      ".5\xc2\xa0\n\xe2\x88\x92\x31\n8.25\n1\t2\t3\n4 5 6"};
  put_split_character("p");
  for (int i = 0; i < COUNT(forms); i++) {
    put_text("p/offset.dat", forms[i]);
    start_character("p", NULL);
    assert_origin(posed("torso")->matrix, 0.5, -1, 8.25);
  }
  static const char *const faults[][2] = {
      {"1\n2\n3\n\n4\n5\n\n6\n7\n8\n", "offset.dat:5: error: this set has 2 of its 3"},
      {"1\n2\n8.5z\n", "offset.dat:3: error: \"8.5z\" is not an offset"},
      {"// none\n", "error: it has no offsets"},
      {"1 2 3\n4 5 6", "error: @offset 3, but p/offset.dat has 2"}};
  for (int i = 0; i < COUNT(faults); i++) {
    put_text("p/offset.dat", faults[i][0]);
    assert_false(load_character("p"));
    assert_message(faults[i][1]);
  }
}

TEST(the_offset_blends_with_the_legs_and_turns_with_them) {
  put_split_character("p");
  load_character("p");
  load_update(
      "local l = rig.legs l.frame, l.frame2, l.lerpfrac, l.yaw = 'run_tilt', 'crouch', 0.25, 90 "
      "rig.torso.yaw = 20");
  step(0);
  assert_origin(posed("torso")->matrix, 0, 0.75 * 2 + 0.25 * 1, 0.75 * 9 + 0.25 * -8);
  assert_near(yaw_of(posed("weapon")->matrix), 110, 1e-4);
}

TEST(legs_of_another_reading_count_from_the_end) {
  put_split_character("p");
  put_blob("p/l_tris.md2", make_md2(82, NULL));
  start_character("p", NULL);
  assert_message("warning: it has 82 poses where MD2.5 has 76");
  set_number("crouched", 1);
  step_to(1);
  assert_blend("legs", "29:1");
}

TEST(a_plain_sidecar_borrows_the_stock_annotations) {
  put_split_character("p");
  static const char *const additions[] = {"", "5 6 10 1 run // @cue 1 step",
                                          "11 6 10 1 mine // @offset 2"};
  for (int i = 0; i < COUNT(additions); i++) {
    put_text("p/l_tris.md2.framegroups",
             text_of("0 1 10 1 stand\n23 1 10 1 crouch\n%s", additions[i]));
    load_character("p");
    load_update("rig.legs.frame = 'crouch'");
    step(0);
    assert_origin(posed("torso")->matrix, 1, 0, -8);
  }
  put_text("p/l_tris.md2.framegroups", "23 1 10 1 crouch\n2 3 10 0 land // @whole");
  load_character("p");
  assert_non_null(
      strstr(messages, "l_tris.md2.framegroups:1: warning: MD2.5's \"crouch\" has @offset"));
}

TEST(rules_see_the_same_skins_when_the_host_wants_no_images) {
  put_split_character("p");
  put_text("p/red_l.tga", "");
  fixture.character = md25_character_load(
      &test_host, "p",
      &(md25_character_options){.size = sizeof(md25_character_options), .no_skins = true});
  load_update("rig.legs.skin = 'RED' print(rig.legs.skin)");
  step(0);
  assert_message("print: red");
  assert_null(posed("legs")->skins[0].image);
}

TEST(a_scene_of_the_other_part_is_named_as_that) {
  put_split_character("p");
  load_character("p");
  load_update("rig.legs:play('aimW')");
  assert_false(try_step(0));
  assert_message("unknown legs scene \"aimW\"; did you mean to play it on rig.torso");
}

TEST(whole_scenes_that_would_fall_out_of_step_are_named) {
  put_split_character("p");
  put_text("p/l_tris.md2.framegroups", "0 1 10 1 stand\n2 4 10 0 flip // @whole");
  put_text("p/u_tris.md2.framegroups", "8 1 10 1 aim // @aim 17\n\n58 4 12 0 FLIP");
  assert_true(load_character("p"));
  assert_message(
      "l_tris.md2.framegroups:2: warning: \"flip\" is @whole, but has another count, rate "
      "or loop flag at p/u_tris.md2.framegroups:3");
}

TEST(a_short_follower_is_named_once_and_stays_in_range) {
  put_split_character("p");
  put_blob("p/x_axe.md2", make_md2(40, "gun.tga"));
  start_character("p", NULL);
  set_text("weapon", "axe");
  signal_at("reload", 0);
  step_to(0.5);
  assert_message("p/x_axe.md2:0: warning: it has 40 poses");
  assert_blend("weapon", "0:1");
}

TEST(further_parts_ride_attachments_made_of_vertices) {
  put_split_character("p");
  put_blob("p/gear/Flag.md2", make_md2(4, NULL));
  put_text("p/gear/flag.md2.framegroups", "0 4 10 1 flutter");
  put_text("p/character.lua", "return { parts = { { name = 'flag', model = 'gear/flag.md2', parent "
                              "= 'torso', at = 'back', skin = 'gun.tga' } },\n"
                              "attachments = { ['u_tris.md2'] = { back = { 1, 0, 3 } } } }");
  start_character("p", NULL);
  assert_silent();
  set_number("pitch", 25); // halfway from pose 10 to 11
  step(0.15);
  assert_origin(posed("flag")->matrix, 1 + 10.5, 10, 8);
  assert_near(yaw_of(posed("flag")->matrix), 90, 1e-4);
  assert_near(posed("flag")->matrix[10], 1, 1e-6);
  assert_blend("flag", "1:0.5 2:0.5");
  float back[16];
  assert_true(md25_part_attachment(posed("torso"), "BACK", back));
  assert_memory_equal(back, posed("flag")->matrix, sizeof back);
  assert_false(md25_part_attachment(posed("torso"), "front", back));
}

TEST(a_chain_of_parts_does_not_flip_past_the_vertical) {
  put_split_character("p");
  load_character("p");
  load_update("rig.torso.pitch = input.a");
  set_number("a", 91);
  step(0);
  const float *m = posed("weapon")->matrix;
  assert_near(m[0], -0.0174524, 1e-6);
  assert_near(m[2], -0.9998477, 1e-6);
  assert_near(m[5], 1, 1e-6);
}

// The names of a part's models, each with a space after it.
static const char *model_names(int part) {
  static char names[256];
  md25_model_info info = {.size = sizeof info};
  names[0] = '\0';
  for (int i = 0; md25_character_model(fixture.character, part, i, 0, &info); i++)
    snprintf(names + strlen(names), sizeof names - strlen(names), "%s ", info.name);
  return names;
}

TEST(weapons_are_listed_or_else_guessed) {
  put_split_character("p");
  put_blob("p/X_Weapon-axe.MD2", make_md2(145, "gun.tga"));
  put_blob("p/x_railgun.md2", make_md2(145, "gun.tga"));
  put_text("p/x_notes.txt", "");
  assert_true(load_character("p"));
  assert_string_equal(model_names(3), "weapon railgun axe ");
  md25_host lister = test_host;
  test_host.list_folder = NULL;
  bool loaded = load_character("p");
  test_host = lister;
  assert_true(loaded);
  assert_string_equal(model_names(3), "weapon railgun ");
}

TEST(a_description_can_replace_the_layout) {
  put_split_character("p");
  put_text("p/spin.lua", "return { update = function(rig) rig.top.roll = 90 end }");
  put_text("p/character.lua", "return { layout = false, rules = 'spin', parts = {\n"
                              "{ name = 'top', model = 'x_weapon.md2' } } }");
  start_character("p", NULL);
  assert_null(md25_character_part(fixture.character, 1));
  assert_near(posed("top")->matrix[6], 1, 1e-6); // its left side is up
}

TEST(mistakes_in_a_description_are_named_with_their_line) {
  static const char *const cases[][2] = {
      {"prats = {}", "unknown key \"prats\"; did you mean \"parts\"?"},
      {"parts = { { name = 'a', modle = 'x' } }", "unknown key \"modle\"; did you mean \"model\"?"},
      {"parts = { { name = 'a' } }", "the part \"a\" has no model"},
      {"parts = { flag = {} }", "parts must be a list"},
      {"parts = { { name = 'play', model = 'h_tris.md2' } }", "play must be renamed"},
      {"parts = { { name = 'a', model = '../x.md2' } }",
       "../x.md2 must be a file in the character's folder"},
      {"parts = { { name = 'a', model = 'gone.md2' } }",
       "gone.md2, the model for the a, is missing"},
      {"parts = { { name = 'a', model = 'h_tris.md2', parent = 'toros' } }",
       "unknown part \"toros\"; did you mean \"torso\"?"},
      {"parts = { { name = 'legs', parent = 'head' } }",
       "\"legs\" depends on \"head\", which must come before it"},
      {"parts = { { name = 'head', at = 'neck' } }", "the torso has no attachment \"neck\""},
      {"attachments = { ['h_tris.md2'] = { eye = { 0, 1, 4 } } }", "\"eye\" uses vertex 4"},
      {"attachments = { ['h_tris.md2'] = { eye = { 0, 1, 1 } } }", "eye must be three different"},
      {"rules = }", "unexpected symbol"},
  };
  put_split_character("p");
  for (int i = 0; i < COUNT(cases); i++) {
    put_text("p/character.lua", text_of("-- parts, a, eye\nreturn {\n%s }", cases[i][0]));
    assert_false(load_character("p"));
    assert_message(text_of("p/character.lua:3: error: %s", cases[i][1]));
  }
}

TEST(a_file_on_the_search_path_wins_over_the_stock) {
  put_blob("m.md2", make_md2(198, NULL));
  put_text("players/classic/tris.md2.framegroups", "7 1 10 1 stand\n9 1 10 1 run");
  start_character("m.md2", NULL);
  assert_blend("body", "7:1");
  put_text("scripts/anim/classic.lua",
           "return { update = function(rig) rig.body.frame = 'run' end }");
  start_character("m.md2", NULL);
  assert_blend("body", "9:1");
}

TEST(any_other_model_loops_its_first_scene) {
  load_sidecar("4 4 10 0 wag\n0 2");
  load_rules(NULL);
  step(2.15);
  assert_blend("body", "5:0.5 6:0.5");
}

// In each, "!" stands just before the mistake, and what is right comes first under the same key.
TEST(a_mistake_is_blamed_on_its_own_line_and_part) {
  static const char *const cases[][2] = {
      {"return { parts = {\n{ name = 'a', hidden = false },\n{ name = 'b',\n!hidden = 'yes' } } }",
       "hidden must be true or false (in the part \"b\")"},
      {"return { parts = { { hidden = true, name = 'a' }, {\n!hidden = 1,\nname = 'b' } } }",
       "hidden must be true or false (in the part \"b\")"},
      {"--[[ parts = {\n{ view = 1 } ]] return { rules = '} view = {', -- view = 1\n"
       "parts = { { name = 'a', view = [[both]] };\n{ name = 'b', models = { view = 'a.md2' },\n"
       "!['view'] = 'side' } } }",
       "view must be \"first\", \"third\" or \"both\" (in the part \"b\")"},
      {"local a = { name = 'a', hidden = true }\nlocal b = { name = 'b',\n!hidden = 0 }\n"
       "local c = { parts = { a, b } }\nreturn c",
       "hidden must be true or false (in the part \"b\")"},
      {"local c = { parts = { { name = 'a', at = 'x' } } }\ntable.insert(c.parts, { name = 'b',\n"
       "!at = 1 })\nreturn c",
       "at must be a string, in quotes (in the part \"b\")"},
      {"return { parts = { { name = 'a', skin = 'a.tga' } },\n!skin = 'a' }",
       "unknown key \"skin\""},
      {"return { parts = { { name = 'a' },\n{ !name = 'a' } } }", "a must be listed once"},
      {"return { parts = { { name = 'a' },\n!{ model = 'a.md2' } } }", "parts must be named"},
      {"return { parts = { { name = 'a', model = 'h_tris.md2', parent = 'torso' },\n"
       "{ !name='torso', parent = 'nothing' } } }",
       "unknown part \"nothing\""},
      {"return { parts = { { name = 'a', borrow = { { from = 'a', loop = true },\n"
       "{ from = 'b', !loop = 1 } } } } }",
       "loop must be true or false (in the part \"a\")"},
      {"return { skins = { 'a',\n!false } }", "skins must be a string"},
      {"return { shapes = { legs = { picnum = 1, scale = 2 },\ntorso = { picnum = 1,\n"
       "!scale = 0 } } }",
       "scale must be a number other than 0"},
      {"return { attachments = { ['h_tris.md2'] = { eye = { 0, 1, 2 } },\n"
       "['u_tris.md2'] = {\n!eye = { 0, 1 } } } }",
       "eye must be three different"}};
  put_split_character("p");
  for (int i = 0; i < COUNT(cases); i++) {
    const char *text = cases[i][0], *mistake = strchr(text, '!');
    int line = 1;
    for (const char *c = text; c < mistake; c++) line += *c == '\n';
    put_text("p/character.lua", text_of("%.*s%s", (int)(mistake - text), text, mistake + 1));
    assert_false(load_character("p"));
    assert_message(text_of("p/character.lua:%d: error: %s", line, cases[i][1]));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_backslash_parts_folders_on_windows_alone),
      FIXTURE_TEST(an_original_folder_works_through_the_stock_sidecars),
      FIXTURE_TEST(names_match_in_any_case_and_weapons_by_name),
      FIXTURE_TEST(a_host_that_cannot_list_folders_can_load),
      FIXTURE_TEST(what_is_optional_is_a_warning_and_the_rest_an_error),
      FIXTURE_TEST(rules_pick_skins_by_name),
      FIXTURE_TEST(skins_are_found_however_a_model_names_them),
      FIXTURE_TEST(offsets_read_as_people_save_them),
      FIXTURE_TEST(the_offset_blends_with_the_legs_and_turns_with_them),
      FIXTURE_TEST(legs_of_another_reading_count_from_the_end),
      FIXTURE_TEST(a_plain_sidecar_borrows_the_stock_annotations),
      FIXTURE_TEST(rules_see_the_same_skins_when_the_host_wants_no_images),
      FIXTURE_TEST(a_scene_of_the_other_part_is_named_as_that),
      FIXTURE_TEST(whole_scenes_that_would_fall_out_of_step_are_named),
      FIXTURE_TEST(a_short_follower_is_named_once_and_stays_in_range),
      FIXTURE_TEST(further_parts_ride_attachments_made_of_vertices),
      FIXTURE_TEST(a_chain_of_parts_does_not_flip_past_the_vertical),
      FIXTURE_TEST(weapons_are_listed_or_else_guessed),
      FIXTURE_TEST(a_description_can_replace_the_layout),
      FIXTURE_TEST(mistakes_in_a_description_are_named_with_their_line),
      FIXTURE_TEST(a_file_on_the_search_path_wins_over_the_stock),
      FIXTURE_TEST(any_other_model_loops_its_first_scene),
      FIXTURE_TEST(a_mistake_is_blamed_on_its_own_line_and_part),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
