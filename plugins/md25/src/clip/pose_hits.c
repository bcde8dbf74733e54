// Bounds and rays on a pose as it is drawn. They need nothing but the pose, and allocate nothing.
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

typedef struct ray {
  double from[3], travel[3];
  double fraction; // of the travel, to the nearest hit so far
} ray;

static bool hits_box(const ray *r, md25_box box) {
  double enters = 0, leaves = r->fraction;
  for (int axis = 0; axis < 3; axis++) {
    double to_low = box.low[axis] - r->from[axis], to_high = box.high[axis] - r->from[axis];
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

static double dot_of(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The corners are relative to the ray's start. The ray is inside if it passes all three edges on
// one side. Neighbours work out a shared edge alike, so no ray slips between them.
static bool hits_triangle(ray *r, double corners[3][3], double normal[3]) {
  double sides[3];
  normal[0] = normal[1] = normal[2] = 0;
  for (int i = 0; i < 3; i++) {
    const double *a = corners[i], *b = corners[(i + 1) % 3];
    double across[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                        a[0] * b[1] - a[1] * b[0]};
    sides[i] = dot_of(across, r->travel);
    for (int axis = 0; axis < 3; axis++) normal[axis] += across[axis];
  }
  bool left = sides[0] >= 0 && sides[1] >= 0 && sides[2] >= 0;
  bool right = sides[0] <= 0 && sides[1] <= 0 && sides[2] <= 0;
  if (left == right) return false;
  double fraction = dot_of(normal, corners[0]) / (sides[0] + sides[1] + sides[2]);
  if (!(fraction >= 0 && fraction < r->fraction)) return false;
  double scale = (left ? -1 : 1) / sqrt(dot_of(normal, normal));
  for (int axis = 0; axis < 3; axis++) normal[axis] *= scale;
  r->fraction = fraction;
  return true;
}

static void trace_part(ray *r, const md25_part *posed, md25_hit *hit) {
  md25_transform palette[MD25_MAX_BONES];
  md25_part_palette(posed, palette, MD25_MAX_BONES);
  transform placement = mdi_from_matrix(posed->matrix);
  for (int triangle = 0; triangle < posed->mesh->index_count / 3; triangle++) {
    double corners[3][3], normal[3];
    for (int i = 0; i < 3; i++) {
      vec3 at = transform_point(&placement,
                                vertex_of(posed, palette, posed->mesh->indices[3 * triangle + i]));
      corners[i][0] = at.x - r->from[0];
      corners[i][1] = at.y - r->from[1];
      corners[i][2] = at.z - r->from[2];
    }
    if (!hits_triangle(r, corners, normal)) continue;
    *hit = (md25_hit){.distance = (float)(r->fraction * sqrt(dot_of(r->travel, r->travel))),
                      .part = posed->index,
                      .triangle = triangle};
    for (int axis = 0; axis < 3; axis++) {
      hit->position[axis] = (float)(r->from[axis] + r->travel[axis] * r->fraction);
      hit->normal[axis] = (float)normal[axis];
    }
  }
}

bool md25_pose_ray(const md25_pose *pose, const float from[3], const float to[3], md25_hit *hit) {
  const double beyond_the_end = nextafter(1, 2);
  ray r = {.fraction = beyond_the_end};
  for (int axis = 0; axis < 3; axis++) {
    r.from[axis] = from[axis];
    r.travel[axis] = (double)to[axis] - from[axis];
  }
  for (int i = 0; i < pose->part_count; i++) {
    if (hits_box(&r, md25_part_bounds(&pose->parts[i]))) trace_part(&r, &pose->parts[i], hit);
  }
  return r.fraction < beyond_the_end;
}
