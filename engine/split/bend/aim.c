#include "split/bend/aim.h"

#include "base/memory.h"
#include "split/bend/barrel.h"
#include "split/bend/relax.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

enum { SPINE_JOINTS = 3 };

// ---- Bending -----------------------------------------------------------------------------------

typedef struct joints {
  vec3s waist, neck;
  vec3s *shoulders, between_shoulders; // of each arm, and the mean of those that aim
  float spine_angle, head_angle;       // radians
  versors arm_turn;
} joints;

static void find_shoulders(joints *at, const arms *limbs, stance in, const vec3s *pose) {
  at->shoulders = allocate((size_t)limbs->count + 1, sizeof *at->shoulders);
  float aiming = 0;
  for (int i = 0; i < limbs->count; i++) {
    at->shoulders[i] = point_set_centre(&limbs->items[i].shoulder, pose);
    if (!limbs->items[i].aims[in]) continue;
    aiming++;
    at->between_shoulders = glms_vec3_lerp(at->between_shoulders, at->shoulders[i], 1 / aiming);
  }
}

static versors pitch_turn(float angle) {
  return glms_quat(angle, 0, 1, 0);
}

// How far the top turns, in radians.
static float total_pitch(const aim_rig *self, aim wanted) {
  return glm_rad(wanted.pitch) + (wanted.arms == ARMS_ON_TARGET ? self->lean[wanted.in] : 0);
}

static versors turn_to_target(const aim_rig *self, aim wanted) {
  return wanted.arms == ARMS_ON_TARGET ? self->raise[wanted.in] : glms_quat_identity();
}

// The caller frees `shoulders`.
static joints find_joints(const aim_rig *self, aim wanted, const bent_pose *body) {
  float pitch = total_pitch(self, wanted), remainder = (1 - self->spine_share[wanted.in]) * pitch;
  joints at = {.waist = anatomy_waist(self->biped, body->source),
               .neck = point_set_centre(&self->biped->neck.ring, body->points),
               .spine_angle = pitch - remainder,
               .head_angle = remainder,
               .arm_turn = glms_quat_mul(pitch_turn(wanted.arms == ARMS_LOWERED ? 0 : remainder),
                                         turn_to_target(self, wanted))};
  find_shoulders(&at, &self->limbs, wanted.in, body->points);
  return at;
}

static void pitch_about(bent_pose *bent, int point, vec3s pivot, float angle) {
  if (angle != 0) bent_pose_turn(bent, point, pivot, pitch_turn(angle));
}

// Each joint bends its own stretch of the back. The highest goes first, so that those below carry
// it, and the last stretch is the chest, which is stiff.
static void bend_spine(bent_pose *bent, int point, const joints *at, float weight) {
  const float stretch = 1.0F / (SPINE_JOINTS + 0.5F);
  for (int joint = SPINE_JOINTS - 1; joint >= 0; joint--) {
    vec3s pivot = glms_vec3_lerp(at->waist, at->neck, ((float)joint + 0.5F) / (SPINE_JOINTS + 1));
    float share = glm_clamp_zo(weight / stretch - (float)joint);
    pitch_about(bent, point, pivot, share * at->spine_angle / SPINE_JOINTS);
  }
}

// Each arm turns about its own shoulder, but all forearms about one pivot, so that two hands stay
// on one weapon.
static void turn_arm(bent_pose *bent, int point, const joints *at, const aim_weights *weights,
                     stance in) {
  if (weights->arm[in][point] == 0) return;
  vec3s pivot = glms_vec3_lerp(at->shoulders[weights->arm_of[point]], at->between_shoulders,
                               weights->hand[point]);
  bent_pose_turn(bent, point, pivot,
                 glms_quat_nlerp(glms_quat_identity(), at->arm_turn, weights->arm[in][point]));
}

// A cape's hem takes no part in a shot's recoil, which would sweep it through the legs.
static void steady_capes(const aim_rig *self, stance in, bent_pose *body) {
  int aim_pose = self->limbs.aim_pose[in];
  const vec3s *still = welded_pose(self->biped->body, aim_pose);
  const vec3s *moving = welded_pose(self->biped->body, body->source);
  vec3s shift =
      glms_vec3_sub(anatomy_waist(self->biped, body->source), anatomy_waist(self->biped, aim_pose));
  for (int i = 0; i < body->count; i++) {
    vec3s back = glms_vec3_sub(glms_vec3_add(still[i], shift), moving[i]);
    if (self->biped->from_waist[i] > 0)
      body->points[i] = glms_vec3_muladds(back, self->limbs.capes[i], body->points[i]);
  }
}

void aim_body(const aim_rig *self, aim wanted, bent_pose *body) {
  const aim_weights *weights = &self->weights;
  if (wanted.arms == ARMS_ON_TARGET) steady_capes(self, wanted.in, body);
  joints at = find_joints(self, wanted, body);
  float hair_angle = fmaxf(-at.spine_angle, 0); // it hangs straight as the back leans over it
  const float *spine = at.spine_angle > 0 ? weights->stoop : weights->spine;
  for (int i = 0; i < body->count; i++) {
    float nod = glm_lerp(weights->head[i] * at.head_angle, hair_angle, weights->hair[i]);
    pitch_about(body, i, at.neck, nod);
    turn_arm(body, i, &at, weights, wanted.in);
    bend_spine(body, i, &at, spine[i]);
  }
  relax_stretch(self->biped->body, weights->slack, (stretch_limit){.factor = 1.25F}, body);
  free(at.shoulders);
}

void aim_weapon(const aim_rig *self, aim wanted, const bent_pose *body, int holder,
                bent_pose *weapon) {
  vec3s was = welded_pose(self->biped->body, body->source)[holder];
  versors turn = pitch_turn(total_pitch(self, wanted));
  if (self->weights.arm[wanted.in][holder] == 1)
    turn = glms_quat_mul(turn, turn_to_target(self, wanted));
  if (wanted.arms == ARMS_LOWERED) turn = body->turns[holder];
  for (int i = 0; i < weapon->count; i++) bent_pose_turn(weapon, i, was, turn);
  bent_pose_centre_on(weapon, glms_vec3_sub(was, body->points[holder]));
}

// ---- Putting the weapon on target --------------------------------------------------------------

// How a mesh's points turn from the standing aim to the crouched one.
static versors turn_on_crouching(const aim_rig *self, const welded_mesh *shape,
                                 const point_set *points) {
  if (points->count < 3) return glms_quat_identity();
  return point_set_fit(points, welded_pose(shape, self->limbs.aim_pose[STANCE_STANDING]),
                       welded_pose(shape, self->limbs.aim_pose[STANCE_CROUCHED]));
}

// Where the crouched weapon points, given where the standing one does. A gun that is part of the
// body is left as it is.
static vec3s find_crouched_barrel(const aim_rig *self, const armoury *held, vec3s standing) {
  if (held->count == 0) return standing;
  point_set all = {0};
  for (int i = 0; i < held->weapons[0]->point_count; i++) point_set_add(&all, i);
  vec3s barrel = glms_quat_rotatev(turn_on_crouching(self, held->weapons[0], &all), standing);
  free(all.points);
  return barrel;
}

// The arms bring the barrel round to +X. A chest only leans, as a twist would turn the face away.
// A weapon that is far off is being swung, not aimed.
static void put_on_target(aim_rig *self, stance in, vec3s barrel) {
  const float widest_miss = 50; // degrees
  self->raise[in] = glms_quat_identity();
  if (barrel.x < cosf(glm_rad(widest_miss))) return;
  if (arms_aiming(&self->limbs, self->biped, in) == AIM_WITH_CHEST) {
    self->lean[in] = atan2f(barrel.z, barrel.x);
  } else {
    self->raise[in] = glms_quat_from_vecs(barrel, GLMS_XUP);
  }
}

// ---- Sharing the pitch -------------------------------------------------------------------------

// The sum of the squares of what the edges gain or lose beyond what the eye forgives.
static float measure_strain(const aim_rig *self, aim wanted) {
  const float forgiven = 0.2F; // of an edge's length
  const welded_mesh *shape = self->biped->body;
  bent_pose body = bent_pose_of(shape, self->limbs.aim_pose[wanted.in]);
  const vec3s *level = welded_pose(shape, body.source);
  aim_body(self, wanted, &body);
  float strain = 0;
  for (int i = 0; i < 3 * shape->triangle_count; i++) {
    int a = welded_corner(shape, i / 3, i), b = welded_corner(shape, i / 3, i + 1);
    float was = glms_vec3_distance(level[a], level[b]);
    float change = fabsf(glms_vec3_distance(body.points[a], body.points[b]) - was);
    strain += glm_pow2(fmaxf(change - forgiven * was, 0));
  }
  bent_pose_free(&body);
  return strain;
}

// The angle by which a triangle's sides have pitched, in radians.
static float pitch_of_triangle(const welded_mesh *shape, const bent_pose *body, int triangle) {
  const vec3s *level = welded_pose(shape, body->source);
  float cosine = 0, sine = 0;
  for (int k = 0; k < 3; k++) {
    int a = welded_corner(shape, triangle, k), b = welded_corner(shape, triangle, k + 1);
    vec3s was = glms_vec3_sub(level[b], level[a]);
    vec3s is = glms_vec3_sub(body->points[b], body->points[a]);
    cosine += was.x * is.x + was.z * is.z;
    sine += glms_vec3_cross(was, is).y;
  }
  return atan2f(sine, cosine);
}

// Whether most of the surface above the ribs is seen to turn, and not only a small head and an arm.
static bool top_follows(const aim_rig *self, aim wanted) {
  const float least_share = 0.25F; // of the pitch
  const welded_mesh *shape = self->biped->body;
  bent_pose body = bent_pose_of(shape, self->limbs.aim_pose[wanted.in]);
  const vec3s *level = welded_pose(shape, body.source);
  float ribs = glm_lerp(anatomy_waist(self->biped, body.source).z,
                        point_set_centre(&self->biped->neck.ring, level).z, 0.5F);
  aim_body(self, wanted, &body);
  float lead = 0; // the area that turns, less that which does not
  for (int t = 0; t < shape->triangle_count; t++) {
    float height = 0;
    for (int k = 0; k < 3; k++) height += level[welded_corner(shape, t, k)].z / 3;
    bool turns = pitch_of_triangle(shape, &body, t) / glm_rad(wanted.pitch) > least_share;
    bool aims = self->weights.arm[wanted.in][welded_corner(shape, t, 0)] == 1;
    if (height > ribs && !aims) lead += turns ? welded_area(shape, t) : -welded_area(shape, t);
  }
  bent_pose_free(&body);
  return lead > 0;
}

// Short, thick arms cannot bring a weapon far round without tearing.
static void limit_raise(aim_rig *self, stance in) {
  const float most_strain = glm_pow2(0.3F * self->biped->height);
  for (int i = 0; i < 4 && measure_strain(self, (aim){0, in, ARMS_ON_TARGET}) > most_strain; i++) {
    self->raise[in] = glms_quat_nlerp(glms_quat_identity(), self->raise[in], 0.6F);
  }
}

// The first share looks best on a human. Another is taken if it strains the mesh far less, as on
// a player with a thick neck or a short belly. The spine takes it all if there is no neck or no
// arm, if a gun must stay on its mount, or if no less would turn the top.
static void share_pitch(aim_rig *self, stance in) {
  static const float shares[] = {0.45F, 0.3F, 0.6F, 0.8F, 1};
  const float usual_discount = 0.6F, steep = 60;
  float best = 1, least = INFINITY;
  bool has_joints = self->biped->has_neck && !self->limbs.has_mounted_gun[in] &&
                    arms_aiming(&self->limbs, self->biped, in) != AIM_WITH_CHEST;
  for (int i = 0; has_joints && i < COUNT_OF(shares); i++) {
    self->spine_share[in] = shares[i];
    aim up = {-steep, in, ARMS_ON_TARGET}, down = {steep, in, ARMS_ON_TARGET};
    if (!top_follows(self, up) || !top_follows(self, down)) continue;
    float strain = measure_strain(self, up) + measure_strain(self, down);
    if (i == 0) strain *= usual_discount;
    if (strain < least) best = shares[i];
    least = fminf(least, strain);
  }
  self->spine_share[in] = best;
}

// ---- The rig -----------------------------------------------------------------------------------

aim_rig aim_rig_build(const anatomy *biped, const armoury *held, aiming_arms wanted) {
  aim_rig self = {.biped = biped, .limbs = arms_find(biped, held, wanted)};
  self.weights = aim_weights_find(biped, &self.limbs);
  vec3s barrel = barrel_direction(held, self.limbs.aim_pose[STANCE_STANDING]);
  put_on_target(&self, STANCE_STANDING, barrel);
  put_on_target(&self, STANCE_CROUCHED, find_crouched_barrel(&self, held, barrel));
  for (stance in = 0; in < STANCES; in++) {
    limit_raise(&self, in);
    share_pitch(&self, in);
  }
  return self;
}

void aim_rig_free(aim_rig *self) {
  arms_free(&self->limbs);
  aim_weights_free(&self->weights);
}
