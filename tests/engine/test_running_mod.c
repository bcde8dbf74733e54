// What the game wrappers share: a packed mod that runs, breaks, is mended and follows its source.
#include "running_mod.h"
#include "support/box.h"
#include "support/test.h"

static running_mod *mod;
static const char *console; // all that has been printed
static md25_actor actor;
static double now;

static void print(const char *line) {
  assert_memory_equal(line, "md25: ", 6);
  console = FORMAT("%s%s\n", console, line);
}

static void save_rules(const char *folder, const char *update) {
  write_rules("speed = 0", update);
  copy_file("rules.lua", FORMAT("%s/rules.lua", folder));
}

static void write_mod(const char *folder) {
  write_sliding_box();
  copy_file("box.md2", FORMAT("%s/art/box.md2", folder));
  copy_file("box.md2.framegroups", FORMAT("%s/art/box.md2.framegroups", folder));
  write_text(FORMAT("%s/md25-mod.txt", folder),
             "character = \"art/box.md2\"\nrules = \"rules.lua\"\n");
  save_rules(folder, "rig.body:play('rest')");
}

static void make_actor(void) {
  md25_world *world = running_mod_world(mod);
  if (world) actor = md25_actor_create(world, running_mod_rules(mod), 1);
}

static void open_mod(const char *source) {
  static const char *const kinds[] = {"weapon", "sound", NULL};
  running_mod_close(mod);
  console = "";
  mod = running_mod_open(&(mod_setup){.folder = FORMAT("%s/packed", scratch_folder()),
                                      .source = source,
                                      .table = "table.txt",
                                      .table_kinds = kinds,
                                      .no_skins = true,
                                      .print = print});
  make_actor();
}

static int enter(void **state) {
  int entered = enter_scratch(state);
  write_mod("packed");
  write_mod("mine");
  write_text("packed/table.txt", "weapon v_blast blaster\n");
  return entered;
}

static int leave(void **state) {
  running_mod_close(mod);
  mod = NULL;
  return leave_scratch(state);
}

#define MOD_TEST(function) cmocka_unit_test_setup_teardown(function, enter, leave)

// Polls until a text is printed, and returns what that poll found.
static mod_change await_console(const char *text) {
  console = "";
  for (int pauses = 0; pauses < 6000; pauses++) {
    mod_change change = running_mod_poll(mod);
    if (change == MOD_REPLACED) make_actor();
    if (strstr(console, text)) return change;
    SDL_Delay(10);
  }
  fail_msg("never printed \"%s\", but:\n%s", text, console);
  return MOD_UNCHANGED;
}

static bool step(void) {
  now += 0.125;
  return running_mod_step(mod, now);
}

static const md25_scene *playing(void) {
  static md25_pose pose = {.size = sizeof pose};
  assert_true(step());
  assert_true(md25_actor_pose(running_mod_world(mod), actor, now, MD25_THIRD_PERSON, &pose));
  return pose.parts[0].scene;
}

static void runs_whichever_copy_was_saved_last(void **state) {
  (void)state;
  save_rules("mine", "rig.body:play('slide')");
  open_mod("mine");
  assert_string_equal(console, "");
  assert_string_equal(playing()->name, "slide");

  save_rules("packed", "rig.body:play('rest') -- edited");
  assert_int_equal(await_console("reloaded"), MOD_RELOADED);
  assert_string_equal(playing()->name, "rest");
  running_mod_describe(mod);
  assert_contains(console, "packed/rules.lua");

  save_rules("mine", "rig.body:play('slide') -- edited");
  assert_int_equal(await_console("reloaded"), MOD_RELOADED);
  assert_string_equal(playing()->name, "slide");
  running_mod_describe(mod);
  assert_contains(console, "mine/rules.lua");

  write_text("mine/art/box.md2.framegroups", "1 3 7 1 slide\n");
  await_console("reloaded");
  assert_near(playing()->fps, 7, 0);
}

// The scenes of the character in use, as "name:fps ".
static const char *scenes_in_use(void) {
  const char *text = "";
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = md25_character_scene(running_mod_character(mod), 0, i)); i++) {
    text = FORMAT("%s%s:%g ", text, scene->name, (double)scene->fps);
  }
  return text;
}

static void follows_the_sources_additions_though_pack_merged_them(void **state) {
  (void)state;
  write_text("mine/art/box.md2.framegroups", "0 4 10 0 slide\n0 1 10 1 rest\n");
  write_text("mine/art/box.md2.b.framegroups", "1 1 2 1 mine\n0 4 3 0 slide\n");
  write_text("other/art/box.md2.a.framegroups", "2 1 4 1 theirs\n");
  copy_file("box.tga", "mine/art/box.tga");
  run_script("rm -r packed");
  md25_ok("pack mine --game other --for quake2 -o packed");
  assert_false(exists("packed/art/box.md2.b.framegroups"));
  write_text("packed/table.txt", "");
  open_mod("gone");
  assert_string_equal(scenes_in_use(), "slide:3 rest:10 theirs:4 mine:2 ");
  open_mod("mine");
  assert_string_equal(scenes_in_use(), "slide:3 rest:10 theirs:4 mine:2 ");

  write_text("mine/art/box.md2.b.framegroups", "1 1 5 1 mine\n");
  await_console("reloaded");
  assert_string_equal(scenes_in_use(), "slide:10 rest:10 theirs:4 mine:5 ");
  write_text("mine/art/box.md2.c.framegroups", "1 1 6 1 later\n");
  await_console("reloaded");
  assert_string_equal(scenes_in_use(), "slide:10 rest:10 theirs:4 mine:5 later:6 ");
  run_script("rm mine/art/box.md2.b.framegroups");
  await_console("reloaded");
  assert_string_equal(scenes_in_use(), "slide:10 rest:10 theirs:4 later:6 ");

  write_text("mine/art/character.new.lua", "return {}");
  await_console("mine/art/character.new.lua: warning: it has changed; run \"md25 pack\" again");
}

static void keeps_the_packed_models(void **state) {
  (void)state;
  open_mod("mine");
  write_text("mine/art/box.md2", "no model");
  await_console("mine/art/box.md2: warning: it has changed; run \"md25 pack\" again");
  assert_string_equal(playing()->name, "rest");
}

static void asks_for_a_pack_when_the_source_names_other_rules(void **state) {
  (void)state;
  open_mod("mine");
  copy_file("mine/rules.lua", "mine/other.lua");
  write_text("mine/md25-mod.txt", "character = \"art/box.md2\"\nrules = \"other.lua\"\n");
  await_console("md25-mod.txt: warning: it has changed; run \"md25 pack\" again");
  assert_string_equal(playing()->name, "rest");
}

static void runs_without_a_source_that_has_gone(void **state) {
  (void)state;
  open_mod("gone");
  assert_contains(console, "gone");
  assert_string_equal(playing()->name, "rest");
}

static void starts_once_it_is_mended(void **state) {
  (void)state;
  save_rules("packed", "rig.body:play(");
  open_mod(NULL);
  assert_contains(console, "packed/rules.lua:4: error: ");
  assert_null(running_mod_world(mod));
  assert_false(step());

  save_rules("packed", "rig.body:play('slide')");
  assert_int_equal(await_console("reloaded"), MOD_REPLACED);
  assert_string_equal(playing()->name, "slide");

  save_rules("packed", "rig.body:play(");
  assert_int_equal(await_console("runs on as it was"), MOD_UNCHANGED);
  assert_string_equal(playing()->name, "slide");
}

static void follows_a_new_manifest(void **state) {
  (void)state;
  write_text("packed/md25-mod.txt", "character\n");
  open_mod(NULL);
  assert_contains(console, "md25-mod.txt:1: error: ");
  write_mod("packed");
  assert_int_equal(await_console("reloaded"), MOD_REPLACED);
  assert_string_equal(playing()->name, "rest");
}

static void gives_way_while_rules_keep_failing(void **state) {
  (void)state;
  save_rules("packed", "assert(input.speed > 0)");
  open_mod(NULL);
  md25_world *world = running_mod_world(mod);
  md25_input speed = running_mod_input(mod, "speed");
  assert_int_equal(running_mod_input(mod, "undeclared").id, 0);
  assert_false(step()); // it has never run

  md25_actor_set_number(world, actor, speed, 1);
  assert_true(step());
  md25_actor_set_number(world, actor, speed, 0);
  for (int i = 1; i <= 8; i++) assert_int_equal(step(), i < 4);
}

static void reads_the_table_as_people_save_it(void **state) {
  (void)state;
  write_text("packed/table.txt", "\xEF\xBB\xBF# remark\r\n\r\nweapon\tV_Blast  blaster # old\r\n"
                                 "Weapon v_blast pistol\rsound step a.wav\xC2\xA0"
                                 "b.wav");
  open_mod(NULL);
  const game_table *table = running_mod_table(mod);
  assert_int_equal(table->row_count, 3);
  assert_string_equal(game_table_find(table, "weapon", "V_BLAST")->values[0], "pistol");
  assert_null(game_table_find(table, "sound", "v_blast"));
  const table_row *sound = game_table_find(table, "sound", "step");
  assert_int_equal(sound->line, 5);
  assert_int_equal(sound->value_count, 2);
  assert_string_equal(sound->values[1], "b.wav");
}

static void names_a_mistake_in_the_table(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"\nwepon a b", "table.txt:2: error: no line starts with \"wepon\"; did you mean weapon?"},
      {"sound step", "table.txt:1: error: \"sound\" needs a name and a value"},
      {"sound x 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7", "table.txt:1: error: a line has at most 16"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_text("packed/table.txt", cases[i][0]);
    open_mod(NULL);
    assert_contains(console, cases[i][1]);
    assert_null(running_mod_world(mod));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      MOD_TEST(runs_whichever_copy_was_saved_last),
      MOD_TEST(follows_the_sources_additions_though_pack_merged_them),
      MOD_TEST(keeps_the_packed_models),
      MOD_TEST(asks_for_a_pack_when_the_source_names_other_rules),
      MOD_TEST(runs_without_a_source_that_has_gone),
      MOD_TEST(starts_once_it_is_mended),
      MOD_TEST(follows_a_new_manifest),
      MOD_TEST(gives_way_while_rules_keep_failing),
      MOD_TEST(reads_the_table_as_people_save_it),
      MOD_TEST(names_a_mistake_in_the_table)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
