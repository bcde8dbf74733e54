// The wrapper as a library: starting, stopping, and files that change while it runs.
#include "stand_in.h"

#include "files/image.h"
#include "support/box.h"

static void write_mod_rules(const char *update) {
  write_text("mod/rules.lua", FORMAT("local md25 = require 'md25'\n"
                                     "return md25.rules { extends = require 'demo',\n"
                                     "  update = function(rig, input) %s end }\n",
                                     update));
}

static void start_mod(void) {
  set_variable("md25_mod", FORMAT("%s/mod", scratch_folder()));
  pack_and_start("mod");
  game.has_mirror = true;
  add_player(1, 0, 0);
  play(2);
}

// ---- The library -------------------------------------------------------------------------------

static void it_exports_only_its_entry_points(void **state) {
  (void)state;
  // A build for the fuzzer also marks the ends of its coverage tables.
  run_script("nm -D --defined-only -j build/games/quake3/" MODULE_FILE " >all\n"
             "grep -v ___sancov_ all >exported");
  assert_string_equal(read_text("exported"), "dllEntry\nvmMain\n");
}

static void the_command_says_what_is_in_use(void **state) {
  (void)state;
  md25_ok("init mod");
  start_mod();
  assert_false(run_command("md25x"));
  assert_true(run_command("md25"));
  assert_contains(game.console, "md25: wrapping " STAND_IN_MODULE "\n");
  assert_contains(game.console, "md25: character players/demo");
  assert_contains(game.console, "mod/rules.lua");
  assert_contains(game.console, "1 as the character, and 0 as the game's own");
}

static void check_refused(const char *path, const char *reason) {
  set_variable("md25_game", path);
  start_game();
  play(1);
  stop_game();
  assert_contains(game.error, reason);
  assert_contains(game.error, "Set md25_game");
  game.error[0] = '\0';
}

static void the_real_module_is_the_games_unless_a_variable_names_one(void **state) {
  (void)state;
  copy_file(STAND_IN_MODULE, "game/baseoa/" MODULE_FILE);
  set_variable("md25_game", "");
  set_variable("fs_basepath", FORMAT("%s/game", scratch_folder()));
  pack_and_start("players/demo");
  play(1);
  assert_int_equal(count_models("major/head"), 1);
  stop_game();

  copy_file(STAND_IN_MODULE, "sent.pk3");
  check_refused("./sent.pk3", "does not end in .so");
  check_refused("./missing.so", "cannot use ./missing.so");
  check_refused("build/libmd25.so", "it is no client module");
  check_refused("out/baseoa/" MODULE_FILE, "the wrapper itself");
}

static void it_starts_afresh_for_each_map_and_survives_a_clock_that_goes_back(void **state) {
  (void)state;
  md25_ok("init mod");
  start_mod();
  int count = game.triangle_count;
  stop_game();
  game.time = 100;
  start_game();
  play(2);
  assert_int_equal(game.triangle_count, count);
  play(100);
  game.time = 100;
  game.figures[1].present = false;
  add_player(2, 0, 0);
  play(2);
  assert_int_equal(game.triangle_count, count);
  assert_string_equal(game.console, "");
}

// ---- Reloading ---------------------------------------------------------------------------------

static void saved_rules_and_sidecars_show_at_once(void **state) {
  (void)state;
  md25_ok("init mod");
  start_mod();
  int whole = game.triangle_count;
  write_mod_rules("rig.head.hidden = true");
  play_until("md25: reloaded", 1);
  assert_in_range(game.triangle_count, 1, whole - 1);

  write_mod_rules("if rig.legs:has('mine') then print('found mine') end");
  play_until("md25: reloaded", 2);
  const char *sidecar = "mod/players/demo/l_tris.md2.framegroups";
  write_text(sidecar, FORMAT("%s\n0 1 10 1 mine\n", read_text(sidecar)));
  play_until("found mine", 1);
  assert_int_equal(game.triangle_count, whole);
}

static void a_broken_mod_leaves_the_games_players_until_it_is_mended(void **state) {
  (void)state;
  md25_ok("init mod");
  md25_ok("pack mod --for quake3 -o out");
  write_mod_rules("if");
  set_variable("md25_mod", FORMAT("%s/mod", scratch_folder()));
  start_game();
  add_player(1, 0, 0);
  play(2);
  assert_contains(game.console, "rules.lua:3: error");
  assert_true(game.triangle_count == 0 && count_models("sarge") == 3);

  write_mod_rules("");
  play_until("md25: reloaded", 1);
  assert_true(game.triangle_count > 0 && count_models("sarge") == 0);
}

static void start_box(void) {
  write_sliding_box();
  pack_and_start("box.md2");
  add_player(1, 0, 0);
  play(1);
}

static void a_model_or_a_skin_that_is_packed_again_shows_at_once(void **state) {
  (void)state;
  start_box();
  game.has_mirror = true;
  write_tga("box.tga", 1, 2, (unsigned[]){0xFF0000, 0x0000FF});
  md25_ok("pack box.md2 --for quake3 -o out");
  play_until("md25: reloaded", 1);
  check_first_image("box.tga");
  assert_int_equal(game.triangle_count, 12);

  int reloads = count_of_text(game.console, "md25: reloaded");
  copy_file("build/game/players/demo/x_grenade.md2", "out/character/box.md2");
  write_text("out/character/box.md2.framegroups", "0 1 10 1 rest\n");
  play_until("md25: reloaded", reloads + 1);
  assert_true(game.triangle_count > 12);
}

static void an_edit_to_a_packed_skin_shows_if_the_engine_can_read_it(void **state) {
  (void)state;
  start_box();
  copy_file("build/game/players/demo/rifle.tga", "out/character/box.tga");
  play_until("md25: reloaded", 1);
  check_first_image("out/character/box.tga");

  write_tga("out/character/box.tga", 1, 2, (unsigned[]){1, 2}); // with its top row first
  play_until("run \"md25 pack\" again", 1);
  assert_contains(shader_text(game.triangles[0].shader), "$whiteimage");
}

static void a_bad_row_of_the_table_is_named(void **state) {
  (void)state;
  md25_ok("init mod");
  start_mod();
  write_text("mod/md25-quake3.txt", "WEAPON 2 none\nweapon two rifle\nteam 1 red 1 2 300\n");
  int whole = game.triangle_count;
  play_until("md25: reloaded", 1);
  play(20);
  assert_contains(game.console, "md25-quake3.txt:2: error: its second word must be a number");
  assert_contains(game.console, "md25-quake3.txt:3: error: give a skin");
  assert_in_range(game.triangle_count, 1, whole - 1);
}

// ---- Sounds ------------------------------------------------------------------------------------

// Four samples of 8 bits a channel, at 44100 a second.
static void write_stereo_wav(const char *path) {
  static const char bytes[] =
      "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x44\xac\0\0\x88\x58\1\0\2\0\x08\0"
      "data\x08\0\0\0\xc0\xc0\xc0\xc0\xc0\xc0\xc0\xc0";
  write_bytes(path, bytes, sizeof bytes - 1);
}

static void cues_play_the_mods_sounds_and_the_tables(void **state) {
  (void)state;
  md25_ok("init mod");
  write_stereo_wav("mod/sound/shot.wav");
  write_text("mod/md25-quake3.txt", "event 23 fire\nevent 76 wave\n"
                                    "sound hello sound/weapons/a.wav sound/weapons/b.wav\n");
  write_mod_rules("if input.wave.time == input.time then rig:cue('hello') rig:cue('quiet') end");
  start_mod();
  figure *who = &game.figures[1];
  play(20);
  who->event = FIRE;
  play(10);
  char path[64] = "";
  assert_int_equal(sscanf(game.sounds, "1 %63s", path), 1);
  assert_int_equal(count_of_text(game.sounds, "\n"), 1);
  input_file played = input_file_read(FORMAT("out/baseoa/%s", path));
  assert_int_equal(played.size, 44 + 4 * 2);
  assert_true(played.bytes[22] == 1 && played.bytes[34] == 16); // channels and bits
  assert_in_range(played.bytes[45], 0x3f, 0x40);
  free(played.bytes);

  game.sounds[0] = '\0';
  game.views = 2;
  for (int i = 1; i <= 3; i++) {
    who->event = TAUNT + 256 * i;
    who->invisible = i == 3;
    play(2);
  }
  assert_string_equal(game.sounds, "1 sound/weapons/a.wav\n1 sound/weapons/b.wav\n");
  assert_string_equal(game.console, "");
}

static void an_edit_to_a_packed_sound_is_heard_if_the_engine_can_read_it(void **state) {
  (void)state;
  static const struct {
    char format, channels, bits;
    bool heard;
  } cases[] = {{1, 1, 16, true},  {3, 1, 32, false}, {1, 1, 24, false},
               {1, 0, 16, false}, {1, 2, 16, false}, {1, 1, 8, true}};
  md25_ok("init mod");
  write_stereo_wav("mod/sound/shot.wav");
  start_mod();
  input_file wav = input_file_read("mod/sound/shot.wav");
  game.figures[1].event = FIRE;
  play(20);
  for (int i = 0; i < COUNT_OF(cases); i++) {
    wav.bytes[20] = cases[i].format;
    wav.bytes[22] = cases[i].channels;
    wav.bytes[34] = cases[i].bits;
    game.sounds[0] = game.console[0] = '\0';
    write_bytes("out/sound/shot.wav", wav.bytes, wav.size);
    play_until("md25: reloaded", 1);
    game.figures[1].event ^= 256;
    play(20);
    assert_int_equal(game.sounds[0] != '\0', cases[i].heard);
    assert_int_equal(count_of_text(game.console, "run \"md25 pack\" again"), !cases[i].heard);
  }
  free(wav.bytes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      GAME_TEST(it_exports_only_its_entry_points),
      GAME_TEST(the_command_says_what_is_in_use),
      GAME_TEST(the_real_module_is_the_games_unless_a_variable_names_one),
      GAME_TEST(it_starts_afresh_for_each_map_and_survives_a_clock_that_goes_back),
      GAME_TEST(saved_rules_and_sidecars_show_at_once),
      GAME_TEST(a_broken_mod_leaves_the_games_players_until_it_is_mended),
      GAME_TEST(a_model_or_a_skin_that_is_packed_again_shows_at_once),
      GAME_TEST(an_edit_to_a_packed_skin_shows_if_the_engine_can_read_it),
      GAME_TEST(a_bad_row_of_the_table_is_named),
      GAME_TEST(cues_play_the_mods_sounds_and_the_tables),
      GAME_TEST(an_edit_to_a_packed_sound_is_heard_if_the_engine_can_read_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
