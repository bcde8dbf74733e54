// Files saved under a running md25 serve, as its clients see them.
#include "support/archives.h"
#include "support/box.h"
#include "support/server.h"
#include "support/test.h"

#include <stdio.h>

static const char scenes[] = "0 1 10 1 rest\n1 1 10 1 one\n2 1 10 1 two\n3 1 10 1 three\n";

static test_server serve_box(const char *inputs, const char *update, int bots) {
  write_sliding_box();
  write_text("box.md2.framegroups", scenes);
  write_rules(inputs, update);
  return start_server(FORMAT("box.md2 --rules rules.lua --bots %d", bots));
}

static void await_scene(int client, const char *name, const char *scene) {
  await_output(client, FORMAT("%s.log", name), FORMAT("\tbody\t%s\t", scene));
}

// Only a client that joins now is sure to see what the server plays now.
static void assert_plays(const test_server *server, const char *scene) {
  int client = start_client(server, scene, "box.md2");
  await_scene(client, scene, scene);
  send_signal(client, "TERM");
  assert_int_equal(finish(client), 1);
}

static void players_play_on_under_new_rules(void **state) {
  (void)state;
  test_server server =
      serve_box("gone = 0, mood = 'rest', shot = md25.event", "rig.body.frame = 'rest'", 1);
  write_text("play.txt", "0 mood=one shot");
  int client = start_client(&server, "client", "box.md2 --input play.txt");
  await_scene(client, "client", "rest");

  // The inputs are now others, in another order, and the client has not been told.
  write_rules("added = 0, mood = 'rest', shot = md25.event, zeal = 0",
              "rig.body.frame = input.shot.count == 1 and input.mood or 'rest'");
  await_scene(client, "client", "one");
  await_output(server.process, "server.log", "reloaded rules.lua\n");

  write_text("next.tmp", replaced(read_text("rules.lua"), "input.mood", "'two'"));
  assert_int_equal(rename("next.tmp", "rules.lua"), 0);
  await_scene(client, "client", "two");
  assert_string_equal(read_text("server.err"), "");
  assert_int_equal(stop_server(&server), 0);
}

static void broken_files_leave_the_old_ones_running(void **state) {
  (void)state;
  test_server server = serve_box("", "rig.body.frame = 'one'", 0);
  write_rules("", "rig.body.frame = 'missing'"); // with no actor there to try it on
  await_output(server.process, "server.err", "rules.lua:3: error: ");
  assert_plays(&server, "one");

  write_rules("", "rig.body.frame = 'two'");
  await_output(server.process, "server.log", "reloaded rules.lua\n");
  write_text("box.md2.framegroups", FORMAT("%s0 1 10 1 aim // @aim 99\n", scenes));
  await_output(server.process, "server.err", "box.md2.framegroups:5: error: ");
  write_text("client/box.md2.framegroups", scenes);
  copy_file("box.md2", "client/box.md2");
  await_scene(start_client(&server, "late", "client/box.md2"), "late", "two");
  assert_int_equal(stop_server(&server), 0);
}

static void only_other_scenes_drop_players(void **state) {
  (void)state;
  test_server server = serve_box("", "rig.body.frame = 'one'", 1);
  int client = start_client(&server, "client", "box.md2");
  await_scene(client, "client", "one");

  write_text("box.md2.framegroups", FORMAT("// a comment changes no scene\n%s", scenes));
  await_output(server.process, "server.log", "reloaded box.md2.framegroups\n");
  write_rules("", "rig.body.frame = 'three'");
  await_scene(client, "client", "three");

  write_text("box.md2.framegroups", FORMAT("%s0 4 10 1 more\n", scenes));
  await_output(client, "client.err", "its scenes now differ from the client's; join again");
  assert_int_equal(finish(client), 1);
  assert_contains(read_text("server.log"), "player2 was dropped: its scenes are no longer");
  assert_plays(&server, "three");
  assert_int_equal(stop_server(&server), 0);
}

static const char *rules_playing(const char *scene) {
  return FORMAT("return { update = function(rig) rig.body.frame = '%s' end }", scene);
}

static void write_packed_mod(const char *manifest, const char *scene) {
  write_pk3("next.pk3",
            ITEMS({"md25-mod.txt", manifest}, {"rules.lua", rules_playing(scene)},
                  {"box.md2", NULL}, {"box.tga", NULL}, {"box.md2.framegroups", scenes}));
  assert_int_equal(rename("next.pk3", "mod.pk3"), 0);
}

static void a_packed_mod_is_replaced(void **state) {
  (void)state;
  static const char manifest[] = "character = ./box.md2\nrules = rules.lua\n";
  write_sliding_box();
  write_text("box.md2.framegroups", scenes);
  write_packed_mod(manifest, "one");
  test_server server = start_server("mod.pk3");
  int client = start_client(&server, "client", "box.md2");
  await_scene(client, "client", "one");
  write_packed_mod(manifest, "two");
  await_scene(client, "client", "two");
  assert_string_equal(read_text("server.err"), "");

  write_packed_mod(FORMAT("%sscenario = s.txt", manifest), "three");
  await_scene(client, "client", "three");
  await_output(server.process, "server.err", "mod.pk3/md25-mod.txt: warning: it has changed");
  assert_int_equal(stop_server(&server), 0);
}

static void packs_come_and_go_in_a_game(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.framegroups", scenes);
  write_pak("game/0.pak", ITEMS({"packed.lua", rules_playing("one")}));
  test_server server = start_server("box.md2 --game game --rules packed.lua");
  int client = start_client(&server, "client", "box.md2");
  await_scene(client, "client", "one");
  write_pk3("game/1.pk3", ITEMS({"packed.lua", rules_playing("two")}));
  await_scene(client, "client", "two");
  write_pak("game/0.pak", ITEMS({"packed.lua", rules_playing("three")}));
  assert_int_equal(remove("game/1.pk3"), 0);
  await_scene(client, "client", "three");
  assert_int_equal(stop_server(&server), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(players_play_on_under_new_rules), TEST(broken_files_leave_the_old_ones_running),
      TEST(only_other_scenes_drop_players),  TEST(a_packed_mod_is_replaced),
      TEST(packs_come_and_go_in_a_game),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
