// md25_actor_bounds, against the vertices that are drawn.
#include "support/demo.h"
#include "support/play.h"
#include "support/quake3.h"
#include "support/rigs.h"

#include <math.h>
#include <stdio.h>

// Checks that the box holds a pose. Returns its longest side over that of the vertices' own box.
static double check_pose(const md25_box *box, double time) {
  static md25_pose pose = {.size = sizeof pose};
  static point vertices[MAX_VERTICES];
  assert_true(md25_actor_pose(fixture.world, fixture.actor, time, MD25_THIRD_PERSON, &pose));
  double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
  for (int p = 0; p < pose.part_count; p++) {
    for (int i = 3 * place_vertices(&pose.parts[p], vertices); i-- > 0;) {
      double value = (double[]){vertices[i / 3].x, vertices[i / 3].y, vertices[i / 3].z}[i % 3];
      if (value < low[i % 3]) low[i % 3] = value;
      if (value > high[i % 3]) high[i % 3] = value;
    }
  }
  double allowed = 0, needed = 0;
  for (int axis = 0; axis < 3; axis++) {
    if (!(box->low[axis] <= low[axis] && high[axis] <= box->high[axis]))
      fail_msg("at %g s, %g to %g is outside %g to %g", time, low[axis], high[axis], box->low[axis],
               box->high[axis]);
    allowed = fmax(allowed, box->high[axis] - box->low[axis]);
    needed = fmax(needed, high[axis] - low[axis]);
  }
  return allowed / needed;
}

// Returns how loose the box is, on average.
static double play_within_bounds(int steps) {
  double looseness = 0;
  step(0);
  for (int i = 0; i < steps; i++) {
    double before = fixture.now;
    if (i % 40 < 30) change_any_input(); // and otherwise it may sleep
    step(before + random_between(0.005, 0.12));
    md25_box box;
    assert_true(md25_actor_bounds(fixture.world, fixture.actor, &box));
    check_pose(&box, random_between(before, fixture.now));
    check_pose(&box, fixture.now + random_between(0, 3));
    looseness += check_pose(&box, fixture.now) / steps;
  }
  return looseness;
}

TEST(stock_players_stay_in_boxes_that_are_of_some_use) {
  seed_random(41);
  for (int i = 0; i < STOCK_PLAYER_COUNT; i++) {
    load_stock_player(i, "");
    double looseness = play_within_bounds(400);
    print_message("%s: %.2f times the size\n", stock_players[i].rules, looseness);
    assert_true(looseness < 3.5);
  }
}

// Each tick may give any part any placement, scenes and weights, in range or not.
#define WILD_RULES                                                                                 \
  "local function any(most) return math.random(3) == 1 and (math.random() * 2 - 1) * most or 0 "   \
  "end "                                                                                           \
  "for _, name in ipairs { %s } do local part = rig[name] local act = math.random(9) "             \
  "  if act == 1 then part.yaw, part.pitch, part.roll = any(400), any(90), any(90) end "           \
  "  if act == 2 then part.hidden = math.random(4) == 1 end "                                      \
  "  if act > 7 and not (name == 'torso' and part:bone(0)) then "                                  \
  "    part.x, part.y, part.z, part.scale = any(40), any(40), any(40), 2 ^ any(2) end "            \
  "  if part.first_scene then "                                                                    \
  "    if act == 3 then part.aim = any(100) end "                                                  \
  "    if act == 4 then part.frame2, part.lerpfrac = math.random(0, 30), any(2) end "              \
  "    if act == 5 then part.frame3, part.lerpfrac3 = math.random(0, 30), any(1) end "             \
  "    if act == 6 then part.frame = math.random(0, 30) end "                                      \
  "    if act == 7 then part:play(math.random(0, 3), { fade = math.random() }) end "               \
  "  end "                                                                                         \
  "end %s"

static void play_wildly(const char *character, const char *parts, const char *more) {
  if (!load_character(character) || !load_update(text_of(WILD_RULES, parts, more)))
    fail_msg("%s", messages);
  play_within_bounds(1000);
}

TEST(so_does_whatever_rules_can_do) {
  seed_random(42);
  play_wildly(DEMO_DIR, "'legs', 'torso', 'head', 'weapon', 'flag'", "");
  put_quake3_player("q3");
  play_wildly("q3", "'legs', 'torso', 'head', 'weapon'", "");

  put_blob("tags/a.md3", make_md3(8, "s=", "turned"));
  put_text("tags/character.lua",
           "return { parts = { { name = 'a', model = 'a.md3' }, "
           "{ name = 'b', model = 'a.md3', parent = 'a', at = 'turned' }, "
           "{ name = 'c', model = 'a.md3', parent = 'b', at = 'turned' } } }");
  play_wildly("tags", "'a', 'b', 'c'", "");

  put_blob("rig/a.iqm", make_rig((rig_options){0}));
  put_blob("rig/gun.md2", make_md2(40, NULL));
  put_text("rig/character.lua",
           "return { parts = { { name = 'legs', model = 'a.iqm' }, "
           "{ name = 'torso', parent = 'legs', bones = 'spine1' }, "
           "{ name = 'gun', model = 'gun.md2', parent = 'torso', at = 'r hand' }, "
           "{ name = 'kite', model = 'gun.md2', parent = 'torso', at = 'far' } }, attachments = "
           "{ ['a.iqm'] = { far = { bone = 'r hand', offset = { 0, 3000, 0 } } } } }");
  play_wildly("rig", "'legs', 'torso', 'gun', 'kite'",
              "rig.legs:turn_bone({ 0, 30 }, any(90), any(90), 0) if math.random(2) == 1 then "
              "rig.legs:set_bone(math.random(0, 20), any(200), any(200), any(200), 0, 0, 0) end");
  play_wildly("/usr/share/assimp/models/IQM/mrfixit.iqm", "",
              "rig.body:turn_bone({ 0, 60 }, any(90), any(90), any(90))");
}

TEST(a_great_many_scenes_share_one_extent) {
  static char sidecar[100 * 16];
  for (int i = 0, used = 0; i < 100; i++)
    used += snprintf(sidecar + used, 16, "0 64 10 1 s%d\n", i);
  assert_true(load_sidecar(sidecar) && load_update("rig.body:play('s99')"));
  play_within_bounds(40);
}

TEST(a_scene_that_faded_out_while_the_actor_slept_no_longer_counts) {
  assert_true(load_sidecar("0 1 10 1 near\n60 1 10 1 far") &&
              load_update("rig.body:play(input.a == 0 and 'far' or 'near', { fade = 0.5 })"));
  step(0);
  set_number("a", 1);
  md25_box fading, box;
  step_to(0.3);
  assert_true(md25_actor_bounds(fixture.world, fixture.actor, &fading));
  step_to(1);
  assert_int_equal(md25_world_awake(fixture.world), 0);
  assert_true(md25_actor_bounds(fixture.world, fixture.actor, &box));
  check_pose(&box, 1);
  assert_near(fading.high[0] - box.high[0], 60, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(stock_players_stay_in_boxes_that_are_of_some_use),
      FIXTURE_TEST(so_does_whatever_rules_can_do),
      FIXTURE_TEST(a_great_many_scenes_share_one_extent),
      FIXTURE_TEST(a_scene_that_faded_out_while_the_actor_slept_no_longer_counts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
