// A stranger's mod, character or game cannot reach past its own folder, by links or by its
// manifest.
#include "base/report.h"
#include "support/archives.h"
#include "support/box.h"
#include "support/test.h"

#include "plugins/files/src/search_path.h"

#define SECRET "hunter2"

static void write_picture(const char *path) {
  write_tga(path, 1, 1, (unsigned[]){0xFF0000});
}

// The command must fail for that reason, show nothing of the secret and not wait on a pipe.
static void assert_refused(const char *arguments, const char *reason) {
  result ran = run_program(FORMAT("timeout 120 build/md25 %s", arguments));
  if (ran.status != 1 || strstr(ran.out, SECRET) || strstr(ran.err, SECRET)) {
    fail_msg("md25 %s: %d: %.900s", arguments, ran.status, ran.err);
  }
  assert_contains(ran.err, reason);
}

static void write_mod(void) {
  write_text("mod/md25-mod.txt", "character = ./pl\nrules = rules.lua\nscenario = scenario.txt\n");
  write_text("mod/rules.lua", "require 'lib.more'\nreturn { update = function() end }");
  write_text("mod/lib/more.lua", "return {}");
  write_text("mod/scenario.txt", "");
  write_text("mod/pl/character.lua", "return { parts = { { name = 'a', model = 'box.md2' } } }");
  write_box("mod/pl/box.md2", "");
  write_text("mod/pl/box.md2.framegroups", "0 1 10 1 rest\n");
}

static const char *const mod_files[] = {"md25-mod.txt",          "rules.lua",  "lib/more.lua",
                                        "scenario.txt",          "pl/box.md2", "pl/character.lua",
                                        "pl/box.md2.framegroups"};

static void no_file_of_a_mod_may_link_out_or_be_a_pipe(void **state) {
  (void)state;
  write_mod();
  write_text("private.txt", SECRET " " SECRET);
  for (int i = 0; i < COUNT_OF(mod_files); i++) {
    const char *file = FORMAT("mod/%s", mod_files[i]);
    run_script(FORMAT("mv %s mod/kept; ln -s \"$PWD/private.txt\" %s", file, file));
    assert_refused("trace mod", "leads out of");

    run_script(FORMAT("rm %s; mkfifo %s", file, file));
    assert_in_range(run_program("timeout 120 build/md25 trace mod").status, 0, 1);

    run_script(FORMAT("rm %s; ln -s \"$PWD/mod/kept\" %s", file, file));
    md25_ok("trace mod");
    run_script(FORMAT("rm %s; mv mod/kept %s", file, file));
  }
}

static void no_folder_of_a_mod_may_link_out(void **state) {
  (void)state;
  write_mod();
  write_text("private/more.lua", SECRET " " SECRET);
  run_script("mv mod/lib lib; ln -s ../private mod/lib");
  assert_refused("trace mod", "rules.lua:1: error: cannot read mod/lib/more.lua: a link leads out");
  assert_refused("trace mod/pl --rules mod/rules.lua", "a link leads out");
  write_text("rules.lua", "return { update = function() end }"); // which does not open up "."
  run_script("mv mod/pl pl; ln -s ../pl mod/pl");
  assert_refused("trace mod --rules rules.lua", "a link leads out");
}

static void the_users_own_links_and_pipes_work(void **state) {
  (void)state;
  write_mod();
  run_script("ln -s mod alias; mkdir far; ln -s ../mod/pl/box.md2 far/box.md2; mkfifo pipe\n"
             "build/md25 trace alias; build/md25 trace far/box.md2\n"
             "echo 0 > pipe & build/md25 trace mod --input pipe\n"
             "echo 0 | build/md25 trace mod --input /dev/stdin\n"
             "mv mod/lib shared; ln -s ../shared mod/lib; build/md25 trace mod --game shared");
}

static void the_users_files_are_read_in_a_borrowed_working_folder(void **state) {
  (void)state;
  write_box("models/box.md2", "");
  write_text("in.txt", "");
  write_rules("", "");
  md25_ok("trace models/box.md2 --input in.txt --rules rules.lua");
  md25_ok("init mod models/box.md2 --game .");
  md25_ok("trace mod --input in.txt --rules rules.lua");
}

static void a_link_that_the_user_typed_works_in_a_game_and_in_a_new_mod(void **state) {
  (void)state;
  write_mod();
  run_script(
      "mkdir -p far game/players; ln -s ../mod/pl/box.md2 far; ln -s ../../mod/pl game/players");
  md25_ok("init new far/box.md2");
  md25_ok("trace new");
  md25_ok("trace players/pl --game game");
  write_text("private.txt", SECRET);
  run_script("ln -sf ../../private.txt mod/pl/box.md2.framegroups");
  assert_refused("trace players/pl --game game", "a link leads out");
}

static void a_characters_or_a_games_links_stay_inside(void **state) {
  (void)state;
  write_text("private.txt", "0 1 10 1 " SECRET "\n");
  write_box("game/models/box.md2", "");
  make_link("../../private.txt", "game/models/box.md2.framegroups");
  assert_refused("scenes game/models/box.md2", "a link leads out");
  assert_refused("types models/box.md2 --game game", "a link leads out");
  assert_refused("init mod game/models/box.md2", "a link leads out");
  assert_false(exists("mod"));

  write_picture("photo.tga");
  run_script("rm game/models/*.framegroups; ln -s ../../photo.tga game/models/box.tga");
  assert_contains(md25("render game/models/box.md2 --size 8x8 -o a.png").err, "a link leads out");
}

static void a_link_is_judged_at_each_read(void **state) {
  (void)state;
  write_text("mod/other.txt", "");
  make_link("../later.wav", "mod/step.wav");
  search_path search = {.context = &report_context};
  search_path_add_game(&search, "mod", search_path_boundary(&search, "mod", BOUNDARY_FOLDER));
  assert_int_equal(search_path_kind(&search, "STEP.wav"), PATH_MISSING);
  write_text("later.wav", SECRET);
  assert_null(keep(search_path_read(&search, "STEP.wav").bytes));
  assert_null(keep(search_path_find(&search, "STEP.wav")));
  search_path_free(&search);
}

static void a_game_may_link_to_packs_but_a_mod_may_not(void **state) {
  (void)state;
  write_sliding_box();
  write_pk3("share/pak0.pk3", ITEMS({"things/box.md2", NULL}));
  run_script("mkdir game; ln -s ../share/pak0.pk3 game");
  md25_ok("scenes things/box.md2 --game game");
  write_text("game/md25-mod.txt", "character = things/box.md2");
  assert_contains(md25("scenes game").err, "pak0.pk3: error: it is a link that leads out");
}

static void a_manifest_cannot_name_a_private_file(void **state) {
  (void)state;
  write_mod();
  write_text("home/private.lua", SECRET " " SECRET);
  const char *home = FORMAT("%s/home", scratch_folder());
  const char *const cases[][2] = {
      {"character = ./pl\nrules = ../home/private.lua", "did not name"},
      {FORMAT("character = ./pl\nscenario = %s/private.lua", home), "did not name"},
      {"character = ../home/private.lua", "did not name"},
      {FORMAT("character = character/private.lua\nfolder = %s", home), "did not name"},
      {"character = home/private.lua\ngame = ..", "did not name"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_text("mod/md25-mod.txt", cases[i][0]);
    assert_refused("trace mod", cases[i][1]);
  }
  write_text("mod/md25-mod.txt", "character = character\nfolder = ../home");
  write_box("mod/character/box.md2", "");
  write_text("mod/character/character.lua",
             "return { rules = 'private', parts = { { name = 'a', model = 'box.md2' } } }");
  assert_refused("trace mod", "did not name");
}

static void a_shared_scenario_plays_once_the_user_names_its_folder(void **state) {
  (void)state;
  write_text("shared/walk.txt", "0 forward=100");
  write_text("mod/md25-mod.txt", "character = players/demo\nscenario = ../shared/walk.txt");
  assert_refused("trace mod", "give that folder to --game");
  assert_string_equal(md25_ok("trace mod --game shared"),
                      md25_ok("trace mod --input shared/walk.txt"));
  md25_ok("types mod");
}

static void a_zipped_character_lends_the_modules_below_it(void **state) {
  (void)state;
  write_sliding_box();
  write_pk3("art.zip",
            ITEMS({"guard/box.md2", NULL},
                  {"guard/character.lua",
                   "return { rules = 'own', parts = { { name = 'a', model = 'box.md2' } } }"},
                  {"guard/own.lua", "return { update = function() require 'lib.late' end }"},
                  {"guard/lib/late.lua", "return {}"}, {"diary/private.lua", SECRET " " SECRET}));
  md25_ok("init mod guard --game art.zip");
  md25_ok("trace mod");
  write_text("mod/md25-mod.txt", "character = diary/private.lua\ngame = ../art.zip");
  assert_refused("trace mod", "did not name");
}

static const char *render_errors(const char *arguments) {
  return md25(FORMAT("render %s --size 8x8 -o a.png", arguments)).err;
}

static void a_mod_gets_its_characters_skins_and_no_other_picture(void **state) {
  (void)state;
  write_box("art/box.md2", "armour.pcx");
  write_picture("art/armour.tga");
  write_picture("art/photo.tga");
  md25_ok("init mod art/box.md2");
  assert_string_equal(render_errors("mod"), "");
  write_box("mod/character/box.md2", "armour.tga");
  assert_string_equal(render_errors("mod"), "");

  write_box("mod/character/box.md2", "photo.tga");
  assert_contains(render_errors("mod"), "did not name");
  assert_string_equal(render_errors("mod --game art"), "");

  write_box("game/things/box.md2", "paint/red.tga");
  write_picture("game/paint/red.tga");
  md25_ok("init other things/box.md2 --game game");
  assert_string_equal(render_errors("other"), "");
}

static void a_mod_cannot_borrow_its_own_model_to_name_a_picture(void **state) {
  (void)state;
  write_picture("home/pictures/me.tga");
  write_box("home/mod/box.md2", "pictures/me.tga");
  write_text("home/mod/md25-mod.txt", "character = mod/box.md2\ngame = ..");
  assert_contains(render_errors("home/mod"), "did not name");

  write_box("home/sibling/box.md2", "me.tga");
  write_text("home/mod/md25-mod.txt", "character = box.md2\ngame = ../sibling\ngame = ../pictures");
  assert_int_equal(remove("home/mod/box.md2"), 0);
  assert_contains(render_errors("home/mod"), "did not name");
}

static void the_game_round_a_model_is_only_borrowed(void **state) {
  (void)state;
  write_picture("home/pictures/me.tga");
  write_picture("home/textures/wall.tga");
  write_box("home/models/nosy/box.md2", "pictures/me.tga");
  write_box("home/models/plain/box.md2", "textures/wall.tga");
  assert_contains(render_errors("home/models/nosy/box.md2"), "did not name");
  assert_string_equal(render_errors("home/models/plain/box.md2"), "");
}

static void skins_are_found_where_people_keep_them(void **state) {
  (void)state;
  write_box("game/models/box.md2", "skins/blue.tga");
  write_picture("game/skins/blue.tga");
  assert_string_equal(render_errors("game/models/box.md2"), "");

  write_box("art/box.md2", "skins/blue.tga");
  write_picture("art/skins/blue.tga");
  write_picture("art/red.tga");
  md25_ok("init art/mod art/box.md2");
  assert_string_equal(render_errors("art/mod"), "");
  assert_string_equal(render_errors("art/mod --skin red"), "");
  assert_string_equal(render_errors("art/mod --skin red.tga"), "");
}

static void a_character_may_be_linked_into_a_game_or_a_collection(void **state) {
  (void)state;
  write_mod();
  write_picture("mod/pl/box.tga");
  write_text("home/private.framegroups", SECRET);
  run_script(
      "mkdir -p game/players all; ln -s ../../mod/pl game/players; ln -s ../mod ../home all");
  md25_ok("init new players/pl --game game");
  assert_string_equal(render_errors("new"), "");
  assert_contains(md25_ok("check game"), "1 characters");
  write_text("mod/lib/more.lua", "return return");
  assert_refused("check all", "more.lua:1: error");

  write_text("home/private.txt", SECRET);
  run_script("ln -sf ../../home/private.txt mod/pl/character.lua");
  assert_refused("trace new", "a link leads out");
}

static void naming_a_mods_file_does_not_name_its_target(void **state) {
  (void)state;
  write_mod();
  write_text("private.txt", "time\tpart\n" SECRET "\t" SECRET "\n");
  run_script("ln -s ../private.txt mod/expected.tsv; ln -s ../private.txt mod/other.lua\n"
             "mkfifo mod/pipe.tsv");
  assert_refused("trace mod --expect mod/expected.tsv", "a link leads out");
  assert_refused("trace mod --expect mod/pipe.tsv", "not an ordinary file");
  assert_refused("trace mod --input mod/pipe.tsv", "not an ordinary file");
  assert_refused("check mod/other.lua", "a link leads out");
  run_script("build/md25 trace mod | build/md25 trace mod --expect /dev/stdin");
}

static void nothing_is_written_through_a_strangers_link(void **state) {
  (void)state;
  write_mod();
  write_text("home/md25.lua", SECRET);
  run_script(
      "ln -s ../home mod/types; ln -s ../home/md25.lua mod/a.obj; ln -s ../home/new mod/b.obj\n"
      "ln -s mod/a.obj mine.obj; mkfifo mod/c.obj; ln -s ../../home/md25.lua mod/pl/d.obj\n"
      "mkdir fresh; ln -s ../home fresh/types; ln -s ../home/md25.lua fresh/e.obj");
  static const char *const commands[] = {"types mod -o mod/types/md25.lua",
                                         "export mod -o mod/a.obj",
                                         "export -o mod/b.obj",
                                         "export -o mine.obj",
                                         "export mod/pl -o mod/pl/d.obj",
                                         "export --game fresh -o fresh/e.obj",
                                         "split assimp/faerie.md2 -o mod/types --force",
                                         "init mod/types/new",
                                         "init fresh"};
  for (int i = 0; i < COUNT_OF(commands); i++)
    assert_refused(commands[i], "leads out of its folder");
  assert_refused("export mod -o mod/c.obj", "not an ordinary file");
  assert_string_equal(run_program("ls -A home").out, "md25.lua\n");
  assert_string_equal(read_text("home/md25.lua"), SECRET);

  make_link("lib/new.obj", "mod/inside.obj");
  md25_ok("export mod -o mod/inside.obj");
  md25_ok("export mod -o mod/../beside.obj");
  assert_true(exists("mod/lib/new.obj"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(no_file_of_a_mod_may_link_out_or_be_a_pipe),
      TEST(no_folder_of_a_mod_may_link_out),
      TEST(the_users_own_links_and_pipes_work),
      TEST(the_users_files_are_read_in_a_borrowed_working_folder),
      TEST(a_link_that_the_user_typed_works_in_a_game_and_in_a_new_mod),
      TEST(a_characters_or_a_games_links_stay_inside),
      TEST(a_link_is_judged_at_each_read),
      TEST(a_game_may_link_to_packs_but_a_mod_may_not),
      TEST(a_manifest_cannot_name_a_private_file),
      TEST(a_shared_scenario_plays_once_the_user_names_its_folder),
      TEST(a_zipped_character_lends_the_modules_below_it),
      TEST(a_mod_gets_its_characters_skins_and_no_other_picture),
      TEST(a_mod_cannot_borrow_its_own_model_to_name_a_picture),
      TEST(the_game_round_a_model_is_only_borrowed),
      TEST(skins_are_found_where_people_keep_them),
      TEST(a_character_may_be_linked_into_a_game_or_a_collection),
      TEST(naming_a_mods_file_does_not_name_its_target),
      TEST(nothing_is_written_through_a_strangers_link),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
