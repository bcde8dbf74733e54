// Skeletal characters: sets of bones, masks, spines, controls and borrowed scenes.
#include "support/link.h"
#include "support/rigs.h"

#include <math.h>
#include <string.h>

#define HALVES                                                                                     \
  "{ name = 'legs', model = 'a.iqm' }, { name = 'torso', parent = 'legs', bones = 'spine1', "      \
  "spine = { 'spine1', 'spine2' } }"

static bool load_parts(const char *parts) {
  put_blob("p/a.iqm", make_rig((rig_options){0}));
  put_blob("p/b.iqm", make_rig((rig_options){.large = true, .legs = 1.5F, .still = true}));
  put_text("p/skin.tga", "");
  put_text("p/character.lua", text_of("return { parts = {\n%s } }", parts));
  return load_character("p");
}

static void start(const char *parts, const char *update) {
  if (!load_parts(parts) || !load_update(update)) fail_msg("%s", messages);
  step(0);
}

// Where a bone is, and its pitch and yaw, to a tenth.
static const char *bone_in(const md25_part *part, const char *name) {
  float m[16];
  assert_true(md25_part_attachment(part, name, m));
  double values[] = {m[12], m[13], m[14], -asin(fmax(-1, fmin(m[2], 1))) * 180 / acos(-1),
                     fabsf(m[2]) > 0.9999F ? 0 : yaw_of(m)};
  for (int i = 0; i < COUNT(values); i++) values[i] = round(values[i] * 10) / 10 + 0.0;
  return text_of("%g %g %g pitch %g yaw %g", values[0], values[1], values[2], values[3], values[4]);
}

#define assert_bone(part, name, expected) assert_string_equal(bone_in(posed(part), name), expected)

static double lowest_vertex(const char *part) {
  md25_vertex vertices[256];
  double lowest = INFINITY;
  for (int i = md25_part_vertices(posed(part), vertices, COUNT(vertices)); i-- > 0;)
    lowest = fmin(lowest, vertices[i].position[2]);
  return lowest;
}

// ---- Blending and skinning ---------------------------------------------------------------------

TEST(slots_blend_bones_by_rotation_and_vertices_follow) {
  start("{ name = 'body', model = 'a.iqm' }", "rig.body.frame2, rig.body.lerpfrac = 'crouch', 0.5");
  assert_int_equal(posed("body")->mesh->bone_count, 37);
  // Halfway, the thigh is at 45 degrees and still 10 long, which blending its ends would not give.
  assert_bone("body", "l calf", "7.1 3 7.9 pitch 0 yaw 0");
  md25_vertex vertices[111];
  assert_int_equal(md25_part_vertices(posed("body"), vertices, COUNT(vertices)), 111);
  int thigh = 3 * 33;
  assert_string_equal(md25_mesh_attachment(posed("body")->mesh, 33), "l thigh");
  assert_near(vertices[thigh + 2].position[0], 0.5 * sqrt(0.5), 1e-3);
  assert_near(vertices[thigh + 2].position[2], 15 + 0.5 * sqrt(0.5), 1e-3);
  assert_near(vertices[thigh].normal[0], -sqrt(0.5), 1e-3);
}

TEST(a_vertex_model_rides_a_bone_and_the_host_reads_root_motion) {
  put_blob("p/gun.md2", make_md2(1, NULL));
  start(HALVES ", { name = 'gun', model = 'gun.md2', parent = 'torso', at = 'L Hand' }",
        "rig.legs.yaw = 90");
  const float *m = posed("gun")->matrix;
  assert_string_equal(text_of("%.0f %.0f %.0f", m[12], m[14], yaw_of(m)), "-4 19 90");
  float motion[3];
  assert_true(md25_mesh_root_motion(posed("legs")->mesh, 2, 5, motion));
  assert_string_equal(text_of("%g %g %g", motion[0], motion[1], motion[2]), "9 0 0");
  assert_false(md25_mesh_root_motion(posed("gun")->mesh, 0, 0, motion));
}

// ---- Sets and masks ----------------------------------------------------------------------------

TEST(an_upper_body_plays_over_any_stance) {
  static const char *const cases[][3] = {
      {"idle", "0 0 26 pitch 30 yaw 0", "0 3 0 pitch 0 yaw 0"},
      {"crouch", "0 0 16 pitch 30 yaw 0", "10 3 0 pitch 0 yaw 0"}};
  for (int i = 0; i < COUNT(cases); i++) {
    start(
        HALVES,
        text_of(
            "rig.legs:play('%s') rig.torso:play('inherit') rig.torso:oneshot('flinch', input.hit)",
            cases[i][0]));
    assert_non_null(strstr(bone_in(posed("torso"), "spine1"), "pitch 0"));
    signal_at("hit", 1);
    step(1.05);
    assert_non_null(strstr(bone_in(posed("torso"), "spine1"), "pitch 15"));
    step(1.15);
    assert_bone("torso", "spine1", cases[i][1]);
    assert_bone("legs", "l foot", cases[i][2]);
  }
  assert_int_equal(posed("legs")->mesh->index_count, 3 * 10);
  assert_int_equal(posed("torso")->mesh->index_count, 3 * 27);
}

// The flinch was made standing. Played whole, or with its root, it lifts a crouching body.
TEST(a_masked_scene_never_levitates) {
  static const char *const masks[] = {"// @bones spine1 \"l upperarm\"", "// @bones pelvis, spine+",
                                      "// @bones"};
  for (int i = 0; i < COUNT(masks); i++) {
    put_text("p/a.iqm.framegroups",
             text_of("0 1 10 1 idle\n1 1 10 1 crouch\n6 2 10 0 f %s\n6 2 10 0 g %s", masks[i],
                     masks[i]));
    start("{ name = 'body', model = 'a.iqm' }",
          "rig.body:play('crouch') rig.body:oneshot({ 'f', 'g' }, input.hit)");
    connect_link(MD25_WIRE_FULL);
    for (int hit = 0; hit < 6; hit++) {
      signal_at("hit", fixture.now + 0.01);
      step_to(fixture.now + 0.15);
      send_snapshot();
      assert_bone("body", "spine1", i < 2 ? "0 0 16 pitch 30 yaw 0" : "0 0 26 pitch 30 yaw 0");
      assert_string_equal(bone_in(received_at("body", fixture.now), "l foot"),
                          i < 2 ? "10 3 0 pitch 0 yaw 0" : "0 3 0 pitch 0 yaw 0");
    }
  }
}

TEST(a_scene_keeps_its_cues_and_the_other_half_does_not_repeat_them) {
  put_text("p/a.iqm.framegroups",
           "0 1 10 1 idle\n2 4 10 1 run // @cue 1 step\n6 2 10 0 shoot // @cue 0 shot");
  assert_true(load_parts(HALVES) && load_rules(NULL));
  set_number("forward", 300);
  step(0);
  signal_at("fire", 0.2);
  step(0.35);
  assert_scene("legs", "run");
  assert_scene("torso", "shoot");
  step(0.6);
  assert_string_equal(fixture.cues, "step@0.100 shot@0.200 step@0.500 ");
}

#define MASKED                                                                                     \
  "0 1 10 1 idle\n1 1 10 1 crouch\n2 4 10 1 run // @cue 1 step\n6 2 2 0 f // @bones spine1"

TEST(the_stance_beneath_a_masked_scene_changes_and_keeps_its_cues_and_phase) {
  put_text("p/a.iqm.framegroups", MASKED);
  const char *update =
      "rig.body:play(input.a == 0 and 'run' or 'crouch') rig.body:oneshot('f', input.hit)";
  start("{ name = 'body', model = 'a.iqm' }", update);
  signal_at("hit", 0.005);
  step_to(1.5);
  assert_string_equal(fixture.cues, "step@0.100 step@0.500 step@0.900 step@1.300 ");
  assert_blend("body", "5:1");
  signal_at("hit", 1.5);
  step_to(1.7);
  set_number("a", 1);
  step_to(1.8);
  connect_link(MD25_WIRE_FULL);
  send_snapshot();
  assert_bone("body", "spine1", "0 0 16 pitch 30 yaw 0");
  assert_string_equal(bone_in(received_at("body", fixture.now), "l foot"), "10 3 0 pitch 0 yaw 0");
}

TEST(a_lenders_mask_drops_the_bones_that_the_borrower_lacks) {
  put_text("p/a.iqm.framegroups", MASKED " ponytail0+");
  start("{ name = 'body', model = 'b.iqm', borrow = { 'a.iqm' } }",
        "rig.body:play('crouch') rig.body:play('f')");
  assert_bone("body", "pelvis", "0 0 15 pitch 0 yaw 0");
  assert_non_null(strstr(bone_in(posed("body"), "spine1"), "pitch 30"));
}

// ---- Control -----------------------------------------------------------------------------------

TEST(aim_and_twist_spread_along_the_spine) {
  start(HALVES, "rig.torso.aim, rig.torso.yaw = 40, 60");
  assert_bone("torso", "spine", "0 0 23 pitch 0 yaw 0");
  assert_bone("torso", "spine1", "0 0 26 pitch 20 yaw 30");
  assert_non_null(strstr(bone_in(posed("torso"), "head"), "pitch 40 yaw 60"));
}

TEST(rules_find_read_turn_set_and_aim_bones) {
  static const char *const cases[][3] = {
      {"b:turn_bone('l thigh', 0, -90)", "l calf", "10 3 20 pitch -90 yaw 0"},
      {"b:turn_bone({ 'spine', 'spine2' }, 10)", "head", "0 0 34 pitch 0 yaw 30"},
      {"b:set_bone('head', 1, 2, 3, 45)", "head", "1 2 35 pitch 0 yaw 45"},
      {"b.yaw = 90 b:aim_bone('head', 10, 0, 44)", "head", "0 0 34 pitch -45 yaw 0"},
      {"b:aim_bone('head', 0, 10, 34, 25)", "head", "0 0 34 pitch 0 yaw 25"},
      {"b:turn_bone('neck', 20, 10, 5) b:set_bone('head', b:bone_transform('neck', true))", "neck",
       "0 0 32 pitch 10 yaw 20"}};
  for (int i = 0; i < COUNT(cases); i++) {
    start("{ name = 'body', model = 'a.iqm' }",
          text_of("local b = rig.body b.yaw = 0 if input.a == 0 then %s end", cases[i][0]));
    assert_bone("body", cases[i][1], cases[i][2]);
    set_number("a", 1);
    step(1);
    assert_bone("body", "head", "0 0 34 pitch 0 yaw 0");
  }
  start(HALVES, "rig.legs:play('crouch') rig.torso:turn_bone('neck', 20, 10, 5) "
                "print(rig.legs:bone('nose'), select(3, rig.legs:bone(0)), ('%.0f "
                "'):rep(6):format(rig.torso:bone_transform('neck')), rig.legs:bone('NECK'))");
  assert_message("print: nil nil 0 0 22 20 10 5  4 neck 3");
}

TEST(the_hosts_controls_last_a_step_and_all_cross_the_wire) {
  for (int mode = MD25_WIRE_FULL; mode <= MD25_WIRE_CLASSIC; mode++) {
    start(HALVES,
          "rig.torso.aim = input.time * 20 rig.legs:turn_bone('l thigh', 0, -input.time * 45)");
    connect_link((md25_wire_mode)mode);
    send_snapshot();
    step(2);
    md25_bone_control look = {sizeof look, MD25_TURN_BONES, 1, 5, 5, {0}, {70, 0, 0}};
    assert_true(md25_actor_control(fixture.world, fixture.actor, &look));
    send_snapshot();
    assert_string_equal(bone_in(received_at("torso", 2), "head"), bone_in(posed("torso"), "head"));
    assert_non_null(strstr(bone_in(posed("torso"), "head"), "pitch 40 yaw 70"));
    assert_string_equal(bone_in(received_at("legs", 1), "l calf"), "7.1 3 12.9 pitch -45 yaw 0");
    step(3);
    assert_non_null(strstr(bone_in(posed("torso"), "head"), "pitch 60 yaw 0"));
    look.last = 37;
    assert_false(md25_actor_control(fixture.world, fixture.actor, &look));
  }
}

TEST(an_actors_first_control_needs_memory_and_a_tick_that_fails_keeps_the_last) {
  start(HALVES, "if input.time > 0.5 then rig.torso:turn_bone('head', input.time * 10) end "
                "assert(input.time ~= 4)");
  md25_bone_control look = {sizeof look, MD25_TURN_BONES, 1, 5, 5, {0}, {70, 0, 0}};
  refuse_only_allocation = allocations_made;
  assert_false(md25_actor_control(fixture.world, fixture.actor, &look));
  assert_message("out of memory");
  step(2);
  assert_false(try_step(4));
  assert_message("assertion failed");
  assert_non_null(strstr(bone_in(posed("torso"), "head"), "yaw 20"));

  uint8_t bytes[4096];
  int size = md25_actor_save(fixture.world, fixture.actor, bytes, sizeof bytes);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, bytes, size));
  assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
  assert_non_null(strstr(bone_in(posed("torso"), "head"), "yaw 20"));
}

// ---- Borrowing ---------------------------------------------------------------------------------

TEST(a_rig_of_52_bones_plays_the_scenes_of_one_of_37) {
  start("{ name = 'body', model = 'b.iqm', borrow = { 'a.iqm' } }",
        "rig.body:play(input.name == '' and 'idle' or input.name, { fade = 0 })");
  assert_int_equal(posed("body")->mesh->bone_count, 52);
  assert_bone("body", "pelvis", "0 0 30 pitch 0 yaw 0");
  set_text("name", "crouch");
  step(1);
  assert_bone("body", "pelvis",
              "0 0 15 pitch 0 yaw 0"); // its own thigh lower, and not the lender's
  assert_bone("body", "l foot", "15 3 0 pitch 0 yaw 0");
  set_text("name", "run");
  for (int i = 0; i < 4; i++) {
    step(2 + i * 0.1);
    assert_near(lowest_vertex("body"), 0, 0.01);
  }
  set_text("name", "flinch");
  step(3);
  // Bones of its own keep their rest pose, and follow their parents.
  assert_bone("body", "spine3", "3 0 41.2 pitch 30 yaw 0");
  assert_bone("body", "gear16", "4.6 0 46 pitch 30 yaw 0");
  assert_non_null(strstr(bone_in(posed("body"), "l forearm"), "pitch -60"));
}

TEST(a_map_joins_other_names_and_nameless_poses_need_a_skeleton) {
  put_blob("p/c.iqm", make_rig((rig_options){.hips = "hips"}));
  put_blob("p/poses.iqm", make_rig((rig_options){.poses_alone = true}));
  static const char *const borrowings[][2] = {
      {"model = 'b.iqm', borrow = { { from = 'c.iqm', map = { pelvis = 'hips' } } }",
       "0 0 15 pitch 0 yaw 0"},
      {"model = 'b.iqm', borrow = { { from = 'poses.iqm', skeleton = 'a.iqm' } }",
       "0 0 15 pitch 0 yaw 0"},
      {"model = 'a.iqm', borrow = { { from = 'poses.iqm', as = 'other' } }",
       "0 0 10 pitch 0 yaw 0"}};
  for (int i = 0; i < COUNT(borrowings); i++) {
    start(text_of("{ name = 'body', %s }", borrowings[i][0]),
          "rig.body:play('crouch') print(rig.body:has('other'))");
    assert_bone("body", "pelvis", borrowings[i][1]);
    assert_message(i == 2 ? "print: true" : "print: false");
  }
}

TEST(a_borrowed_scene_can_be_told_to_loop_or_not) {
  for (int loop = 0; loop < 2; loop++) {
    put_text("p/a.iqm.framegroups", text_of("2 4 10 %d run", !loop));
    start(text_of("{ name = 'body', model = 'b.iqm', borrow = { { from = 'a.iqm', loop = %s } } }",
                  loop ? "true" : "false"),
          "rig.body:play('run')");
    step(0.5);
    assert_blend("body", loop ? "4:1" : "6:1"); // after its own one pose
  }
}

TEST(a_thorough_load_lists_what_matched) {
  load_parts("{ name = 'body', model = 'b.iqm', borrow = { 'a.iqm' } }");
  assert_silent();
  md25_character_options options = {.size = sizeof options, .thorough = true};
  md25_character_free(md25_character_load(&test_host, "p", &options));
  assert_non_null(strstr(messages, "34 bones of p/b.iqm match: pelvis, r thigh,"));
  assert_non_null(strstr(messages, "18 bones of p/b.iqm stay at rest: spine3, gear0,"));
  assert_non_null(
      strstr(messages, "3 bones of p/a.iqm are dropped: ponytail0, ponytail1, ponytail2\n"));
}

TEST(slips_are_named) {
  static const char *const cases[][2] = {
      {"{ name = 'legs', model = 'a.iqm' }, { name = 'torso', parent = 'legs', bones = 'spien1' }",
       "has no bone \"spien1\"; did you mean \"spine1\"?"},
      {"{ name = 'legs', model = 'a.iqm' }, { name = 'torso', bones = 'spine1' }",
       "give it a new name and a parent"},
      {"{ name = 'legs', model = 'gun.md2' }, { name = 'torso', parent = 'legs', bones = 'spine1' "
       "}",
       "gun.md2 has no bones"},
      {"{ name = 'body', model = 'a.iqm', spine = { 'neck', 'spine' } }",
       "list the spine from the hips up"},
      {"{ name = 'body', model = 'a.iqm', borrow = { 'gun.md2' } }", "gun.md2 has no bones"},
      {"{ name = 'body', model = 'b.iqm', borrow = { 'poses.iqm' } }", "add skeleton = \"FILE\""},
      {"{ name = 'body', model = 'b.iqm', borrow = { { from = 'a.iqm', map = { pelvis = 'pelvs' } "
       "} } }",
       "did you mean \"pelvis\"?"}};
  put_blob("p/gun.md2", make_md2(1, NULL));
  put_blob("p/poses.iqm", make_rig((rig_options){.poses_alone = true}));
  for (int i = 0; i < COUNT(cases); i++) {
    assert_false(load_parts(cases[i][0]));
    assert_non_null(strstr(messages, "p/character.lua:2: error: "));
    assert_message(cases[i][1]);
  }
  put_text("p/a.iqm.framegroups", "0 1\n6 2 // @bones nekc");
  assert_false(load_parts(HALVES));
  assert_message(
      "a.iqm.framegroups:2: error: p/a.iqm has no bone \"nekc\"; did you mean \"neck\"?");
  remove_file("p/a.iqm.framegroups");
  assert_true(load_parts(HALVES) && load_update("rig.torso:turn_bone('haed', 1)"));
  assert_false(try_step(0));
  assert_message("r.lua:1: error: unknown bone \"haed\"; did you mean \"head\"?");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(slots_blend_bones_by_rotation_and_vertices_follow),
      FIXTURE_TEST(a_vertex_model_rides_a_bone_and_the_host_reads_root_motion),
      FIXTURE_TEST(an_upper_body_plays_over_any_stance),
      FIXTURE_TEST(a_masked_scene_never_levitates),
      FIXTURE_TEST(a_scene_keeps_its_cues_and_the_other_half_does_not_repeat_them),
      FIXTURE_TEST(the_stance_beneath_a_masked_scene_changes_and_keeps_its_cues_and_phase),
      FIXTURE_TEST(a_lenders_mask_drops_the_bones_that_the_borrower_lacks),
      FIXTURE_TEST(aim_and_twist_spread_along_the_spine),
      FIXTURE_TEST(rules_find_read_turn_set_and_aim_bones),
      FIXTURE_TEST(the_hosts_controls_last_a_step_and_all_cross_the_wire),
      FIXTURE_TEST(an_actors_first_control_needs_memory_and_a_tick_that_fails_keeps_the_last),
      FIXTURE_TEST(a_rig_of_52_bones_plays_the_scenes_of_one_of_37),
      FIXTURE_TEST(a_map_joins_other_names_and_nameless_poses_need_a_skeleton),
      FIXTURE_TEST(a_borrowed_scene_can_be_told_to_loop_or_not),
      FIXTURE_TEST(a_thorough_load_lists_what_matched),
      FIXTURE_TEST(slips_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
