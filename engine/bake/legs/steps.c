#include "bake/legs/steps.h"

#include "bake/rig/limbs.h"
#include "base/memory.h"
#include "measure/stride.h"

#include <math.h>
#include <stdlib.h>

static const float HIPS_SHARE = 0.45F;  // of a turn
static const float DOWN_SHARE = 0.3F;   // of a cycle: what is quickened round each footfall
static const float LEAST_SWING = 0.15F; // of the hips' height: feet that travel less do not step
static const float MOST_VEER = 1.1F;    // radians. Further from its heading, a measure is a mistake
enum { FEWEST_POSES_DOWN = 2 };

static vec3s sole_of(const rig *body, const gltf_pose *pose, int side) {
  return limb_tip(body->file, pose, &body->legs[side]);
}

static float along(vec3s point, float heading) {
  return point.x * cosf(heading) + point.y * sinf(heading);
}

// ---- Finding a cycle ---------------------------------------------------------------------------

// How far the left foot is ahead of the right in each pose, from -1 at its least to 1 at its most.
static float *find_leads(const take *motion, float heading) {
  float *leads = allocate((size_t)motion->count, sizeof *leads), least = INFINITY, most = -INFINITY;
  for (int i = 0; i < motion->count; i++) {
    leads[i] = along(sole_of(motion->body, &motion->poses[i], SIDE_LEFT), heading) -
               along(sole_of(motion->body, &motion->poses[i], SIDE_RIGHT), heading);
    least = fminf(least, leads[i]);
    most = fmaxf(most, leads[i]);
  }
  for (int i = 0; i < motion->count; i++)
    leads[i] = (2 * leads[i] - least - most) / fmaxf(most - least, 1);
  return leads;
}

// A cycle runs from where one foot passes the other to where it next does. Of several, the middle
// one is the least likely to be setting off or stopping.
void steps_find_cycle(const take *motion, float heading, float *start, float *end) {
  float *leads = find_leads(motion, heading);
  float *passes = allocate((size_t)motion->count, sizeof *passes), behind = 0;
  int count = 0;
  for (int i = 1; i < motion->count; i++) {
    if (behind * leads[i] < 0) {
      float share = leads[i - 1] / (leads[i - 1] - leads[i]);
      passes[count++] = glm_lerp(take_phase(motion, i - 1), take_phase(motion, i), share);
      behind = 0;
    }
    if (fabsf(leads[i]) > 0.4F) behind = leads[i];
  }
  int first = (count - 3) / 2;
  *start = count >= 3 ? passes[first] : 0;
  *end = count >= 3 ? passes[first + 2] : 1;
  free(passes);
  free(leads);
}

// ---- Measuring ---------------------------------------------------------------------------------

static stride stride_of_legs(leg_work *work, const move *cycle) {
  body_points *points = work->points;
  vec3s *kept = allocate((size_t)cycle->count * (size_t)points->count + 1, sizeof *kept);
  int total = 0;
  for (int pose = 0; pose < cycle->count; pose++) {
    const vec3s *placed = body_points_place(points, &cycle->poses[pose]);
    for (int i = 0; i < points->count; i++) {
      if (points->regions[i] != REGION_TORSO) kept[total++] = placed[i];
    }
  }
  stride measured =
      stride_of_cycle(&(point_cycle){kept, total / cycle->count, cycle->count, cycle->fps});
  free(kept);
  return measured;
}

// The pose in which a foot is furthest ahead. Returns how far it swings.
static float find_foremost(const rig *body, const move *cycle, int side, float heading, int *pose) {
  float least = INFINITY, most = -INFINITY;
  for (int i = 0; i < cycle->count; i++) {
    float ahead = along(sole_of(body, &cycle->poses[i], side), heading);
    if (ahead > most) *pose = i;
    least = fminf(least, ahead);
    most = fmaxf(most, ahead);
  }
  return most - least;
}

// A foot lands soon after it is furthest ahead, which tells whose each footstep is.
static void take_footsteps(step_measure *result, const stride *seen, int count) {
  int since[2];
  for (int i = 0; i < 2; i++)
    since[i] = (seen->footsteps[i] - result->landings[SIDE_LEFT] + count + count / 8) % count;
  int left = since[1] < since[0];
  result->landings[SIDE_LEFT] = seen->footsteps[left];
  result->landings[SIDE_RIGHT] = seen->footsteps[!left];
}

step_measure steps_measure(leg_work *work, const move *cycle, float heading) {
  step_measure result = {.heading = heading};
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
    result.distance += find_foremost(work->body, cycle, side, heading, &result.landings[side]);
  if (result.distance < 2 * LEAST_SWING * work->hip_height) result.distance = 0;

  stride seen = stride_of_legs(work, cycle);
  if (seen.speed == 0) return result;
  result.distance = (float)seen.speed * (float)cycle->count / cycle->fps;
  float veer = remainderf(atan2f(-seen.way.y, -seen.way.x) - heading, 2 * GLM_PIf);
  if (fabsf(veer) < MOST_VEER) result.heading += veer;
  if (seen.footstep_count == 2) take_footsteps(&result, &seen, cycle->count);
  return result;
}

// ---- Changing ----------------------------------------------------------------------------------

// The phase at the middle of the left foot's time on the ground, where it is low and going back.
// The right foot's is taken to be half a cycle later, and has its say too.
static float find_footfall(const take *cycle, float heading) {
  const rig *body = cycle->body;
  float cosines = 0, sines = 0;
  for (int i = 0; i < 2 * (cycle->count - 1); i++) {
    int side = i % 2, pose = i / 2;
    vec3s from = sole_of(body, &cycle->poses[pose], side);
    vec3s to = sole_of(body, &cycle->poses[pose + 1], side);
    float weight = fmaxf(along(from, heading) - along(to, heading), 0) * side_sign(side) *
                   expf(-fmaxf(from.z - RIG_FLOOR, 0) / (0.02F * body->height));
    cosines += weight * cosf(2 * GLM_PIf * take_phase(cycle, pose));
    sines += weight * sinf(2 * GLM_PIf * take_phase(cycle, pose));
  }
  return atan2f(sines, cosines) / (2 * GLM_PIf);
}

void steps_lengthen(take *cycle, float heading, float times) {
  take source = take_copy(cycle);
  float footfall = find_footfall(cycle, heading);
  float down = DOWN_SHARE / 2, quickened = down / times; // each side of a footfall
  for (int i = 0; i < cycle->count; i++) {
    float phase = take_phase(cycle, i), nearest = roundf(2 * phase) / 2;
    float away = fabsf(phase - nearest);
    float was = away < quickened ? away * times
                                 : glm_lerp(down, 0.25F, (away - quickened) / (0.25F - quickened));
    take_pose(&source, footfall + nearest + copysignf(was, phase - nearest), &cycle->poses[i]);
  }
  take_free(&source);
}

void steps_turn(const rig *body, gltf_pose *pose, float angle) {
  body_turn(body, pose, glms_quatv(HIPS_SHARE * angle, UPWARDS), glms_vec3_zero());
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
    limb_turn(body->file, pose, &body->legs[side], glms_quatv((1 - HIPS_SHARE) * angle, UPWARDS));
}

// ---- Making ------------------------------------------------------------------------------------

// A style fitted to a character, in units.
typedef struct step_plan {
  const step_style *style;
  float length;  // of a leg
  float reach;   // ahead of the hip, and behind it
  float drop;    // of the hips, as a foot lands
  float contact; // a whole number of poses, so that blending them keeps the foot planted
} step_plan;

static step_plan plan_steps(const leg_work *work, const step_style *style, float distance) {
  const gltf *file = work->body->file;
  const rig_limb *leg = &work->body->legs[SIDE_LEFT];
  step_plan plan = {style, .length = fmaxf(limb_length(file, &work->at_ease, leg), 1)};
  float poses = (float)style->poses;

  // Short legs spend less of the time on the ground, and then reach further.
  float reach = style->reach * plan.length * (has_stiff_legs(work->body) ? 1.4F : 1);
  float contact = distance > 0 ? fminf(2 * reach / distance, style->contact) : style->contact;
  plan.contact = fmaxf(roundf(contact * poses), FEWEST_POSES_DOWN) / poses;
  plan.reach = glm_clamp(distance * plan.contact / 2, reach, 1.4F * reach);

  float standing = work->middle.z - limb_end(file, &work->at_ease, leg).z;
  float striding = sqrtf(fmaxf(0.98F * plan.length * plan.length - plan.reach * plan.reach, 0));
  if (has_stiff_legs(work->body)) striding = standing; // they stretch instead
  plan.drop =
      style->crouched ? 0.85F * crouch_drop(work, &work->at_ease) : fmaxf(standing - striding, 0);
  return plan;
}

// A foot lands at phase 0, passes back at a steady pace, and swings forward again.
static void place_foot(leg_work *work, const step_plan *plan, gltf_pose *pose, int side,
                       float phase) {
  const gltf *file = work->body->file;
  const rig_limb *leg = &work->body->legs[side];
  vec3s hip = node_position(file, &work->at_ease, leg->upper);
  vec3s foot = limb_end(file, &work->at_ease, leg);
  foot.y = plan->style->crouched ? foot.y : glm_lerp(foot.y, hip.y, 0.7F);
  if (phase <= plan->contact) {
    foot.x = hip.x + plan->reach * (1 - 2 * phase / plan->contact);
  } else {
    float swung = (phase - plan->contact) / (1 - plan->contact), arc = sinf(GLM_PIf * swung);
    foot.x = hip.x - plan->reach * cosf(GLM_PIf * swung) * (1 + 1.3F * arc * (1 - plan->contact));
    foot.z += plan->style->lift * plan->length * sqrtf(fmaxf(arc, 0)) * (1.3F - 0.8F * swung);
    float toes_down = 4 * plan->style->lift * arc * (0.75F - swung);
    if (leg->end != NO_NODE) node_turn(file, pose, leg->end, glms_quatv(toes_down, LEFTWARDS));
  }
  leg_place(work, pose, side, foot);
}

// The hips are lowest in the middle of a run's footfall, and highest in a walk's.
static void carry_hips(const leg_work *work, const step_plan *plan, gltf_pose *pose, float phase) {
  float wave = cosf(2 * GLM_PIf * plan->contact) - cosf(4 * GLM_PIf * (phase - plan->contact / 2));
  float rise = plan->style->bounce * plan->length * wave / 2 - plan->drop;
  body_move(work->body, pose, glms_vec3_scale(UPWARDS, rise));
  if (plan->style->crouched) waist_sink(work, pose);
}

// Takes a pose from a loop, with the hips high enough over the feet, and each foot level.
static void follow_take(const leg_work *work, const step_plan *plan, const take *over,
                        gltf_pose *pose, float phase) {
  const rig *body = work->body;
  take_pose(over, phase, pose);
  vec3s shift = glms_vec3_sub(work->middle, body_middle(body, pose));
  shift.z = fmaxf(shift.z - plan->drop, 0);
  body_move(body, pose, shift);
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    int foot = body->legs[side].end;
    if (foot != NO_NODE)
      node_set_rotation(body->file, pose, foot, node_rotation(body->file, &work->at_ease, foot));
  }
}

// How fast the lowest of the left leg goes back over a cycle's first poses. It is not quite as
// planned where a leg falls short, or has no knee and rocks on its corners.
static float planted_speed(leg_work *work, const move *cycle, int poses) {
  body_points *points = work->points;
  float travel = 0;
  for (int pose = 0; pose < poses; pose++) {
    const vec3s *placed = body_points_place(points, &cycle->poses[pose]);
    int lowest = -1;
    for (int i = 0; i < points->count; i++) {
      if (points->regions[i] == REGION_LEFT_LEG && (lowest < 0 || placed[i].z < placed[lowest].z))
        lowest = i;
    }
    float from = lowest < 0 ? 0 : placed[lowest].x;
    if (lowest >= 0) travel += from - body_points_place(points, &cycle->poses[pose + 1])[lowest].x;
  }
  return fmaxf(travel, LEAST_SWING * work->hip_height) * cycle->fps / (float)poses;
}

move steps_make(leg_work *work, const step_style *style, float distance, const take *over) {
  step_plan plan = plan_steps(work, style, distance);
  float landing = over ? find_footfall(over, 0) - plan.contact / 2 : 0;
  move made = {.half = MOVE_LEGS, .loops = true, .count = style->poses, .rows = 1};
  made.fps = (float)style->poses / style->seconds;
  made.poses = allocate((size_t)made.count, sizeof *made.poses);
  for (int i = 0; i < made.count; i++) {
    float phase = (float)i / (float)made.count;
    gltf_pose *pose = &made.poses[i];
    *pose = gltf_pose_copy(work->body->file, &work->at_ease);
    if (over)
      follow_take(work, &plan, over, pose, landing + phase);
    else
      carry_hips(work, &plan, pose, phase);
    place_foot(work, &plan, pose, SIDE_LEFT, phase);
    place_foot(work, &plan, pose, SIDE_RIGHT, fmodf(phase + 0.5F, 1));
  }
  made.speed = planted_speed(work, &made, (int)roundf(plan.contact * (float)made.count));
  return made;
}
