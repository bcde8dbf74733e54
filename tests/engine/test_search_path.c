// Where files come from, and that editing one needs no rebuild.
#include "base/report.h"
#include "support/archives.h"
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

#include "play/plugin_host.h"

static void a_later_game_folder_wins(void **state) {
  (void)state;
  write_box("base/models/box.md2", "");
  write_text("first/models/box.md2.framegroups", "0 1 10 1 first\n");
  write_text("second/models/box.md2.framegroups", "0 1 10 1 second\n");
  assert_contains(md25_ok("scenes models/box.md2 --game base --game first --game second"),
                  "second\n");
  assert_contains(md25_ok("scenes models/box.md2 --game second --game first --game base"),
                  "\tfirst\n");
}

static void names_match_in_any_case_exact_first(void **state) {
  (void)state;
  write_box("base/Models/BOX.md2", "");
  write_text("mod/MODELS/Box.MD2.FrameGroups", "0 1 10 1 loose\n");
  static const char arguments[] = "scenes models/box.md2 --game base --game mod";
  assert_contains(md25_ok(arguments), "loose\n");
  write_text("mod/models/box.md2.framegroups", "0 1 10 1 exact\n");
  assert_contains(md25_ok(arguments), "exact\n");
}

static void messages_name_the_file_on_disk(void **state) {
  (void)state;
  write_text("mod/Players/demo/u_tris.md2.framegroups", "0 1\n1 many\n");
  md25_fails("trace --game mod", 1, "mod/Players/demo/u_tris.md2.framegroups:2: error: ");
}

static void a_name_cannot_climb_out(void **state) {
  (void)state;
  write_box("games/outside.md2", "");
  write_box("games/mod/models/box.md2", "");
  md25_fails("scenes models/../../outside.md2 --game games/mod", 1, "there is no such");
  md25_ok("scenes games/mod/../outside.md2");
}

static void a_mod_works_from_inside_its_folder(void **state) {
  (void)state;
  copy_file("source/data/framegroups/players/demo/u_tris.md2.framegroups",
            "players/demo/u_tris.md2.framegroups");
  assert_contains(md25_ok("trace players/demo --game . --seconds 0"), "\tlegs\t");
}

static void stock_files_are_read_from_the_source_tree(void **state) {
  (void)state;
  assert_contains(md25_ok("check players/demo"),
                  "sidecar " TEST_SOURCE_FOLDER
                  "/data/framegroups/players/demo/l_tris.md2.framegroups");
  // A message about the stock rules shows which copy ran: here they want a scene that is gone.
  write_text("mod/players/demo/u_tris.md2.framegroups", "0 1 10 1 only\n");
  assert_contains(md25("trace --game mod").err, TEST_SOURCE_FOLDER "/scripts/anim/");
}

static void editing_the_stock_rules_changes_the_next_run(void **state) {
  (void)state;
  static const char arguments[] = "trace --game mod --input in.txt";
  const char *rules = read_text("source/scripts/anim/player.lua");
  write_text("in.txt", "0.5 yaw=20");
  write_text("mod/scripts/anim/player.lua", rules);
  assert_near(trace_number(md25_ok(arguments), 0.5, "legs", YAW), 0, 1e-3);
  // Legs that may trail the view by only 5 degrees have to follow a turn of 20.
  write_text("mod/scripts/anim/player.lua", replaced(rules, "= 30", "= 5"));
  assert_true(trace_number(md25_ok(arguments), 0.5, "legs", YAW) > 14.99);
}

static void editing_a_sidecar_changes_the_next_run(void **state) {
  (void)state;
  static const char arguments[] = "trace --game mod --input in.txt";
  static const char copy[] = "mod/players/demo/u_tris.md2.framegroups";
  const char *sidecar = read_text("source/data/framegroups/players/demo/u_tris.md2.framegroups");
  write_text("in.txt", "0 reload");
  write_text(copy, sidecar);
  assert_string_equal(trace_field(md25_ok(arguments), 0.4, "torso", POSES), "338:1.000000");
  write_text(copy, replaced(sidecar, "12 10 0 reload", "12 20 0 reload"));
  assert_string_equal(trace_field(md25_ok(arguments), 0.4, "torso", POSES), "342:1.000000");
}

static void a_bare_word_names_stock_rules(void **state) {
  (void)state;
  assert_string_equal(md25_ok("trace assimp/sydney.md2 --rules minimal"),
                      md25_ok("trace assimp/sydney.md2 --rules source/scripts/anim/minimal.lua"));
}

static void many_operands_add_one_layer(void **state) {
  (void)state;
  static host owner;
  assert_true(host_open(&owner, NULL, 0));
  int layers = owner.search.count;
  for (int i = 0; i < 20; i++) {
    const char *name = FORMAT("models/%d.md2", i), *path = FORMAT("game%d/%s", i / 2, name);
    write_text(path, "");
    host_add_game_around(&owner, path);
    assert_int_equal(search_path_kind(&owner.search, name), PATH_FILE);
    assert_int_equal(owner.search.count, layers + 1);
  }
  host_close(&owner);
}

static void the_game_around_a_character_is_found(void **state) {
  (void)state;
  static const char *const models[] = {"players/hero/tris.md2", "progs/dog.mdl",
                                       "models/players/sarge/lower.md3"};
  static host owner;
  assert_true(host_open(&owner, NULL, 0));
  int layers = owner.search.count;
  for (int i = 0; i < COUNT_OF(models); i++) {
    const char *game = FORMAT("models/game%d", i), *path = FORMAT("%s/%s", game, models[i]);
    write_text(path, "");
    write_pak(FORMAT("%s/%s", game, i == 1 ? "PAK0.PAK" : "download.pak"),
              ITEMS({"gun.pcx", "skin"}));
    host_add_game_around(&owner, path);
    assert_int_equal(search_path_kind(&owner.search, models[i]), PATH_FILE);
    assert_int_equal(search_path_kind(&owner.search, "gun.pcx"), i == 1 ? PATH_FILE : PATH_MISSING);
    assert_int_equal(owner.search.count, layers + 1 + (i == 1));
  }
  host_close(&owner);
}

// A file that appears later shows whether the folder was listed again.
static void a_cached_folder_is_listed_once(void **state) {
  (void)state;
  write_text("base/models/B.md2", "");
  write_text("mod/models/a.md2", "");
  search_path search = {.context = &report_context};
  name_set scratch = {0};
  search_path_add(&search, "base", "");
  search_path_cache_listings(&search);
  for (int round = 0; round < 2; round++) {
    assert_int_equal(search_path_files(&search, "models", &scratch)->count, 1);
    assert_int_equal(search_path_kind(&search, "models/b.MD2"), PATH_FILE);
    assert_int_equal(search_path_kind(&search, "models/c.MD2"), PATH_MISSING);
    write_text("base/models/C.md2", "");
  }
  search_path_add(&search, "mod", "");
  assert_int_equal(search_path_files(&search, "models", &scratch)->count, 3);
  search_path_free(&search);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_later_game_folder_wins),
      TEST(names_match_in_any_case_exact_first),
      TEST(messages_name_the_file_on_disk),
      TEST(a_name_cannot_climb_out),
      TEST(a_mod_works_from_inside_its_folder),
      TEST(stock_files_are_read_from_the_source_tree),
      TEST(editing_the_stock_rules_changes_the_next_run),
      TEST(editing_a_sidecar_changes_the_next_run),
      TEST(a_bare_word_names_stock_rules),
      TEST(many_operands_add_one_layer),
      TEST(the_game_around_a_character_is_found),
      TEST(a_cached_folder_is_listed_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
