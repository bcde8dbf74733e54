// The cure for wobble, on made-up motions that are rounded to MD2s.
#include "support/fixture.h"
#include "support/mdl.h"
#include "support/rounding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { AROUND = 8, BONES = 6, HEIGHT_IN_UNITS = 60 };

// ---- Motions -----------------------------------------------------------------------------------

static void turn(double at[3], int a, int b, double radians) {
  double turned = at[a] * cos(radians) - at[b] * sin(radians);
  at[b] = at[a] * sin(radians) + at[b] * cos(radians);
  at[a] = turned;
}

// Moves a point of the upright tube with one bone of the chain that runs up it.
static void follow_bone(double at[3], int bone, double time) {
  for (int k = bone; k >= 0; k--) {
    double joint = (double)k * HEIGHT_IN_UNITS / BONES;
    at[2] -= joint;
    turn(at, 0, 2, 0.5 * sin(time * (1 + 0.37 * k) + k));
    turn(at, 1, 2, 0.4 * sin(time * (0.6 + 0.23 * k) + 2 * k));
    turn(at, 0, 1, 0.3 * sin(time * (0.8 + 0.11 * k) + 3 * k));
    at[2] += joint;
  }
}

// A lumpy tube of rings, from the bottom up, that writhes. Near a joint it follows two bones.
static motion make_worm(int rings, int poses) {
  motion worm = make_motion(rings * AROUND, poses);
  seed_random((uint32_t)rings);
  for (int i = 0; i < worm.vertex_count; i++) {
    int ring = i / AROUND;
    double along = (ring + 0.5) / rings * BONES, radius = random_between(3, 5);
    int bone = (int)along;
    double share = bone > 0 ? fmax(0, 0.5 - 2 * (along - bone)) : 0; // of the bone below
    for (int pose = 0; pose < poses; pose++) {
      double own[3] = {radius, 0, along * HEIGHT_IN_UNITS / BONES}, below[3];
      turn(own, 0, 1, i * 6.2832 / AROUND);
      memcpy(below, own, sizeof own);
      follow_bone(own, bone, pose * 0.3);
      follow_bone(below, bone - 1, pose * 0.3);
      for (int axis = 0; axis < 3; axis++)
        position_in(worm, pose, i)[axis] = (float)(own[axis] + share * (below[axis] - own[axis]));
    }
  }
  return worm;
}

// Vertices that each stray from a home of their own, anywhere within `reach`.
static motion make_swarm(int vertices, int poses, double reach) {
  motion swarm = make_motion(vertices, poses);
  seed_random(7);
  for (int i = 0; i < 3 * vertices; i++) {
    double home = random_between(-30, 30);
    for (int pose = 0; pose < poses; pose++)
      position_in(swarm, pose, i / 3)[i % 3] = (float)(home + random_between(-reach, reach));
  }
  return swarm;
}

static bool coincide(const float *a, const float *b) {
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

// ---- Error -------------------------------------------------------------------------------------

// The error with the cure, as a share of that without it. Frees the motion.
static double error_left(motion truth) {
  motion plain = round_and_load(truth, false), steady = round_and_load(truth, true);
  double share = rms_error(truth, steady) / rms_error(truth, plain);
  free(truth.positions);
  free(plain.positions);
  free(steady.positions);
  return share;
}

#define assert_at_most(value, limit) assert_near(value, 0, limit)

TEST(it_removes_two_fifths_of_the_error) {
  assert_at_most(error_left(make_worm(30, 198)), 0.6);
  assert_at_most(error_left(make_worm(48, 40)), 0.6);
  assert_at_most(error_left(make_worm(300, 60)), 0.6); // so large that it is taken in regions
}

TEST(a_flat_model_is_cured_and_stays_flat) {
  motion flat = make_worm(30, 100);
  for (int i = 0; i < flat.vertex_count * flat.pose_count; i++) flat.positions[i][1] = 3;
  motion steady = round_and_load(flat, true);
  for (int i = 0; i < flat.vertex_count * flat.pose_count; i++)
    assert_near(steady.positions[i][1], 3, 0);
  free(steady.positions);
  assert_at_most(error_left(flat), 0.6);
}

TEST(what_it_cannot_learn_from_is_no_worse) {
  for (int poses = 1; poses <= 4; poses++) assert_at_most(error_left(make_worm(30, poses)), 1.005);
  static const double reaches[] = {0, 0.05, 0.2, 1, 30}; // a step is about 0.24
  for (int i = 0; i < COUNT(reaches); i++)
    assert_at_most(error_left(make_swarm(150, 100, reaches[i])), 1.005);
  for (int count = 3; count < 30; count += 2)
    assert_at_most(error_left(make_swarm(count, 50, 5)), 1.005);
}

// ---- Promises ----------------------------------------------------------------------------------

static void put_worm(const char *path, int rings, int poses) {
  motion worm = make_worm(rings, poses);
  put_blob(path, round_to_md2(worm, 0, worm.vertex_count, false));
  free(worm.positions);
}

static const md25_mesh *mesh_of(const md25_character *character) {
  return md25_character_part(character, 0)->mesh;
}

static void assert_within_steps(const char *path) {
  md25_character *plain = load_steady(path, false), *steady = load_steady(path, true);
  motion before = motion_of_part(plain, 0), after = motion_of_part(steady, 0);
  assert_null(mesh_of(plain)->poses[0].fine);
  assert_non_null(mesh_of(steady)->poses[0].fine);
  for (int i = 0; i < before.vertex_count * before.pose_count; i++) {
    const float *steps = mesh_of(plain)->poses[i / before.vertex_count].scale;
    for (int axis = 0; axis < 3; axis++)
      assert_near(after.positions[i][axis], before.positions[i][axis], fabsf(steps[axis]) / 2);
  }
  free(before.positions);
  free(after.positions);
  md25_character_free(plain);
  md25_character_free(steady);
}

TEST(no_vertex_leaves_its_rounding_box) {
  put_worm("worm.md2", 20, 50);
  assert_within_steps("worm.md2");
  put_blob("small.md2", make_md2(3, NULL));
  assert_within_steps("small.md2");
  put_blob("m.mdl", make_mdl("0", "030"));
  assert_within_steps("m.mdl");
}

TEST(every_load_gives_the_same_and_the_id_tells_it_from_the_plain_one) {
  put_worm("worm.md2", 20, 50);
  md25_character *loads[] = {load_steady("worm.md2", true), load_steady("worm.md2", true),
                             load_steady("worm.md2", false)};
  const md25_mesh *first = mesh_of(loads[0]), *second = mesh_of(loads[1]);
  for (int i = 0; i < first->pose_count; i++)
    assert_memory_equal(first->poses[i].fine, second->poses[i].fine,
                        6 * (size_t)first->vertex_count);
  assert_true(first->id == second->id && first->id != mesh_of(loads[2])->id);
  for (int i = 0; i < COUNT(loads); i++) md25_character_free(loads[i]);
}

TEST(vertices_that_coincide_in_a_pose_still_do) {
  // One ring lies on the last throughout, and another until it is thrown off.
  motion worm = make_worm(24, 80);
  for (int i = 0; i < AROUND * worm.pose_count; i++) {
    int pose = i / AROUND, around = i % AROUND;
    float *always = position_in(worm, pose, 6 * AROUND + around);
    float *at_first = position_in(worm, pose, 15 * AROUND + around);
    memcpy(always, always - 3 * AROUND, sizeof(float[3]));
    if (pose < 50) memcpy(at_first, at_first - 3 * AROUND, sizeof(float[3]));
  }
  motion plain = round_and_load(worm, false), steady = round_and_load(worm, true);
  int pairs = 0;
  for (int i = AROUND; i < worm.vertex_count * worm.pose_count; i++) {
    if (!coincide(plain.positions[i], plain.positions[i - AROUND])) continue;
    assert_true(coincide(steady.positions[i], steady.positions[i - AROUND]));
    pairs++;
  }
  assert_int_equal(pairs, AROUND * (80 + 50));
  free(plain.positions);
  free(steady.positions);
  assert_at_most(error_left(worm), 0.65);
}

// Three parts of 11 rings, each of which starts on the last ring of the one before.
enum { PART_VERTICES = 11 * AROUND, LAST_RING = 10 * AROUND, SPLIT_POSES = 60 };

static void put_split_worm(bool shared_grid) {
  motion worm = make_worm(31, SPLIT_POSES);
  static const char *const files[] = {"c/l_tris.md2", "c/u_tris.md2", "c/h_tris.md2"};
  for (int i = 0; i < COUNT(files); i++)
    put_blob(files[i], round_to_md2(worm, i * LAST_RING, PART_VERTICES, shared_grid));
  free(worm.positions);
  put_text("c/l_tris.md2.framegroups", "0 50 10 1 stand\n50 10 10 0 death // @whole\n");
  put_text("c/u_tris.md2.framegroups", "0 50 10 1 stand\n50 10 10 0 death // @whole\n");
  put_text("c/offset.dat", "0\n0\n0\n");
}

static void assert_only_seams_stay(const md25_character *plain, const md25_character *steady,
                                   int part) {
  motion before = motion_of_part(plain, part), after = motion_of_part(steady, part);
  for (int i = 0; i < PART_VERTICES; i++) {
    double furthest = 0;
    for (int k = 0; k < 3 * SPLIT_POSES; k++) {
      float moved = position_in(after, k / 3, i)[k % 3] - position_in(before, k / 3, i)[k % 3];
      furthest = fmax(furthest, fabsf(moved));
    }
    bool on_seam = (part > 0 && i < AROUND) || (part < 2 && i >= LAST_RING);
    assert_true(on_seam ? furthest < 2e-5 : furthest > 0.01);
  }
  free(before.positions);
  free(after.positions);
}

TEST(the_waist_and_the_neck_stay_as_they_were) {
  for (int shared_grid = 0; shared_grid < 2; shared_grid++) {
    put_split_worm(shared_grid);
    md25_character *plain = load_steady("c", false), *steady = load_steady("c", true);
    for (int part = 0; part < 3; part++) assert_only_seams_stay(plain, steady, part);
    md25_character_free(plain);
    md25_character_free(steady);
  }
}

// ---- What reads the vertices -------------------------------------------------------------------

static void assert_ray_meets_triangle(const md25_pose *pose, const md25_vertex *vertices) {
  // It starts just off the middle of the first triangle, so that it meets no other before.
  float from[3] = {0}, to[3], middle[3] = {0};
  for (int i = 0; i < 9; i++) middle[i % 3] += vertices[i / 3].position[i % 3] / 3;
  for (int axis = 0; axis < 3; axis++) {
    from[axis] = middle[axis] - (axis == 2 ? 0.3F : 0.05F);
    to[axis] = 2 * middle[axis] - from[axis];
  }
  md25_hit hit;
  assert_true(md25_pose_ray(pose, from, to, &hit) || md25_pose_ray(pose, to, from, &hit));
  for (int axis = 0; axis < 3; axis++) assert_near(hit.position[axis], middle[axis], 1e-3);
}

TEST(bounds_hits_and_attachments_follow_the_steadied_vertices) {
  enum { VERTICES = 20 * AROUND };
  put_worm("c/worm.md2", 20, 50);
  put_text("c/worm.md2.framegroups", "0 50 10 1 writhe");
  put_text("c/character.lua", "return {parts = {{name = 'body', model = 'worm.md2'}},\n"
                              "attachments = {['worm.md2'] = {tip = {40, 41, 50}}}}");
  fixture.character = load_steady("c", true);
  assert_true(load_update("rig.body:play('writhe')"));
  step(0);
  static md25_pose pose = {.size = sizeof pose};
  for (int i = 0; i < 100; i++) {
    assert_true(md25_actor_pose(fixture.world, fixture.actor, i * 0.05, MD25_THIRD_PERSON, &pose));
    md25_vertex vertices[VERTICES];
    assert_int_equal(md25_part_vertices(pose.parts, vertices, VERTICES), VERTICES);
    md25_box box = md25_part_bounds(pose.parts);
    for (int k = 0; k < 3 * VERTICES; k++) {
      float at = vertices[k / 3].position[k % 3];
      assert_true(at > box.low[k % 3] - 2e-3F && at < box.high[k % 3] + 2e-3F);
    }
    float tip[16];
    assert_true(md25_part_attachment(pose.parts, "tip", tip));
    for (int axis = 0; axis < 3; axis++)
      assert_near(tip[12 + axis], vertices[40].position[axis], 2e-3);
    assert_ray_meets_triangle(&pose, vertices);
  }
}

// ---- The host ----------------------------------------------------------------------------------

TEST(options_from_before_the_cure_leave_it_off) {
  put_worm("worm.md2", 6, 10);
  md25_character_options older = {
      .size = offsetof(md25_character_options, steady), .no_skins = true, .steady = true};
  fixture.character = md25_character_load(&test_host, "worm.md2", &older);
  assert_non_null(fixture.character);
  assert_null(mesh_of(fixture.character)->poses[0].fine);
}

TEST(running_out_of_memory_is_an_error_that_leaks_nothing) {
  md25_character_options options = {.size = sizeof options, .no_skins = true, .steady = true};
  for (long refused = 0; !fixture.character; refused++) {
    reset_host();
    put_worm("worm.md2", 6, 10);
    refuse_allocations_from = refused;
    fixture.character = md25_character_load(&test_host, "worm.md2", &options);
    assert_int_equal(error_count, fixture.character ? 0 : 1);
  }
  assert_non_null(mesh_of(fixture.character)->poses[0].fine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(it_removes_two_fifths_of_the_error),
      FIXTURE_TEST(a_flat_model_is_cured_and_stays_flat),
      FIXTURE_TEST(what_it_cannot_learn_from_is_no_worse),
      FIXTURE_TEST(no_vertex_leaves_its_rounding_box),
      FIXTURE_TEST(every_load_gives_the_same_and_the_id_tells_it_from_the_plain_one),
      FIXTURE_TEST(vertices_that_coincide_in_a_pose_still_do),
      FIXTURE_TEST(the_waist_and_the_neck_stay_as_they_were),
      FIXTURE_TEST(bounds_hits_and_attachments_follow_the_steadied_vertices),
      FIXTURE_TEST(options_from_before_the_cure_leave_it_off),
      FIXTURE_TEST(running_out_of_memory_is_an_error_that_leaks_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
