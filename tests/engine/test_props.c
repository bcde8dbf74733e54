// Walking among props and shooting them, and md25 clip.
#include "../plugin/support/maps.h"
#include "support/results.h"
#include "support/test.h"

#include "workbench/prop_view.h"

static host owner;
static live_session live;
static prop_view scenery;
static controller hero;

static void open_prop_view(prop_setup setup) {
  static prop_setup kept;
  kept = setup;
  assert_true(host_open(&owner, NULL, 0));
  assert_true(live_session_open(&live, &owner, &(simulation_setup){.hz = 60}, &(net_setup){0}));
  assert_true(prop_view_open(&scenery, &owner, &kept, 1));
  controller_init(&hero, live.current->session.inputs);
  hero.obstacles = &scenery.props;
}

static void close_prop_view(void) {
  prop_view_close(&scenery);
  live_session_close(&live);
  host_close(&owner);
}

static void hold(const char *keys, double seconds) {
  Uint8 held[SDL_NUM_SCANCODES] = {0};
  for (; *keys; keys++) held[SDL_SCANCODE_A + *keys - 'a'] = 1;
  for (int tick = 0; tick < seconds * 60; tick++) {
    controller_update(&hero, held, 1.0 / 60);
    assert_true(live_session_tick(&live));
    prop_view_tick(&scenery, live.current, &hero);
  }
}

// The table's top is from 64 to 136 along X, and from 41 to 44 up.
#define TABLE                                                                                      \
  (prop_setup) {                                                                                   \
    "props/table", 100, 0, 0, NULL                                                                 \
  }

static void the_player_walks_into_the_table_and_slides_along_it(void **state) {
  (void)state;
  open_prop_view(TABLE);
  hold("w", 1);
  assert_near(hero.position[0], 64 - 16, 0.02);
  controller_turn(&hero, 30, 0);
  hold("w", 0.2);
  assert_near(hero.position[0], 64 - 16, 0.1);
  assert_near(hero.position[1], 300 * 0.5 * 0.2, 0.5);
  hold("w", 1);
  assert_true(hero.position[0] > 200 && hero.position[2] == 0);
  close_prop_view();
}

static void the_player_stands_on_the_table_and_falls_off_it(void **state) {
  (void)state;
  open_prop_view(TABLE);
  hold("w", 0.5);
  controller_jump(&hero);
  hold("w", 0.3);
  hold("", 1);
  assert_near(hero.position[2], 44, 0.02);
  assert_true(hero.on_ground->number == 1);
  for (int tick = 0; tick < 60 && hero.on_ground->number == 1; tick++) hold("w", 1.0 / 60);
  assert_near(hero.position[0], 136 + 16, 5.1);
  hold("", 1);
  assert_true(hero.position[2] == 0 && hero.on_ground->number == 1);
  close_prop_view();
}

static void the_player_crawls_under_the_table_and_cannot_rise_there(void **state) {
  (void)state;
  open_prop_view(TABLE);
  hold("wc", 1);
  controller_jump(&hero);
  hold("", 0.1);
  assert_near(hero.position[0], 100, 3);
  assert_true(hero.crouched->number == 1 && hero.position[2] <= 1);
  hold("w", 1);
  assert_true(hero.position[0] > 200 && hero.crouched->number == 0);
  close_prop_view();
}

static void the_player_walks_up_a_ramp_and_down_again(void **state) {
  (void)state;
  copy_file("build/game/props/table/table.md2", "ramp/m.md2");
  write_text(
      "ramp/character.lua",
      "return { parts = { { name = 'body', model = 'm.md2' } }, shapes = { body = { prisms = { {"
      "outline = { {0,-99}, {300,-99}, {300,99}, {0,99} }, bottom = 0, top = { 0, 0.5, 0 } } } } } "
      "}");
  open_prop_view((prop_setup){"ramp", 50, 0, 0, NULL});
  for (int tick = 0; tick < 110; tick++) {
    hold(tick < 50 ? "w" : "s", 1.0 / 60);
    assert_near(hero.position[2], fmax(0, (hero.position[0] + 16 - 50) / 2), 0.05);
    assert_true(hero.on_ground->number == 1 && (tick != 49 || hero.position[2] > 90));
  }
  close_prop_view();
}

static void a_shot_makes_its_target_flinch_on_that_side(void **state) {
  (void)state;
  static const struct {
    double facing, yaw;
    const char *scene;
  } cases[] = {{180, 2, "pain_right"},
               {180, -2, "pain_left"},
               {0, 2, "pain_left"},
               {0, -2, "pain_right"},
               {180, 20, "aimW"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    open_prop_view((prop_setup){"players/demo", 100, 0, cases[i].facing, NULL});
    controller_turn(&hero, cases[i].yaw, 2);
    hold("", 0.5);
    inputs_signal(hero.inputs, inputs_find(hero.inputs, "fire"), 0.5);
    hold("", 0.1);
    assert_string_equal(scenery.props.items->pose.parts[1].scene->name, cases[i].scene);
    close_prop_view();
  }
}

static void clip_prints_a_sprite_as_it_is_drawn(void **state) {
  (void)state;
  new_map();
  add_sector(-1600, 0);
  add_loop("-999,-999 999,-999 999,999 -999,999", -1);
  add_sector(-1280, -320);
  add_loop("-100,-10 10,-10 10,50 -100,50", 0);
  set_sprite(add_sprite(5, 1, 0, 0, 0), ANGLE, 512);
  size_t size = 0;
  const uint8_t *map = finish_map(&size);
  write_bytes("_clipshape4.map", map, size);
  assert_string_equal(md25_ok("clip . --at -90 40 --picnum 5"),
                      "top\tbottom\n-1600\t-1280\n-320\t0\n");
  assert_string_equal(md25_ok("clip _clipshape4.map --picnum 5 --at=90,-40"), "top\tbottom\n");
  md25_fails("clip . --picnum 6 --at 0 0", 1, "there is no shape for picnum 6");
  md25_fails("clip . --picnum 5 --at 0 0 --floor-aligned", 1, "has only upright layers");
  md25_fails("clip . --picnum 5 --at 0", 2, "--at needs two numbers");
  md25_fails("view --prop props/table", 2, "such as props/table@100,0");
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(the_player_walks_into_the_table_and_slides_along_it),
                                     TEST(the_player_stands_on_the_table_and_falls_off_it),
                                     TEST(the_player_crawls_under_the_table_and_cannot_rise_there),
                                     TEST(the_player_walks_up_a_ramp_and_down_again),
                                     TEST(a_shot_makes_its_target_flinch_on_that_side),
                                     TEST(clip_prints_a_sprite_as_it_is_drawn)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
