// Offsets, scales and pivots, against points that are moved by hand, one step at a time.
#include "support/demo.h"
#include "support/link.h"
#include "support/rigs.h"

#include <math.h>
#include <string.h>

// ---- The reference -----------------------------------------------------------------------------

typedef struct amounts {
  point offset;
  double yaw, pitch, roll, scale;
} amounts;

typedef struct limb {
  amounts rest, fields;
  point pivot;
} limb;

// "a" carries "b" at its origin, and "b" carries "c" at an attachment.
enum { LIMBS = 3 };
static const char *const names[LIMBS] = {"a", "b", "c"};

static void spin(double *from, double *toward, double degrees) {
  double radians = degrees * acos(-1) / 180, x = *from, y = *toward;
  *from = x * cos(radians) - y * sin(radians);
  *toward = x * sin(radians) + y * cos(radians);
}

static point turn_and_scale(point p, const amounts *by) {
  spin(&p.y, &p.z, by->roll);
  spin(&p.z, &p.x, by->pitch);
  spin(&p.x, &p.y, by->yaw);
  return (point){p.x * by->scale, p.y * by->scale, p.z * by->scale};
}

static point plus(point a, point b, double times) {
  return (point){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

// The attachment is at (0, 10, 0), with the model's origin behind it and +Z above: a left turn.
static point to_world(const limb *limbs, int index, point p) {
  for (; index >= 0; index--) {
    const limb *l = &limbs[index];
    p = turn_and_scale(turn_and_scale(plus(p, l->pivot, -1), &l->rest), &l->fields);
    p = plus(plus(plus(p, l->pivot, 1), l->rest.offset, 1), l->fields.offset, 1);
    if (index == 2) p = (point){-p.y, p.x + 10, p.z};
  }
  return p;
}

static point through(const float m[16], point p) {
  return (point){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                 m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                 m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
}

static double distance(point a, point b) {
  return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

static const point corners[] = {{0, 0, 0}, {10, 0, 0}, {0, 10, 0}, {0, 0, 10}};

static void check_limbs(part_source *source, double time, const limb *limbs, double tolerance) {
  for (int i = 0; i < LIMBS; i++) {
    const md25_part *part = source(names[i], time);
    for (int k = 0; k < COUNT(corners); k++) {
      point expected = to_world(limbs, i, corners[k]);
      assert_near(distance(through(part->matrix, corners[k]), expected), 0, tolerance);
    }
  }
}

// ---- Random characters -------------------------------------------------------------------------

// These fall on the wire's steps, and are often 0.
static double any(int steps, double step_size) {
  return random_below(3) ? (random_below(2 * steps + 1) - steps) * step_size : 0;
}

static point any_point(void) {
  return (point){any(640, 1.0 / 32), any(640, 1.0 / 32), any(640, 1.0 / 32)};
}

static amounts any_amounts(void) {
  const double degrees = 360.0 / 2048;
  if (random_below(4) == 0) return (amounts){.scale = 1};
  return (amounts){any_point(), any(500, degrees), any(500, degrees), any(500, degrees),
                   1 + any(3000, 1.0 / 4096)};
}

static void load_limbs(limb *limbs) {
  static const char *const joints[] = {"", "parent = 'a'", "parent = 'b', at = 'tip'"};
  char parts[2048] = "";
  for (int i = 0; i < LIMBS; i++) {
    limbs[i] = (limb){.rest = any_amounts(), .fields.scale = 1, .pivot = any_point()};
    const amounts *r = &limbs[i].rest;
    const point *p = &limbs[i].pivot;
    strncat(parts,
            text_of("{ name = '%s', model = 'm.md2', offset = { %a, %a, %a }, scale = %a, "
                    "angles = { %a, %a, %a }, pivot = { %a, %a, %a }, %s },",
                    names[i], r->offset.x, r->offset.y, r->offset.z, r->scale, r->yaw, r->pitch,
                    r->roll, p->x, p->y, p->z, joints[i]),
            600);
  }
  put_blob("c/m.md2", make_md2(1, NULL));
  put_text("c/character.lua",
           text_of("return { parts = { %s }, attachments = { ['m.md2'] = { tip = { 1, 0, 3 } } } }",
                   parts));
  if (!load_character("c")) fail_msg("%s", messages);
  put_text("r.lua", "local keys = { 'x', 'y', 'z', 'yaw', 'pitch', 'roll', 'scale' } "
                    "return { input = { a = '', b = '', c = '' }, update = function(rig, input) "
                    "  for name, part in pairs(rig) do local i = 0 "
                    "    for word in input[name]:gmatch '%S+' do "
                    "      i = i + 1 part[keys[i]] = tonumber(word) "
                    "end end end }");
  assert_true(load_rules("r.lua"));
  clear_messages();
}

static void step_with_new_fields(limb *limbs, double now) {
  for (int i = 0; i < LIMBS; i++) {
    amounts f = limbs[i].fields = any_amounts();
    set_text(names[i], text_of("%a %a %a %a %a %a %a", f.offset.x, f.offset.y, f.offset.z, f.yaw,
                               f.pitch, f.roll, f.scale));
  }
  step(now);
}

static amounts between(amounts a, amounts b, double share) {
  return (amounts){plus(a.offset, plus(b.offset, a.offset, -1), share),
                   a.yaw + (b.yaw - a.yaw) * share, a.pitch + (b.pitch - a.pitch) * share,
                   a.roll + (b.roll - a.roll) * share, a.scale + (b.scale - a.scale) * share};
}

static void check_inside(md25_box box, point p) {
  const double at[] = {p.x, p.y, p.z};
  for (int axis = 0; axis < 3; axis++)
    assert_true(at[axis] >= box.low[axis] - 1e-3 && at[axis] <= box.high[axis] + 1e-3);
}

TEST(poses_and_bounds_match_at_steps_between_them_and_across_the_wire) {
  for (uint32_t seed = 1; seed <= 200; seed++) {
    limb limbs[LIMBS], shown[LIMBS];
    seed_random(seed * 7919);
    load_limbs(limbs);
    connect_link(seed % 2 ? MD25_WIRE_FULL : MD25_WIRE_CLASSIC);
    step(0);
    send_snapshot();
    check_limbs(posed_at, 0, limbs, 2e-3);
    for (int now = 1; now <= 5; now++) {
      memcpy(shown, limbs, sizeof shown);
      step_with_new_fields(limbs, now);
      send_snapshot();
      check_limbs(posed_at, now, limbs, 2e-3);
      check_limbs(received_at, now, limbs, 2e-3);
      double share = random_between(0, 1);
      for (int i = 0; i < LIMBS; i++)
        shown[i].fields = between(shown[i].fields, limbs[i].fields, share);
      check_limbs(posed_at, now - 1 + share, shown, 2e-3);
      check_limbs(received_at, now - 1 + share, shown, 2e-3);
      md25_box box;
      assert_true(md25_actor_bounds(fixture.world, fixture.actor, &box));
      for (int i = 0; i < LIMBS * 3; i++) {
        check_inside(box, to_world(shown, i / 3, corners[i % 3]));
        check_inside(md25_part_bounds(posed(names[i / 3])), to_world(limbs, i / 3, corners[i % 3]));
      }
    }
  }
}

TEST(so_do_attachments_hits_and_saves) {
  static md25_pose pose = {.size = sizeof pose};
  static uint8_t bytes[4096];
  for (uint32_t seed = 1; seed <= 100; seed++) {
    limb limbs[LIMBS];
    seed_random(seed * 104729);
    load_limbs(limbs);
    step_with_new_fields(limbs, 0);
    int size = md25_actor_save(fixture.world, fixture.actor, bytes, sizeof bytes);
    fixture.actor = md25_actor_create(fixture.world, fixture.rules, 0);
    assert_true(md25_actor_restore(fixture.world, fixture.actor, bytes, size));
    check_limbs(posed_at, 0, limbs, 2e-3);

    float tip[16];
    assert_true(md25_part_attachment(posed("c"), "tip", tip));
    assert_near(distance(through(tip, (point){1, 0, 0}), to_world(limbs, 2, (point){0, 11, 0})), 0,
                2e-3);

    point from = to_world(limbs, 2, (point){2, 3, 20}), to = to_world(limbs, 2, (point){2, 3, -20});
    md25_hit hit;
    assert_true(md25_actor_pose(fixture.world, fixture.actor, 0, MD25_THIRD_PERSON, &pose));
    assert_true(md25_pose_sweep(&pose, (float[]){(float)from.x, (float)from.y, (float)from.z},
                                (float[]){(float)to.x, (float)to.y, (float)to.z}, 0, 3, &hit));
    double length = distance(from, to);
    assert_near(hit.distance, length / 2, 2e-3);
    point back = plus((point){0}, plus(from, to, -1), 1 / length);
    assert_near(distance((point){hit.normal[0], hit.normal[1], hit.normal[2]}, back), 0, 1e-3);
  }
}

// ---- Particular cases --------------------------------------------------------------------------

TEST(the_wire_rounds_offsets_to_32nds_and_no_scale_to_0) {
  load_sidecar("0 8");
  load_update("rig.body.x, rig.body.z, rig.body.scale = 1.02, -70000.5, 1e-9");
  connect_link(MD25_WIRE_FULL);
  step(0);
  send_snapshot();
  const float *matrix = received_at("body", 0)->matrix;
  assert_near(matrix[12], 33.0 / 32, 0);
  assert_near(matrix[14], -70000.5, 0);
  assert_true(matrix[0] > 0 && matrix[0] < 1e-3);
}

TEST(a_torso_scales_about_its_waist_and_carries_its_followers) {
  put_split_character("s");
  assert_true(load_character("s"));
  load_update(
      "rig.legs:play(rig.legs.first_scene) rig.torso:play(rig.torso.first_scene) "
      "rig.legs.scale = 1 + input.a rig.torso.scale = 1 + 2 * input.a rig.torso.z = input.a");
  step(0);
  point waist = through(posed("torso")->matrix, corners[0]);
  assert_near(waist.z, 8, 1e-4);
  set_number("a", 1);
  step(1);
  point expected = {2 * waist.x + 60, 2 * waist.y, 2 * (waist.z + 1)};
  assert_near(distance(through(posed("head")->matrix, corners[1]), expected), 0, 1e-4);
}

TEST(a_reload_that_drops_a_line_puts_the_part_back) {
  load_sidecar("0 8");
  load_update("rig.body.x, rig.body.scale = 5, 3");
  step(0);
  put_text("r.lua", "return { update = function(rig) rig.body.x = 6 end }");
  assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
  step(1);
  assert_near(distance(through(posed("body")->matrix, corners[1]), (point){16, 0, 0}), 0, 0);
}

TEST(mistakes_are_named) {
  static const char *const in_rules[][2] = {
      {"rig.legs.scale = 0", "scale must be above 0"},
      {"rig.legs.scale = -1", "scale must be above 0"},
      {"rig.legs.scale = 1e5", "at most 10000"},
      {"rig.legs.x = 1e8", "x is over the limit"},
      {"rig.legs.y = 'up'", "y must be a number"},
      {"rig.torso.z = 1", "torso is a set of bones, and has no z of its own; set it on rig.legs"},
      {"rig.torso.scale = 2", "torso is a set of bones"}};
  static const char *const in_parts[][2] = {
      {"model = 'a.iqm', scale = 0", "character.lua:2: error: scale must be a number above 0"},
      {"model = 'a.iqm', offset = { 1, 2 }",
       "character.lua:2: error: offset must be three numbers"},
      {"model = 'a.iqm', pivot = { 1e8, 0, 0 }", "pivot must be within"},
      {"model = 'a.iqm', angles = 90", "{ yaw, pitch, roll }"},
      {"bones = 'spine1', offset = { 0, 0, 1 }", "is a set of its parent's bones"}};
#define RIG                                                                                        \
  "return { parts = { { name = 'legs', model = 'a.iqm' },\n{ name = 'torso', parent = 'legs', %s " \
  "} } }"
  put_blob("rig/a.iqm", make_rig((rig_options){0}));
  put_text("rig/character.lua", text_of(RIG, "bones = 'spine1'"));
  assert_true(load_character("rig"));
  for (int i = 0; i < COUNT(in_rules); i++) {
    clear_messages();
    assert_true(load_update(in_rules[i][0]));
    assert_false(try_step(0));
    assert_message(in_rules[i][1]);
  }
  for (int i = 0; i < COUNT(in_parts); i++) {
    put_text("rig/character.lua", text_of(RIG, in_parts[i][0]));
    assert_false(load_character("rig"));
    assert_message(in_parts[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(poses_and_bounds_match_at_steps_between_them_and_across_the_wire),
      FIXTURE_TEST(so_do_attachments_hits_and_saves),
      FIXTURE_TEST(the_wire_rounds_offsets_to_32nds_and_no_scale_to_0),
      FIXTURE_TEST(a_torso_scales_about_its_waist_and_carries_its_followers),
      FIXTURE_TEST(a_reload_that_drops_a_line_puts_the_part_back),
      FIXTURE_TEST(mistakes_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
