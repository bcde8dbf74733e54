// Posing limbs by hand, and lending poses, between puppets of every style.
#include "bake/clips/retarget.h"
#include "bake/rig/limbs.h"
#include "support/puppet_skeleton.h"
#include "support/read_gltf.h"
#include "support/test.h"

enum { SEEDS = 40, HEIGHT = 56, DEATH = PUPPET_CLIPS - 1 };

typedef struct actor {
  gltf file;
  rig body;
  gltf_pose pose;
} actor;

static actor *actor_create(puppet_style style) {
  actor *self = keep(allocate(1, sizeof *self));
  puppet_write("puppet", style);
  self->file = read_clean_gltf("./puppet.gltf");
  assert_true(rig_find(&self->body, &self->file, HEIGHT, NULL));
  self->pose = gltf_pose_create(&self->file);
  return self;
}

static void actor_free(actor *self) {
  gltf_pose_free(&self->pose);
  rig_free(&self->body);
  gltf_free(&self->file);
}

static void play(actor *self, int clip, float share) {
  gltf_sample(&self->file, &self->file.clips[clip], share * self->file.clips[clip].end,
              &self->pose);
}

// These go by the glTF's own posing, and not by the code under test.
static mat4s *place(const actor *self) {
  mat4s *placed = keep(allocate((size_t)self->file.node_count, sizeof *placed));
  gltf_place_nodes(&self->file, &self->pose, placed);
  return placed;
}

static vec3s origin_in(const mat4s *placed, int node) {
  return glms_vec3(placed[node].col[3]);
}

// The lowest vertex that hangs from a node, above the floor.
static float clearance(const actor *self, int under) {
  const gltf_primitive *mesh = &self->file.primitives[!self->file.primitives[0].skinned];
  vec3s *points = allocate((size_t)mesh->vertex_count, sizeof *points);
  gltf_place_vertices(&self->file, mesh, &self->pose, place(self), points, NULL);
  float lowest = INFINITY;
  for (int i = 0; i < mesh->vertex_count; i++) {
    if (node_hangs_from(&self->file, self->file.binds[mesh->vertices[i].binds[0]].node, under))
      lowest = fminf(lowest, points[i].z - RIG_FLOOR);
  }
  free(points);
  return lowest;
}

static vec3s random_direction(unsigned *seed) {
  vec3s direction;
  for (int i = 0; i < 3; i++) direction.raw[i] = puppet_random(seed) - 0.5F;
  return glms_vec3_normalize(direction);
}

static void check_same_point(vec3s a, vec3s b) {
  assert_near(glms_vec3_distance(a, b), 0, 0.01);
}

static void nodes_turn_and_move_in_the_models_space(void **state) {
  (void)state;
  for (unsigned style = 0, seed = 1; style < SEEDS; style++) {
    actor *self = actor_create(puppet_style_of(style));
    const rig_limb *arm = &self->body.arms[style % 2];
    self->pose.joints[self->body.spine[0]].scale.raw[style % 3] *= -1;
    vec3s before = origin_in(place(self), arm->end);
    vec3s pivot = random_direction(&seed), by = random_direction(&seed);
    versors turn = glms_quatv(2, random_direction(&seed));
    node_turn_about(&self->file, &self->pose, arm->upper, turn, pivot);
    node_move(&self->file, &self->pose, arm->upper, by);
    vec3s turned = glms_vec3_add(pivot, glms_quat_rotatev(turn, glms_vec3_sub(before, pivot)));
    check_same_point(origin_in(place(self), arm->end), glms_vec3_add(turned, by));
    actor_free(self);
  }
}

static void limbs_reach_what_they_can(void **state) {
  (void)state;
  for (unsigned style = 0, seed = 1; style < SEEDS; style++) {
    actor *self = actor_create(puppet_style_of(style));
    rig_limb limb = *rig_limb_at(&self->body, (int)style % LIMB_COUNT);
    play(self, (int)style % PUPPET_CLIPS, 0.3F);
    const mat4s *before = place(self);
    vec3s root = origin_in(before, limb.upper), way = random_direction(&seed);
    vec3s bend = glms_vec3_cross(way, random_direction(&seed));
    float length = limb_length(&self->file, &self->pose, &limb);
    float far = length * (0.2F + puppet_random(&seed));
    vec3s target = glms_vec3_add(root, glms_vec3_scale(way, far));
    assert_near(limb_reach(&self->file, &self->pose, &limb, target, bend), fmaxf(0, far - length),
                0.01);

    const mat4s *after = place(self);
    check_same_point(origin_in(after, limb.end),
                     glms_vec3_add(root, glms_vec3_scale_as(way, fminf(far, length))));
    assert_true(glms_vec3_dot(glms_vec3_sub(origin_in(after, limb.lower), root), bend) > -0.02F);
    check_same_point(glms_mat4_mulv3(after[limb.end], limb.tip, 0),
                     glms_mat4_mulv3(before[limb.end], limb.tip, 0));

    limb.lower = NO_NODE;
    limb_reach(&self->file, &self->pose, &limb, glms_vec3_add(root, bend), way);
    assert_near(glms_vec3_angle(glms_vec3_sub(origin_in(place(self), limb.end), root), bend), 0,
                0.01);
    actor_free(self);
  }
}

// The upper bone, the lower one, and the hand or foot as far as its tip.
static vec3s segment_of(actor *self, const mat4s *placed, int index, int segment) {
  const rig_limb *limb = rig_limb_at(&self->body, index);
  vec3s points[] = {origin_in(placed, limb->upper), origin_in(placed, limb->lower),
                    origin_in(placed, limb->end), glms_mat4_mulv3(placed[limb->end], limb->tip, 1)};
  return glms_vec3_sub(points[segment + 1], points[segment]);
}

static void check_limbs(actor *lender, actor *borrower, unsigned seed, int clip) {
  const mat4s *lent = place(lender), *borrowed = place(borrower);
  for (int limb = 0; limb < LIMB_COUNT; limb++) {
    for (int segment = 0; segment < LIMB_ROLES; segment++) {
      // A planted foot may bend a straight knee, and a bare skeleton's tips are guesses.
      if (segment == LIMB_END && lender->file.primitive_count == 0) continue;
      float allowed = limb >= FIRST_LEG || clip == DEATH ? 12 : 1;
      float apart = glm_deg(glms_vec3_angle(segment_of(lender, lent, limb, segment),
                                            segment_of(borrower, borrowed, limb, segment)));
      if (apart > allowed + (segment == LIMB_END ? 3.0F : 0))
        fail_msg("seed %u, clip %d: %s is %g degrees off", seed, clip,
                 role_key(limb_role(limb, segment)), apart);
    }
  }
}

static void borrowed_limbs_point_as_the_lenders_do(void **state) {
  (void)state;
  for (unsigned seed = 0; seed < SEEDS; seed++) {
    puppet_style style = puppet_style_of(seed + 1000);
    if (seed % 4 == 0) style = (puppet_style){.no_mesh = true, .axes_seed = seed + 1};
    actor *lender = actor_create(style), *borrower = actor_create(puppet_style_of(seed));
    retarget *loan = retarget_create(&lender->body, &borrower->body);
    for (int clip = 0; clip < PUPPET_CLIPS; clip++) {
      play(lender, clip, 1);
      retarget_pose(loan, &lender->pose, &borrower->pose);
      check_limbs(lender, borrower, seed, clip);
      // Every clip ends with a foot on the floor, or with the body on it.
      float lowest = fminf(clearance(borrower, borrower->body.legs[SIDE_LEFT].upper),
                           clearance(borrower, borrower->body.legs[SIDE_RIGHT].upper));
      if (fabsf(lowest) > (clip == DEATH ? 1.5F : 0.3F))
        fail_msg("seed %u, clip %d: the legs are %g up", seed, clip, lowest);
    }
    assert_near(clearance(borrower, borrower->body.head), 0, 0.08 * HEIGHT);
    retarget_free(loan);
    actor_free(lender);
    actor_free(borrower);
  }
}

static void one_skeleton_carries_over_whole(void **state) {
  (void)state;
  puppet_style style = {.names = NAMES_MIXAMO, .axes_seed = 3, .fingers = true, .tail = true};
  actor *lender = actor_create(style);
  unsigned seed = 1;
  for (int i = lender->body.hips; i < lender->file.node_count; i++)
    node_turn(&lender->file, &lender->pose, i, glms_quatv(0.3F, random_direction(&seed)));
  // The second has the same bones, with other axes and another rest pose.
  for (int round = 0; round < 2; round++) {
    if (round == 1) {
      style.axes_seed += 2;
      style.arm_droop = 40;
    }
    actor *borrower = actor_create(style);
    retarget *loan = retarget_create(&lender->body, &borrower->body);
    retarget_pose(loan, &lender->pose, &borrower->pose);
    const mat4s *lent = place(lender), *borrowed = place(borrower);
    int from = round == 0 ? lender->body.hips : lender->body.spine[0];
    vec3s shift = glms_vec3_sub(origin_in(borrowed, from), origin_in(lent, from));
    if (round == 0) check_same_point(shift, glms_vec3_zero());
    for (int i = from; i < lender->file.node_count; i++) {
      if (node_hangs_from(&lender->file, i, from))
        check_same_point(origin_in(borrowed, i), glms_vec3_add(origin_in(lent, i), shift));
    }
    retarget_free(loan);
    actor_free(borrower);
  }
  actor_free(lender);
}

static int node_named(const actor *self, const char *name) {
  int node = 0;
  while (strcmp(self->file.nodes[node].name, name) != 0) node++;
  return node;
}

static void fingers_close_toward_the_palm(void **state) {
  (void)state;
  actor *lender = actor_create((puppet_style){0});
  actor *borrower = actor_create(
      (puppet_style){.names = NAMES_MIXAMO, .axes_seed = 1, .fingers = true, .arm_droop = 80});
  retarget *loan = retarget_create(&lender->body, &borrower->body);
  retarget_pose(loan, &lender->pose, &borrower->pose);
  const mat4s *placed = place(borrower);
  for (int side = 0; side < 2; side++) {
    const char *finger = FORMAT("mixamorig:%sHandIndex", side ? "Right" : "Left");
    vec3s line = glms_vec3_sub(origin_in(placed, node_named(borrower, FORMAT("%s2", finger))),
                               origin_in(placed, node_named(borrower, FORMAT("%s1", finger))));
    assert_true(glms_vec3_normalize(line).z < -0.5F);
  }
  retarget_free(loan);
  actor_free(lender);
  actor_free(borrower);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(nodes_turn_and_move_in_the_models_space), TEST(limbs_reach_what_they_can),
      TEST(borrowed_limbs_point_as_the_lenders_do), TEST(one_skeleton_carries_over_whole),
      TEST(fingers_close_toward_the_palm)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
