#include "split/bake.h"

#include "split/classic.h"
#include "split/conform.h"
#include "split/piece.h"

#include <stdlib.h>

// From the waist's centre, square to its ring and upwards, half as far as the ring's mean radius.
static vec3s find_cap_rise(const anatomy *posed_actor) {
  const vec3s *rest = model_pose(posed_actor->body, CLASSIC_STAND);
  const group *ring = &posed_actor->waist.ring;
  vec3s centre = anatomy_waist(posed_actor, CLASSIC_STAND), area = GLMS_VEC3_ZERO_INIT;
  float radius = 0;
  for (int i = 0; i < ring->count; i++) {
    vec3s here = glms_vec3_sub(rest[ring->points[i]], centre);
    vec3s next = glms_vec3_sub(rest[ring->points[(i + 1) % ring->count]], centre);
    area = glms_vec3_add(area, glms_vec3_cross(here, next));
    radius += glms_vec3_norm(here) / (float)ring->count;
  }
  return glms_vec3_scale_as(area, copysignf(radius / 2, area.z));
}

// A cap reaches into the other half, so that a twist shows no hole. In a whole-body pose, which
// never twists but may fold anywhere, it lies flat.
static md2_vertex place_tip(const anatomy *posed_actor, body_part part, const posture *body,
                            bool flat) {
  vec3s rise = glms_vec3_scale(find_cap_rise(posed_actor), part == BODY_LEGS ? 1 : -1);
  vec3s centre = group_centre(&posed_actor->waist.ring, body->points);
  return (md2_vertex){flat ? centre : glms_vec3_add(centre, rise), rise};
}

static posture shape_body(const aim_rig *rig, half which, const recipe *made) {
  posture body = posture_of(rig->posed_actor->body, made->source);
  if (made->whole) return body;
  conform_waist(rig->posed_actor, &body);
  if (which == HALF_LOWER) return body;
  aim_body(rig, made->bend, &body);
  posture_centre_on(&body, anatomy_waist(rig->posed_actor, made->source));
  return body;
}

buffer bake_body_part(const aim_rig *rig, body_part part, const char *skin) {
  const anatomy *posed_actor = rig->posed_actor;
  piece cut = piece_begin(posed_actor->body, skin);
  for (int t = 0; t < posed_actor->body->triangle_count; t++) {
    if (anatomy_part_of(posed_actor, t) == part) piece_add_triangle(&cut, t);
  }
  if (part != BODY_HEAD) piece_add_cap(&cut, &posed_actor->waist);

  half which = part == BODY_LEGS ? HALF_LOWER : HALF_UPPER;
  recipes poses = scenes_recipes(which, rig);
  for (const recipe *made = poses.items; made < poses.items + poses.count; made++) {
    posture body = shape_body(rig, which, made);
    piece_add_pose(&cut, made, &body, place_tip(posed_actor, part, &body, made->whole));
    posture_free(&body);
  }
  free(poses.items);
  return piece_finish(&cut);
}

// Quake 2 hides a corpse's weapon, so a weapon need have no poses for dying. It shrinks to nothing.
static void add_missing_pose(piece *held, const anatomy *posed_actor, recipe made) {
  posture weapon = posture_of(held->shape, CLASSIC_STAND);
  for (int i = 0; i < weapon.count; i++) weapon.points[i] = anatomy_waist(posed_actor, made.source);
  made.whole = false;
  piece_add_pose(held, &made, &weapon, (md2_vertex){0});
  posture_free(&weapon);
}

static void add_weapon_pose(piece *held, const aim_rig *rig, const recipe *made) {
  posture weapon = posture_of(held->shape, made->source);
  if (!made->whole) {
    aim_weapon(rig, made->bend, &weapon);
    posture_centre_on(&weapon, anatomy_waist(rig->posed_actor, made->source));
  }
  piece_add_pose(held, made, &weapon, (md2_vertex){0});
  posture_free(&weapon);
}

buffer bake_weapon(const aim_rig *rig, const model *weapon, const char *skin) {
  piece held = piece_begin(weapon, skin);
  for (int t = 0; t < weapon->triangle_count; t++) piece_add_triangle(&held, t);
  recipes poses = scenes_recipes(HALF_UPPER, rig);
  for (const recipe *made = poses.items; made < poses.items + poses.count; made++) {
    if (made->source < weapon->pose_count) {
      add_weapon_pose(&held, rig, made);
    } else {
      add_missing_pose(&held, rig->posed_actor, *made);
    }
  }
  free(poses.items);
  return piece_finish(&held);
}

buffer bake_empty_hands(const aim_rig *rig, const char *skin) {
  md2_writer writer = {.skin = skin, .vertex_count = 1};
  recipes poses = scenes_recipes(HALF_UPPER, rig);
  for (int i = 0; i < poses.count; i++) {
    md2_add_pose(&writer, poses.items[i].name, &(md2_vertex){0}, NULL);
  }
  free(poses.items);
  return md2_finish(&writer);
}
