// Which zone of a body a triangle belongs to. That does not depend on the pose, so a head is still
// a head when its owner lies on the ground.
#include "model/model.h"

// ---- By name -----------------------------------------------------------------------------------

static md25_zone zone_of_bone_name(const char *name) {
  static const char *const of_legs[] = {"leg", "thigh", "knee", "calf", "shin", "foot"};
  if (mdi_contains(name, "head")) return MD25_ZONE_HEAD;
  for (int i = 0; i < COUNT_OF(of_legs); i++) {
    if (mdi_contains(name, of_legs[i])) return MD25_ZONE_LEGS;
  }
  return MD25_ZONE_NONE;
}

// A bone with no telling name, such as a jaw or a toe, goes with the one that carries it.
static md25_zone zone_of_bone(const model *m, int bone) {
  for (; bone >= 0 && bone != m->root_bone; bone = m->mesh.bones[bone].parent) {
    md25_zone named = zone_of_bone_name(m->mesh.bones[bone].name);
    if (named != MD25_ZONE_NONE) return named;
  }
  return MD25_ZONE_TORSO;
}

static bool names_its_bones(const model *m) {
  bool head = false, legs = false;
  for (int i = 0; i < m->mesh.bone_count; i++) {
    md25_zone named = zone_of_bone_name(m->mesh.bones[i].name);
    head |= named == MD25_ZONE_HEAD;
    legs |= named == MD25_ZONE_LEGS;
  }
  return head && legs;
}

// The zone whose bones have the most weight in the three corners.
static md25_zone zone_by_bones(const model *m, const uint32_t corners[3]) {
  int weights[MD25_ZONE_LEGS + 1] = {0};
  for (int i = 0; i < 3; i++) {
    const md25_rigged_vertex *v = &m->mesh.rigged[corners[i]];
    for (int k = 0; k < 4 && v->weights[k] > 0; k++)
      weights[zone_of_bone(m, v->bones[k])] += v->weights[k];
  }
  md25_zone most = MD25_ZONE_TORSO;
  if (weights[MD25_ZONE_HEAD] > weights[most]) most = MD25_ZONE_HEAD;
  return weights[MD25_ZONE_LEGS] > weights[most] ? MD25_ZONE_LEGS : most;
}

// ---- By proportion -----------------------------------------------------------------------------

// Shares of the height from sole to crown.
static const float leg_length = 0.5F, head_size = 0.16F, crown_offset = 0.1F;

static vec3 standing_position(const md25_mesh *mesh, uint32_t vertex) {
  if (mesh->bone_count == 0) return mdi_vertex_position(&mesh->poses[0], (int)vertex);
  const float *at = mesh->rigged[vertex].position;
  return (vec3){at[0], at[1], at[2]};
}

typedef struct figure {
  float bottom;
  vec3 crown;
} figure;

// The crown is the highest point over the lower half, and so not a wing or a raised arm. It may be
// in front, as many monsters stoop.
static figure measure_figure(const md25_mesh *mesh) {
  float bottom = INFINITY, top = -INFINITY, count = 0;
  for (uint32_t i = 0; i < (uint32_t)mesh->vertex_count; i++) {
    bottom = smaller(bottom, standing_position(mesh, i).z);
    top = larger(top, standing_position(mesh, i).z);
  }
  vec3 sum = {0, 0, 0};
  for (uint32_t i = 0; i < (uint32_t)mesh->vertex_count; i++) {
    vec3 at = standing_position(mesh, i);
    if (at.z > (bottom + top) / 2) continue;
    sum = add_scaled(sum, at, 1);
    count++;
  }
  vec3 middle = scaled(sum, 1 / count), crown = {middle.x, middle.y, (bottom + top) / 2};
  float slack = crown_offset * (top - bottom);
  for (uint32_t i = 0; i < (uint32_t)mesh->vertex_count; i++) {
    vec3 at = standing_position(mesh, i);
    if (at.z > crown.z && fabsf(at.y - middle.y) < slack && at.x > middle.x - slack) crown = at;
  }
  return (figure){bottom, crown};
}

// The middle of a triangle is high enough, and no corner strays, as one of a wing would.
static bool is_in_head(const vec3 corners[3], float middle, vec3 crown, float size) {
  for (int i = 0; i < 3; i++) {
    if (hypot((double)corners[i].x - crown.x, corners[i].y - crown.y) > size) return false;
  }
  return middle > crown.z - size;
}

// A model may be a whole body, or lack the legs or the head, which are then parts of their own. If
// it has other proportions than a person, the attachments "waist" and "neck" give those heights.
static md25_zone zone_by_proportion(const model *m, const uint32_t indices[3], bool has_legs,
                                    bool has_head) {
  figure f = measure_figure(&m->mesh);
  float share = 1 - (has_legs ? 0 : leg_length) - (has_head ? 0 : head_size);
  float height = (f.crown.z - f.bottom) / share;
  vec3 corners[3];
  for (int i = 0; i < 3; i++) corners[i] = standing_position(&m->mesh, indices[i]);
  float middle = (corners[0].z + corners[1].z + corners[2].z) / 3;

  const attachment *waist = mdi_find_attachment(m, "waist"), *neck = mdi_find_attachment(m, "neck");
  bool in_head = neck ? middle > neck->poses[0].origin.z
                      : is_in_head(corners, middle, f.crown, head_size * height);
  if (has_head && in_head) return MD25_ZONE_HEAD;
  float top_of_legs = waist ? waist->poses[0].origin.z : f.bottom + leg_length * height;
  return has_legs && middle < top_of_legs ? MD25_ZONE_LEGS : MD25_ZONE_TORSO;
}

// ---- Of a hit ----------------------------------------------------------------------------------

static bool shows_part(const md25_pose *pose, const char *name) {
  for (int i = 0; i < pose->part_count; i++) {
    if (mdi_same_name(pose->parts[i].name, name)) return true;
  }
  return false;
}

md25_zone md25_pose_zone(const md25_pose *pose, const md25_hit *hit) {
  const md25_part *struck = NULL;
  for (int i = 0; i < pose->part_count; i++) {
    if (pose->parts[i].index == hit->part) struck = &pose->parts[i];
  }
  if (!struck || hit->triangle < 0 || hit->triangle >= struck->mesh->index_count / 3)
    return MD25_ZONE_NONE;
  const uint32_t *corners = struck->mesh->indices + (ptrdiff_t)3 * hit->triangle;
  if (mdi_same_name(struck->name, "head")) return MD25_ZONE_HEAD;
  if (names_its_bones(model_of(struck->mesh)))
    return zone_by_bones(model_of(struck->mesh), corners);
  if (mdi_same_name(struck->name, "legs")) return MD25_ZONE_LEGS;
  bool is_torso = mdi_same_name(struck->name, "torso");
  if (!is_torso && struck->index > 0 && !mdi_same_name(struck->name, "body")) return MD25_ZONE_NONE;
  return zone_by_proportion(model_of(struck->mesh), corners, !is_torso && !shows_part(pose, "legs"),
                            !shows_part(pose, "head"));
}
