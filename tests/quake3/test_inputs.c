// What rules are told of the game. Those here print their inputs on the console.
#include "stand_in.h"

static void start_with_rules(const char *format, const char *values) {
  md25_ok("init mod");
  write_text("mod/rules.lua",
             FORMAT("local md25 = require 'md25'\n"
                    "return md25.rules { extends = require 'demo',\n"
                    "  input = { has_flag = false, team = 0 },\n"
                    "  update = function(rig, i) print(('<%s>'):format(%s)) end }\n",
                    format, values));
  pack_and_start("mod");
}

#define assert_printed(text) assert_string_equal(strrchr(game.console, '<'), "<" text ">\n")

static void the_view_turns_between_snapshots_by_the_shorter_way(void **state) {
  (void)state;
  start_with_rules("%.0f %.0f %.0f %.0f", "i.yaw, i.pitch, i.forward, i.left");
  figure *who = add_player(1, 0, 0);
  *who = (figure){.present = true, .yaw = 350, .pitch = 340, .velocity = {100, 50, 900}};
  send_snapshot(1000);
  who->yaw = 40;
  who->pitch = 30;
  send_snapshot(1050);
  draw_frame(1010);
  assert_printed("0 -10 100 50");
  draw_frame(1040);
  assert_printed("30 20 112 -7");

  who->yaw = 130;
  who->flags = 4; // a teleport, which is not turned into
  send_snapshot(1100);
  draw_frame(1090);
  assert_printed("40 30 109 -26");
}

static void the_local_player_looks_where_the_mouse_does_unless_following(void **state) {
  (void)state;
  start_with_rules("%.0f %.0f", "i.yaw, i.pitch");
  game.spectating = false;
  add_player(game.own, 0, 0)->yaw = 10;
  game.mouse[0] = -8192;
  game.mouse[1] = 8192;
  play(1);
  assert_printed("10 0");
  game.playing = true;
  play(1);
  assert_printed("135 -45");
}

static void check_stances(figure *who) {
  play(1);
  assert_printed("machinegun true false false false 0");
  *who = (figure){.present = true, .weapon = 7, .airborne = true, .crouched = true, .team = 2};
  who->legs = 128 + 17;
  who->powerups = 1 << 7;
  play(1);
  assert_printed("railgun false true true true 2");
  *who = (figure){.present = true, .weapon = 99};
  play(1);
  assert_printed("rifle true false false false 0");
  *who = (figure){.present = true, .dead = true, .team = 1};
  play(1);
  assert_printed("rifle true false false false 1");
}

static void stances_are_the_same_for_the_local_player_and_others(void **state) {
  (void)state;
  start_with_rules("%s %s %s %s %s %d",
                   "i.weapon, i.on_ground, i.crouched, i.swimming, i.has_flag, i.team");
  check_stances(add_player(1, 0, 0));
  game.figures[1].present = game.spectating = false;
  check_stances(add_player(game.own, 0, 0));
}

static void start_counting(void) {
  start_with_rules("%d %d %d %d",
                   "i.fire.count, i.pain_left.count, i.pain_right.count, i.wave.count");
}

static void each_event_of_another_player_counts_once(void **state) {
  (void)state;
  start_counting();
  figure *who = add_player(1, 0, 0);
  play(1);
  const int events[] = {FIRE, FIRE + 256, PAIN + 512, 0, TAUNT, PAIN + 256, 1, PAIN};
  for (int i = 0; i < COUNT_OF(events); i++) {
    who->event = events[i];
    play(2);
  }
  assert_printed("2 2 1 1");

  who->event = FIRE; // with a second shot in the same snapshot
  game.loose_event.entity = 200;
  game.loose_event.number = FIRE;
  game.loose_event.player = 1;
  play(4);
  assert_printed("4 2 1 1");

  for (int i = 1; i <= 3; i++) { // in one slow frame
    who->event = FIRE + 256 * i;
    send_snapshot(game.time + 50 * i);
  }
  draw_frame(game.time + 150);
  assert_printed("7 2 1 1");
}

static void so_does_each_of_the_local_players(void **state) {
  (void)state;
  start_counting();
  game.spectating = false;
  figure *who = add_player(game.own, 0, 0);
  game.own_event_count = 65534;
  play(1);
  game.own_events[0] = FIRE;
  game.own_event_count = 65535;
  play(2);
  assert_printed("1 0 0 0");
  game.own_events[1] = TAUNT;
  game.own_event_count = 1; // two more, past the end of its 16 bits
  who->event = PAIN;
  play(2);
  assert_printed("2 1 0 1");
}

// ---- Corpses -----------------------------------------------------------------------------------

static int count_near(const triangle *triangles, int count) {
  int same = 0;
  while (same < count &&
         fabsf(triangles[same].corners[0].position[2] -
               game.triangles[same].corners[0].position[2]) < 0.01F &&
         fabsf(triangles[same].corners[0].position[1] -
               game.triangles[same].corners[0].position[1]) < 0.01F)
    same++;
  return same;
}

static void a_corpse_lies_as_its_player_did(void **state) {
  (void)state;
  pack_and_start("players/demo");
  game.has_mirror = true;
  figure *who = add_player(1, 0, 0);
  const triangle *earlier = NULL;
  for (int life = 0; life < 2; life++) {
    *who = (figure){.present = true, .yaw = 70, .weapon = 2};
    play(10);
    who->dead = true;
    play(1);
    who->yaw = 0; // toward the killer
    play(80);
    const triangle *lying = copy_triangles();
    int count = game.triangle_count;
    if (earlier) assert_true(count_near(earlier, count) < count); // each death is the next
    earlier = lying;

    game.figures[64] = *who;
    game.figures[64].client = 1;
    *who = (figure){.present = life == 0, .origin = {900, 0, 0}};
    play(1);
    assert_int_equal(count_near(lying, count), count);
    play(20);
    assert_int_equal(count_near(lying, count), count);
    game.figures[64].present = false;
  }
}

static void a_corpse_that_comes_into_sight_has_already_fallen(void **state) {
  (void)state;
  pack_and_start("players/demo");
  game.has_mirror = true;
  play(1);
  add_player(70, 0, 0)->dead = true;
  play(1);
  const triangle *first = copy_triangles();
  int count = game.triangle_count;
  assert_true(count > 0);
  for (int i = 0; i < count; i++) assert_true(first[i].corners[0].position[2] < 0);
  play(60);
  assert_int_equal(count_near(first, count), count);
}

static float top_of_frame(void) {
  float top = -INFINITY;
  for (int i = 0; i < game.triangle_count; i++)
    top = fmaxf(top, game.triangles[i].corners[0].position[2]);
  return top;
}

static void check_respawn(figure *who, bool out_of_sight) {
  *who = (figure){.present = true, .weapon = 2};
  play(20);
  float standing = top_of_frame();
  who->dead = true;
  play(80);
  assert_true(top_of_frame() < standing - 20);
  who->present = !out_of_sight;
  play(1);
  who->present = true;
  who->dead = false;
  play(1);
  assert_near(top_of_frame(), standing, 2);
}

static void a_player_who_respawns_stands_at_once(void **state) {
  (void)state;
  pack_and_start("players/demo");
  game.has_mirror = true;
  check_respawn(add_player(1, 0, 0), false);
  check_respawn(&game.figures[1], true);
  game.figures[1].present = game.spectating = false;
  check_respawn(add_player(game.own, 0, 0), false);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      GAME_TEST(the_view_turns_between_snapshots_by_the_shorter_way),
      GAME_TEST(the_local_player_looks_where_the_mouse_does_unless_following),
      GAME_TEST(stances_are_the_same_for_the_local_player_and_others),
      GAME_TEST(each_event_of_another_player_counts_once),
      GAME_TEST(so_does_each_of_the_local_players),
      GAME_TEST(a_corpse_lies_as_its_player_did),
      GAME_TEST(a_corpse_that_comes_into_sight_has_already_fallen),
      GAME_TEST(a_player_who_respawns_stands_at_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
