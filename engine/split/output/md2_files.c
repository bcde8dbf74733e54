#include "split/output/md2_files.h"

#include "base/memory.h"
#include "split/bend/rejoin.h"
#include "split/bend/relax.h"
#include "split/bend/waist_fit.h"
#include "split/output/submesh.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

static bent_pose shape_body(const aim_rig *rig, half which, const pose_plan *plan) {
  bent_pose body = bent_pose_of(rig->biped->body, plan->source);
  if (plan->whole) return body;
  waist_fit(rig->biped, &body);
  if (which == HALF_UPPER) aim_body(rig, plan->bend, &body);
  relax_tears(rig->biped, &rig->limbs.holders, which == HALF_LOWER, &body);
  if (which == HALF_LOWER) return body;
  rejoin_pieces(rig->biped, &body);
  rejoin_cracks(rig->biped, &body);
  bent_pose_centre_on(&body, anatomy_waist(rig->biped, plan->source));
  return body;
}

posed_half posed_half_of(const aim_rig *rig, half which) {
  posed_half self = {.rig = rig, .plans = scene_table_poses(which, rig)};
  self.bodies = allocate((size_t)self.plans.count, sizeof *self.bodies);
  for (int i = 0; i < self.plans.count; i++) {
    self.bodies[i] = shape_body(rig, which, &self.plans.items[i]);
  }
  return self;
}

void posed_half_free(posed_half *self) {
  for (int i = 0; i < self->plans.count; i++) bent_pose_free(&self->bodies[i]);
  free(self->bodies);
  free(self->plans.items);
}

buffer bake_body_part(const posed_half *poses, body_part part, const md2_skins *skins) {
  const anatomy *biped = poses->rig->biped;
  submesh cut = submesh_begin(biped->body, skins);
  for (int t = 0; t < biped->body->triangle_count; t++) {
    if (anatomy_part_of(biped, t) == part) submesh_add_triangle(&cut, t);
  }
  if (part != BODY_HEAD) submesh_add_caps(&cut, &biped->waist.ring, part == BODY_LEGS ? 1 : -1);

  for (int i = 0; i < poses->plans.count; i++) {
    const pose_plan *plan = &poses->plans.items[i];
    const bent_pose *body = &poses->bodies[i];
    submesh_add_pose(&cut, plan, body);
  }
  return submesh_finish(&cut);
}

// Quake 2 hides a corpse's weapon, so a weapon may have no poses for dying, or be left in mid air.
static bool is_fit_to_show(const anatomy *biped, const welded_mesh *weapon, int last_pose) {
  if (last_pose < CLASSIC_LIVING_POSES) return true;
  return last_pose < weapon->pose_count && !grip_is_in_mid_air(biped, weapon, last_pose);
}

// The weapon shrinks to nothing.
static void add_missing_pose(submesh *held, const anatomy *biped, pose_plan plan) {
  bent_pose weapon = bent_pose_of(held->shape, CLASSIC_STAND);
  for (int i = 0; i < weapon.count; i++) weapon.points[i] = anatomy_waist(biped, plan.source);
  plan.whole = false;
  submesh_add_pose(held, &plan, &weapon);
  bent_pose_free(&weapon);
}

// How a weapon is carried in one stance.
typedef struct carriage {
  int holder;
  vec3s pull;
} carriage;

static void add_weapon_pose(submesh *held, const posed_half *top, int number,
                            const carriage carried[STANCES]) {
  const pose_plan *plan = &top->plans.items[number];
  bent_pose weapon = bent_pose_of(held->shape, plan->source);
  if (!plan->whole) {
    const carriage *by = &carried[plan->bend.in];
    if (plan->bend.arms != ARMS_LOWERED) bent_pose_centre_on(&weapon, glms_vec3_negate(by->pull));
    aim_weapon(top->rig, plan->bend, &top->bodies[number], by->holder, &weapon);
  }
  submesh_add_pose(held, plan, &weapon);
  bent_pose_free(&weapon);
}

buffer bake_weapon(const posed_half *top, const welded_mesh *weapon, const md2_skins *skins) {
  const aim_rig *rig = top->rig;
  carriage carried[STANCES];
  for (stance in = 0; in < STANCES; in++) {
    int pose = rig->limbs.aim_pose[in], holder = grip_find_holder(rig->biped, weapon, pose);
    carried[in] = (carriage){holder, grip_pull(rig->biped, weapon, pose, holder)};
  }
  submesh held = submesh_begin(weapon, skins);
  for (int t = 0; t < weapon->triangle_count; t++) submesh_add_triangle(&held, t);
  bool shown = true;
  for (int i = 0; i < top->plans.count; i++) {
    int last = top->plans.items[i].last;
    if (i == 0 || last != top->plans.items[i - 1].last)
      shown = is_fit_to_show(rig->biped, weapon, last);
    if (shown) {
      add_weapon_pose(&held, top, i, carried);
    } else {
      add_missing_pose(&held, rig->biped, top->plans.items[i]);
    }
  }
  return submesh_finish(&held);
}

buffer bake_empty_hands(const posed_half *top, const md2_skins *skins) {
  md2_writer writer = {.skins = *skins, .vertex_count = 1};
  for (int i = 0; i < top->plans.count; i++) {
    md2_add_pose(&writer, top->plans.items[i].name, &(md2_vertex){0}, NULL);
  }
  return md2_finish(&writer);
}
