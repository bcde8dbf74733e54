// What keeps a split player whole as it bends: its loose pieces, its edges and its cape.
#include "split/bend/rejoin.h"
#include "split/bend/relax.h"
#include "split/cut/cuts.h"
#include "split/source/quake2_poses.h"
#include "support/doll.h"
#include "support/test.h"

typedef struct subject {
  mannequin loaded;
  welded_mesh shape;
  anatomy biped;
  bent_pose body;
  const vec3s *rest;
} subject;

static subject *study_doll(int features) {
  write_doll("doll", features);
  subject *self = keep(allocate(1, sizeof *self));
  self->loaded = mannequin_load("doll/tris.md2");
  self->shape = welded_read(mannequin_mesh(&self->loaded, 0));
  assert_null(cuts_find(&self->biped, &self->shape, NULL, &(cut_heights){0}));
  self->body = bent_pose_of(&self->shape, CLASSIC_STAND);
  self->rest = welded_pose(&self->shape, CLASSIC_STAND);
  return self;
}

static void subject_free(subject *self) {
  bent_pose_free(&self->body);
  anatomy_free(&self->biped);
  welded_free(&self->shape);
  mannequin_free(&self->loaded);
}

static int point_nearest(const subject *self, vec3s place) {
  int best = 0;
  for (int i = 0; i < self->body.count; i++) {
    if (glms_vec3_distance(self->rest[i], place) < glms_vec3_distance(self->rest[best], place))
      best = i;
  }
  return best;
}

static float farthest_moved(const subject *self) {
  float farthest = 0;
  for (int i = 0; i < self->body.count; i++)
    farthest = fmaxf(farthest, glms_vec3_distance(self->body.points[i], self->rest[i]));
  return farthest;
}

static void shift_piece(subject *self, int point, vec3s shift) {
  const int *piece_of = self->biped.graph.piece_of;
  for (int i = 0; i < self->body.count; i++) {
    if (piece_of[i] == piece_of[point]) self->body.points[i] = glms_vec3_add(self->rest[i], shift);
  }
}

// ---- Loose pieces ------------------------------------------------------------------------------

static void a_piece_that_has_come_away_goes_back_where_it_was(void **state) {
  (void)state;
  subject *doll = study_doll(DOLL_LOOSE);
  shift_piece(doll, doll->biped.crown, (vec3s){{3, -2, 6}});
  rejoin_pieces(&doll->biped, &doll->body);
  assert_true(farthest_moved(doll) < 0.5F);

  shift_piece(doll, doll->biped.crown, (vec3s){{0, 0, -1}}); // which leaves it in touch
  rejoin_pieces(&doll->biped, &doll->body);
  assert_near(farthest_moved(doll), 1, 0.001);
  subject_free(doll);
}

// The arrow's points are all far from the trunk's, and nearer to an arm.
static void a_piece_belongs_to_what_it_passes_through(void **state) {
  (void)state;
  subject *doll = study_doll(DOLL_ARROW);
  const surface *graph = &doll->biped.graph;
  int arrow = graph->piece_of[point_nearest(doll, (vec3s){{11, 14, 37}})], bridges = 0;
  for (int i = 0; i < graph->bridge_count; i++) {
    const bridge *b = &graph->bridges[i];
    if (graph->piece_of[b->from] != arrow) continue;
    assert_int_equal(graph->piece_of[b->to], graph->piece_of[doll->biped.crown]);
    bridges++;
  }
  assert_int_equal(bridges, 1);
  subject_free(doll);
}

static void a_crack_from_rounding_does_not_open(void **state) {
  (void)state;
  write_doll("doll", DOLL_CRACKED_NECK);
  md25_ok("split doll -o out --neck 82");
  mannequin split = mannequin_load("out");
  posed_parts whole = mannequin_pose(&split, (pose_request){.legs = "land", .torso = "land"});
  posed_parts bent =
      mannequin_pose(&split, (pose_request){.legs = "stand", .torso = "aimW", .pitch = 80});
  float widest = -1;
  for (int a = 0; a < mannequin_mesh(&split, HEAD)->vertex_count; a++) {
    for (int b = 0; b < mannequin_mesh(&split, TORSO)->vertex_count; b++) {
      if (glms_vec3_distance(whole.parts[HEAD][a], whole.parts[TORSO][b]) < 0.3F)
        widest = fmaxf(widest, glms_vec3_distance(bent.parts[HEAD][a], bent.parts[TORSO][b]));
    }
  }
  assert_true(widest >= 0 && widest < 0.45F);
  mannequin_free(&split);
}

// ---- Stretch -----------------------------------------------------------------------------------

static float worst_stretch(const subject *self) {
  float worst = 0;
  for (int i = 0; i < 3 * self->shape.triangle_count; i++) {
    int a = welded_corner(&self->shape, i / 3, i), b = welded_corner(&self->shape, i / 3, i + 1);
    worst = fmaxf(worst, glms_vec3_distance(self->body.points[a], self->body.points[b]) /
                             glms_vec3_distance(self->rest[a], self->rest[b]));
  }
  return worst;
}

static float longest_gain(const subject *self) {
  float longest = 0;
  for (int i = 0; i < 3 * self->shape.triangle_count; i++) {
    int a = welded_corner(&self->shape, i / 3, i), b = welded_corner(&self->shape, i / 3, i + 1);
    longest = fmaxf(longest, glms_vec3_distance(self->body.points[a], self->body.points[b]) -
                                 glms_vec3_distance(self->rest[a], self->rest[b]));
  }
  return longest;
}

// Lifting the head by 3 stretches the 2 units of the neck, but is under a quarter of the trunk.
static void stretch_is_shared_among_the_slack_points(void **state) {
  (void)state;
  subject *doll = study_doll(0);
  bool *slack = keep(allocate((size_t)doll->body.count, sizeof *slack));
  for (int i = 0; i < doll->body.count; i++) {
    slack[i] = doll->rest[i].z > 30 && doll->rest[i].z < 42;
    if (doll->rest[i].z > 42) doll->body.points[i].z += 3;
  }
  assert_true(worst_stretch(doll) > 1.8F);
  relax_stretch(&doll->shape, slack, (stretch_limit){.factor = 1.25F}, &doll->body);
  assert_true(worst_stretch(doll) < 1.35F);
  for (int i = 0; i < doll->body.count; i++) {
    float moved = glms_vec3_distance(doll->body.points[i], doll->rest[i]);
    if (!slack[i]) assert_near(moved, doll->rest[i].z > 42 ? 3 : 0, 0.001);
  }
  subject_free(doll);
}

static void a_shrunken_part_may_grow_back_to_its_standing_size(void **state) {
  (void)state;
  subject *doll = study_doll(0);
  vec3s *crouched = &doll->shape.points[CLASSIC_CROUCH * doll->body.count];
  for (int i = 0; i < doll->body.count; i++) crouched[i] = glms_vec3_scale(doll->rest[i], 0.1F);
  doll->body.source = CLASSIC_CROUCH;
  relax_tears(&doll->biped, &(point_set){0}, true, &doll->body);
  assert_near(farthest_moved(doll), 0, 0.001);
  subject_free(doll);
}

// Each half has one point pulled far out, where nothing is slack at first.
static void a_tear_is_eased_in_its_own_half_and_spares_the_waist(void **state) {
  (void)state;
  subject *doll = study_doll(0);
  int knee = point_nearest(doll, (vec3s){{2, 4, 12}}),
      brow = point_nearest(doll, (vec3s){{3, 0, 48}});
  doll->body.points[knee].x += 9;
  doll->body.points[brow].x += 9;
  relax_tears(&doll->biped, &(point_set){0}, true, &doll->body);
  assert_near(doll->body.points[brow].x, doll->rest[brow].x + 9, 0.001);
  relax_tears(&doll->biped, &(point_set){0}, false, &doll->body);
  assert_true(longest_gain(doll) < 3);
  for (int i = 0; i < doll->body.count; i++) {
    if (doll->rest[i].z < 1 || point_set_has(&doll->biped.waist.ring, i))
      assert_true(glms_vec3_eqv(doll->body.points[i], doll->rest[i]));
  }
  subject_free(doll);
}

// ---- Capes -------------------------------------------------------------------------------------

static void a_cape_hangs_from_shoulders_that_lean_and_recoil(void **state) {
  (void)state;
  write_doll("doll", DOLL_CAPE | DOLL_RECOILS);
  md25_ok("split doll -o out");
  mannequin split = mannequin_load("out");
  pose_request standing = {.legs = "stand", .torso = "aimW"};
  const vec3s *level = mannequin_pose(&split, standing).parts[TORSO];
  for (int pitch = -60; pitch <= 60; pitch += 120) {
    pose_request firing = {.legs = "stand", .torso = "fire_a", .torso_at = 2, .pitch = pitch};
    const vec3s *bent = mannequin_pose(&split, firing).parts[TORSO];
    float hem = -1, collar = -1;
    for (int v = 0; v < mannequin_mesh(&split, TORSO)->vertex_count; v++) {
      float moved = glms_vec3_distance(level[v], bent[v]);
      if (level[v].z < 1) hem = fmaxf(hem, moved);
      if (level[v].z > 38 && level[v].x < -4.1F) collar = fmaxf(collar, moved);
    }
    assert_true(hem >= 0 && hem < 1);
    assert_true(collar > 1.5F);
  }
  mannequin_free(&split);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_piece_that_has_come_away_goes_back_where_it_was),
      TEST(a_piece_belongs_to_what_it_passes_through),
      TEST(a_crack_from_rounding_does_not_open),
      TEST(stretch_is_shared_among_the_slack_points),
      TEST(a_shrunken_part_may_grow_back_to_its_standing_size),
      TEST(a_tear_is_eased_in_its_own_half_and_spares_the_waist),
      TEST(a_cape_hangs_from_shoulders_that_lean_and_recoil),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
