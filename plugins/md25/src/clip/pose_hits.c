// Bounds and rays on a pose as it is drawn. They need nothing but the pose, and allocate nothing.
#include "clip/triangle.h"
#include "model/bounds.h"
#include "pose/bones.h"

// ---- Bounds ------------------------------------------------------------------------------------

// A skinned vertex is a mean of the places where its bones would each put it, so the bones' boxes
// bound it.
static md25_box skeletal_bounds(const md25_part *posed, const transform *placement) {
  const model *m = model_of(posed->mesh);
  transform bones[MD25_MAX_BONES];
  mdi_bones_of_part(posed, bones);
  md25_box box = EMPTY_BOX;
  for (int i = 0; i < m->mesh.bone_count; i++) {
    transform placed = mdi_compose(placement, &bones[i]);
    mdi_add_box(&box, &m->boxes[i], &placed);
  }
  return box;
}

static md25_box blended_bounds(const md25_part *posed, const transform *placement) {
  md25_box sum = {{0}, {0}}, box = EMPTY_BOX;
  for (const md25_weight *w = posed->weights; w < posed->weights + posed->weight_count; w++) {
    md25_box one = mdi_pose_box(model_of(posed->mesh), w->pose);
    for (int axis = 0; axis < 3; axis++) {
      sum.low[axis] += w->weight * one.low[axis];
      sum.high[axis] += w->weight * one.high[axis];
    }
  }
  mdi_add_box(&box, &sum, placement);
  return box;
}

md25_box md25_part_bounds(const md25_part *posed) {
  transform placement = mdi_from_matrix(posed->matrix);
  const float *origin = &posed->matrix[12];
  if (posed->mesh->vertex_count == 0)
    return (md25_box){{origin[0], origin[1], origin[2]}, {origin[0], origin[1], origin[2]}};
  md25_box box =
      (posed->mesh->bone_count > 0 ? skeletal_bounds : blended_bounds)(posed, &placement);
  float rounding = 0;
  for (int axis = 0; axis < 3; axis++)
    rounding = fmaxf(rounding, 1e-5F * fmaxf(fabsf(box.low[axis]), fabsf(box.high[axis])));
  for (int axis = 0; axis < 3; axis++) {
    box.low[axis] -= rounding;
    box.high[axis] += rounding;
  }
  return box;
}

// ---- Rays --------------------------------------------------------------------------------------

static bool hits_box(const ray *r, md25_box box) {
  double enters = 0, leaves = r->fraction;
  for (int axis = 0; axis < 3; axis++) {
    double to_low = box.low[axis] - r->radius - r->from[axis];
    double to_high = box.high[axis] + r->radius - r->from[axis];
    if (r->travel[axis] == 0 && (to_low > 0 || to_high < 0)) return false;
    if (r->travel[axis] == 0) continue;
    enters = fmax(enters, fmin(to_low / r->travel[axis], to_high / r->travel[axis]));
    leaves = fmin(leaves, fmax(to_low / r->travel[axis], to_high / r->travel[axis]));
  }
  return enters <= leaves;
}

static vec3 vertex_of(const md25_part *posed, const md25_transform *palette, uint32_t index) {
  vec3 sum = {0, 0, 0};
  if (posed->mesh->bone_count == 0) {
    for (const md25_weight *w = posed->weights; w < posed->weights + posed->weight_count; w++)
      sum =
          add_scaled(sum, mdi_vertex_position(&posed->mesh->poses[w->pose], (int)index), w->weight);
    return sum;
  }
  const md25_rigged_vertex *v = &posed->mesh->rigged[index];
  for (int k = 0; k < 4 && v->weights[k] > 0; k++) {
    transform bone = from_md25_transform(&palette[v->bones[k]]);
    vec3 moved = transform_point(&bone, (vec3){v->position[0], v->position[1], v->position[2]});
    sum = add_scaled(sum, moved, (float)v->weights[k] / 255);
  }
  return sum;
}

static double length_of(const ray *r) {
  const double *way = r->travel;
  return sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
}

static md25_hit nearest_hit(const ray *r, int part_index, int triangle) {
  md25_hit hit = {.distance = (float)(r->fraction * length_of(r)),
                  .part = part_index,
                  .triangle = triangle,
                  .inside = r->radius > 0 && r->fraction == 0};
  for (int axis = 0; axis < 3; axis++) {
    hit.position[axis] = (float)(r->from[axis] + r->travel[axis] * r->fraction);
    hit.normal[axis] = (float)r->normal[axis];
  }
  return hit;
}

static void trace_part(ray *r, const md25_part *posed, md25_hit *hit) {
  md25_transform palette[MD25_MAX_BONES];
  md25_part_palette(posed, palette, MD25_MAX_BONES);
  transform placement = mdi_from_matrix(posed->matrix);
  for (int triangle = 0; triangle < posed->mesh->index_count / 3; triangle++) {
    double corners[3][3];
    for (int i = 0; i < 3; i++) {
      vec3 at = transform_point(&placement,
                                vertex_of(posed, palette, posed->mesh->indices[3 * triangle + i]));
      corners[i][0] = at.x - r->from[0];
      corners[i][1] = at.y - r->from[1];
      corners[i][2] = at.z - r->from[2];
    }
    if (mdi_hits_triangle(r, corners)) *hit = nearest_hit(r, posed->index, triangle);
  }
}

bool md25_pose_sweep(const md25_pose *pose, const float from[3], const float to[3], float radius,
                     uint64_t ignored_parts, md25_hit *hit) {
  const double beyond_the_end = nextafter(1, 2);
  ray r = {.radius = radius, .fraction = beyond_the_end};
  for (int axis = 0; axis < 3; axis++) {
    r.from[axis] = from[axis];
    r.travel[axis] = (double)to[axis] - from[axis];
  }
  if (radius < 0 || !isfinite(length_of(&r) + radius)) return false;
  for (const md25_part *posed = pose->parts; posed < pose->parts + pose->part_count; posed++) {
    bool ignored = (ignored_parts >> ((unsigned)posed->index % MD25_MAX_PARTS)) & 1;
    if (!ignored && hits_box(&r, md25_part_bounds(posed))) trace_part(&r, posed, hit);
  }
  return r.fraction < beyond_the_end;
}

bool md25_pose_ray(const md25_pose *pose, const float from[3], const float to[3], md25_hit *hit) {
  return md25_pose_sweep(pose, from, to, 0, 0, hit);
}
