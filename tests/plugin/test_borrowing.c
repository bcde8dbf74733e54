// Borrowing between makers. One body is rigged in many ways, with seeded axes and rest poses, and
// each rig must put its vertices where the body has them.
#include "support/fixture.h"

#include "base/quaternion.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOT, HIPS, SPINE, CHEST, NECK, HEAD, COLLAR, ARM, FOREARM, HAND, THIGH, SHIN, FOOT, TOE };
enum { KINDS = TOE + 1, SIDED = KINDS - COLLAR, BONES = KINDS + SIDED, VERTICES = 3 * BONES };
enum { NAME_SIZE = 48 };

// The left side, in a T.
static const struct {
  int parent;
  vec3 place;
} body[KINDS] = {{-1, {0, 0, 0}},        {ROOT, {0, 0, 30}},   {HIPS, {0, 0, 35}},
                 {SPINE, {-1, 0, 41}},   {CHEST, {0, 0, 48}},  {NECK, {1, 0, 51}},
                 {CHEST, {0, 2, 46}},    {COLLAR, {0, 6, 46}}, {ARM, {0, 15, 46}},
                 {FOREARM, {0, 23, 46}}, {HIPS, {0, 4, 29}},   {THIGH, {0, 4, 16}},
                 {SHIN, {0, 4, 3}},      {FOOT, {4, 4, 0}}};

// A * stands for the side.
typedef struct naming {
  const char *left, *right, *names;
} naming;

static const naming namings[] = {
    {"Left", "Right",
     "Armature,m:Hips,m:Spine,m:Spine1,m:Neck,m:Head,m:*Shoulder,m:*Arm,m:*ForeArm,m:*Hand,"
     "m:*UpLeg,m:*Leg,m:*Foot,m:*ToeBase"},
    {"L", "R",
     "root,DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.004,DEF-spine.006,DEF-shoulder.*,"
     "DEF-upper_arm.*,DEF-forearm.*,DEF-hand.*,DEF-thigh.*,DEF-shin.*,DEF-foot.*,DEF-toe.*"},
    {"l", "r",
     "root,pelvis,spine,spine_02,neck_01,head,clavicle_*,upperarm_*,lowerarm_*,hand_*,thigh_*,"
     "calf_*,foot_*,ball_*"},
    {"L", "R",
     "Bip01,Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 * Clavicle,"
     "Bip01 * UpperArm,Bip01 * Forearm,Bip01 * Hand,Bip01 * Thigh,Bip01 * Calf,Bip01 * Foot,"
     "Bip01 * Toe0"},
    {"1", "2", "j1,j2,j3,j4,j5,j6,j7*,j8*,j9*,j10*,j11*,j12*,j13*,j14*"}};
enum { RIGIFY = 1, UNNAMED = COUNT(namings) - 1 };

typedef struct maker {
  int naming;
  float droop, spread; // of the arms and the legs at rest, in radians
  int quarter_turns;   // of the body at rest
  float size;
  bool loose; // its feet and arms hang from the root
  quaternion axes[BONES];
} maker;

static int kind_of(int bone) {
  return bone < KINDS ? bone : bone - SIDED;
}

static int parent_in_body(int bone) {
  int parent = body[kind_of(bone)].parent;
  return bone >= KINDS && parent >= COLLAR ? parent + SIDED : parent;
}

static int parent_in_rig(const maker *m, int bone) {
  return m->loose && (kind_of(bone) == FOOT || kind_of(bone) == ARM) ? ROOT : parent_in_body(bone);
}

static vec3 place_of(int bone) {
  vec3 place = body[kind_of(bone)].place;
  return (vec3){place.x, bone < KINDS ? place.y : -place.y, place.z};
}

static quaternion about(vec3 axis, float angle) {
  vec3 v = scaled(axis, sinf(angle / 2));
  return (quaternion){v.x, v.y, v.z, cosf(angle / 2)};
}

static quaternion random_turn(double w) {
  return mdi_unit_rotation((quaternion){(float)random_between(-1, 1), (float)random_between(-1, 1),
                                        (float)random_between(-1, 1), (float)w});
}

static maker random_maker(int naming_index) {
  maker m = {naming_index, (float)random_between(0, 1.1), (float)random_between(0, 0.15),
             .size = 1};
  for (int i = 0; i < BONES; i++) m.axes[i] = random_turn(random_between(-1, 1));
  return m;
}

// ---- Poses of the body -------------------------------------------------------------------------

typedef struct stance {
  transform bones[BONES];
} stance;

static stance stance_of(const quaternion turns[BONES], float size, vec3 travel) {
  stance s;
  for (int i = 0; i < BONES; i++) {
    int parent = parent_in_body(i);
    transform local = mdi_axes_of(turns[i]);
    if (parent >= 0) local.origin = scaled(subtract(place_of(i), place_of(parent)), size);
    if (i == HIPS) local.origin = add_scaled(local.origin, travel, size);
    s.bones[i] = parent < 0 ? local : mdi_compose(&s.bones[parent], &local);
  }
  return s;
}

static stance rest_of(const maker *m) {
  quaternion turns[BONES];
  for (int i = 0; i < BONES; i++) {
    int kind = kind_of(i);
    float angle = kind == ARM     ? -m->droop
                  : kind == THIGH ? m->spread
                  : kind == FOOT  ? -m->spread
                                  : 0;
    turns[i] = about((vec3){1, 0, 0}, i < KINDS ? angle : -angle);
  }
  turns[ROOT] = about((vec3){0, 0, 1}, (float)m->quarter_turns * acosf(0));
  return stance_of(turns, m->size, (vec3){0, 0, 0});
}

// Each bone has a triangle that shows all three of its axes. The root's follows the hips.
static int bone_of(int vertex) {
  return vertex < 3 ? HIPS : vertex / 3;
}

static vec3 vertex_in(const stance *s, int vertex, float size) {
  const vec3 corners[] = {{1, 0, 0}, {0, 1, 0}, {0, -1, 1}};
  return transform_point(&s->bones[bone_of(vertex)], scaled(corners[vertex % 3], size));
}

// ---- Files -------------------------------------------------------------------------------------

static void append(blob *file, const void *bytes, size_t size) {
  memcpy(file->bytes + file->size, bytes, size);
  file->size += size;
}

#define APPEND(file, type, ...)                                                                    \
  append(file, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

static void start_section(blob *file, int count_at, int count) {
  memcpy(file->bytes + count_at, (int32_t[]){count, (int32_t)file->size}, 8);
}

static void append_joint(blob *file, const maker *m, const stance *s, int bone) {
  int parent = parent_in_rig(m, bone);
  transform axes = mdi_axes_of(m->axes[bone]), local = mdi_compose(&s->bones[bone], &axes);
  if (parent >= 0) {
    axes = mdi_axes_of(m->axes[parent]);
    transform space = mdi_compose(&s->bones[parent], &axes);
    local = mdi_relative_to(&space, &local);
  }
  quaternion q = mdi_rotation_of(&local);
  APPEND(file, float, local.origin.x, local.origin.y, local.origin.z, q.x, q.y, q.z, q.w, 1, 1, 1);
}

static const char *name_of(const maker *m, int bone) {
  const naming *n = &namings[m->naming];
  const char *name = n->names;
  for (int i = 0; i < kind_of(bone); i++) name = strchr(name, ',') + 1;
  int before = (int)strcspn(name, "*,"), sided = name[before] == '*';
  const char *after = name + before + sided, *side = bone < KINDS ? n->left : n->right;
  return text_of("%.*s%s%.*s", before, name, sided ? side : "", (int)strcspn(after, ","), after);
}

static void append_mesh(blob *file, const maker *m, const stance *rest) {
  int arrays = (int)file->size + 60;
  set_int(*file, 44, 3);
  start_section(file, 48, VERTICES);
  APPEND(file, int32_t, 0, 0, 7, 3, arrays, 4, 0, 1, 4, arrays + 12 * VERTICES, 5, 0, 1, 4,
         arrays + 16 * VERTICES);
  for (int i = 0; i < VERTICES; i++) APPEND(file, vec3, vertex_in(rest, i, m->size));
  for (int i = 0; i < VERTICES; i++) APPEND(file, int32_t, bone_of(i));
  for (int i = 0; i < VERTICES; i++) APPEND(file, int32_t, 255);
  start_section(file, 56, BONES);
  for (int i = 0; i < VERTICES; i++) APPEND(file, int32_t, i);
  start_section(file, 36, 1);
  APPEND(file, int32_t, 0, 0, 0, VERTICES, 0, BONES);
}

// An IQM. With a stance, it has that as its one scene, "act".
static blob make_body(const maker *m, const stance *act, bool has_mesh) {
  blob file = {calloc(1 << 14, 1), 124};
  stance rest = rest_of(m);
  memcpy(file.bytes, "INTERQUAKEMODEL", 16);
  set_int(file, 16, 2);
  start_section(&file, 28, NAME_SIZE * (BONES + 2));
  for (int i = -2; i < BONES; i++, file.size += NAME_SIZE)
    snprintf((char *)file.bytes + file.size, NAME_SIZE, "%s",
             i >= 0 ? name_of(m, i) : &"\0act"[i + 2]);
  if (has_mesh) append_mesh(&file, m, &rest);
  start_section(&file, 68, BONES);
  for (int i = 0; i < BONES; i++) {
    APPEND(&file, int32_t, NAME_SIZE * (i + 2), parent_in_rig(m, i));
    append_joint(&file, m, &rest, i);
  }
  if (act) start_section(&file, 76, BONES);
  for (int i = 0; act && i < BONES; i++, file.size += 40) {
    APPEND(&file, int32_t, parent_in_rig(m, i), 0);
    append_joint(&file, m, act, i);
  }
  if (act) {
    start_section(&file, 84, 1);
    APPEND(&file, int32_t, NAME_SIZE, 0, 1, 0x41200000 /* 10.0F */, 0);
    set_int(file, 92, 1);
    start_section(&file, 96, 0);
  }
  set_int(file, 20, (int)file.size);
  return file;
}

// ---- Tests -------------------------------------------------------------------------------------

// How far any vertex of the borrower is from its place, but for a shift in height that all share.
static float miss(const maker *own, const maker *theirs, bool lender_has_mesh, const char *keys) {
  quaternion turns[BONES] = {NO_ROTATION};
  for (int i = 1; i < BONES; i++) turns[i] = random_turn(2.5);
  const vec3 travel = {5, -3, -4};
  stance lent = stance_of(turns, theirs->size, travel),
         wanted = stance_of(turns, own->size, travel);
  put_blob("p/own.iqm", make_body(own, NULL, true));
  put_blob("p/theirs.iqm", make_body(theirs, &lent, lender_has_mesh));
  put_text("p/skin.tga", "");
  put_text("p/character.lua", text_of("return { parts = { { name = 'body', model = 'own.iqm', "
                                      "borrow = { { from = 'theirs.iqm', %s } } } } }",
                                      keys));
  if (!load_character("p") || !load_update("rig.body:play('act')")) fail_msg("%s", messages);
  step(0);
  md25_vertex seen[VERTICES];
  assert_int_equal(md25_part_vertices(posed("body"), seen, VERTICES), VERTICES);
  float worst = 0, lift = seen[0].position[2] - vertex_in(&wanted, 0, own->size).z;
  assert_near(lift, 0, 0.5 * own->size);
  for (int i = 0; i < VERTICES; i++) {
    const float *at = seen[i].position;
    vec3 off = subtract((vec3){at[0], at[1], at[2] - lift}, vertex_in(&wanted, i, own->size));
    worst = fmaxf(worst, sqrtf(dot(off, off)));
  }
  return worst / own->size;
}

TEST(any_makers_rig_plays_any_others_scene) {
  seed_random(1);
  for (int i = 0; i < 8 * COUNT(namings) * COUNT(namings); i++) {
    maker own = random_maker(i % COUNT(namings));
    maker theirs = random_maker(i / COUNT(namings) % COUNT(namings));
    own.quarter_turns = random_below(4);
    own.size = (float)random_between(0.5, 2);
    theirs.size = (float)random_between(0.03, 3);
    float missed = miss(&own, &theirs, random_below(2), "");
    if (!(missed < 0.01F)) fail_msg("case %d misses by %g", i, missed);
  }
}

TEST(limbs_that_hang_from_the_root_stay_on_the_body) {
  seed_random(2);
  for (int i = 0; i < 4 * UNNAMED; i++) {
    maker own = random_maker(i % UNNAMED), theirs = random_maker(RIGIFY);
    own.loose = true;
    theirs.loose = i / UNNAMED % 2;
    own.size = 1.5F;
    assert_near(miss(&own, &theirs, true, ""), 0, 0.01);
  }
}

TEST(rigs_from_one_tool_may_rest_in_any_pose_and_one_rest_pose_may_have_any_rolls) {
  seed_random(3);
  maker own = random_maker(RIGIFY), theirs = own;
  theirs.droop = own.droop + 0.7F;
  theirs.size = 1.01F;
  assert_near(miss(&own, &theirs, true, ""), 0, 0.1);
  theirs.droop = own.droop;
  theirs.axes[FOREARM] = mdi_multiply_rotations(about((vec3){0, 1, 0}, 0.5F), own.axes[FOREARM]);
  assert_near(miss(&own, &theirs, true, ""), 0, 0.01);
}

// Each bone has the model's axes at rest, as a VRM's do.
static maker with_model_axes(float droop) {
  maker m = {RIGIFY, droop, .size = 1};
  stance rest = rest_of(&m);
  for (int i = 0; i < BONES; i++) {
    transform back = mdi_relative_to(&rest.bones[i], &IDENTITY);
    m.axes[i] = mdi_rotation_of(&back);
  }
  return m;
}

TEST(rigs_with_the_models_axes_may_rest_with_their_arms_at_any_slope) {
  seed_random(5);
  for (int degrees = 10; degrees < 80; degrees += 10) {
    maker sloping = with_model_axes((float)degrees * acosf(0) / 90), level = with_model_axes(0);
    assert_near(miss(&sloping, &level, true, ""), 0, 0.01);
    assert_near(miss(&level, &sloping, false, ""), 0, 0.01);
  }
}

TEST(a_map_overrules_a_guess_and_a_thorough_load_shows_both) {
  seed_random(4);
  maker own = random_maker(2), theirs = random_maker(0);
  assert_true(miss(&own, &theirs, true, "map = { neck_01 = 'm:Spine1' }") > 0.1F);
  md25_character_options options = {.size = sizeof options, .thorough = true};
  md25_character_free(md25_character_load(&test_host, "p", &options));
  assert_non_null(strstr(messages, "21 bones of p/own.iqm match: pelvis = m:Hips, spine = m:Spine, "
                                   "spine_02 = m:Spine1, neck_01 = m:Spine1, head = m:Head,"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(any_makers_rig_plays_any_others_scene),
      FIXTURE_TEST(limbs_that_hang_from_the_root_stay_on_the_body),
      FIXTURE_TEST(rigs_from_one_tool_may_rest_in_any_pose_and_one_rest_pose_may_have_any_rolls),
      FIXTURE_TEST(rigs_with_the_models_axes_may_rest_with_their_arms_at_any_slope),
      FIXTURE_TEST(a_map_overrules_a_guess_and_a_thorough_load_shows_both),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
