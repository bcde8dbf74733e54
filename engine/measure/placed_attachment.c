#include "measure/placed_attachment.h"

#include "base/memory.h"
#include "base/text.h"
#include "measure/geometry.h"
#include "mesh/stored_vertex.h"
#include "mesh/triangle.h"

#include <stdlib.h>
#include <string.h>

// ---- Spaces ------------------------------------------------------------------------------------

// Its columns are the corners.
static mat3s stored_triangle(const md25_mesh *mesh, int pose, int triangle) {
  mat3s corners;
  for (int i = 0; i < 3; i++)
    corners.col[i] =
        stored_vertex_position(&mesh->poses[pose], (int)mesh->indices[3 * triangle + i]);
  return corners;
}

static vec3s doubled_area(mat3s corners) {
  return triangle_normal(corners.col[0], corners.col[1], corners.col[2]);
}

// `forward` keeps its direction, and `up` its side.
static mat4s squared_space(vec3s forward, vec3s up, vec3s origin) {
  vec3s x = glms_vec3_normalize(forward), y = glms_vec3_normalize(glms_vec3_cross(up, x));
  return (mat4s){.col = {glms_vec4(x, 0), glms_vec4(y, 0), glms_vec4(glms_vec3_cross(x, y), 0),
                         glms_vec4(origin, 1)}};
}

// As docs/character-lua.md defines it.
static mat4s space_of_triangle(mat3s corners) {
  vec3s middle = glms_mat3_mulv(corners, glms_vec3_broadcast(1.0F / 3));
  return squared_space(glms_vec3_sub(corners.col[0], middle),
                       glms_vec3_sub(corners.col[2], corners.col[1]), middle);
}

static mat4s offset_of(const placed_attachment *self) {
  vec3s angles = glms_vec3_scale(self->angles, GLM_PIf / 180);
  mat4s moved = glms_translate_make(self->offset);
  return glms_rotate_x(glms_rotate_y(glms_rotate_z(moved, angles.x), angles.y), angles.z);
}

// Straight up or down, yaw and roll are the same turn. So the roll is whatever the yaw leaves.
static vec3s angles_of(mat4s space) {
  vec4s forward = space.col[0];
  float yaw = atan2f(forward.y, forward.x);
  float pitch = atan2f(-forward.z, hypotf(forward.x, forward.y));
  mat4s unrolled = glms_rotate_y(glms_rotate_z(GLMS_MAT4_IDENTITY, yaw), pitch);
  float roll = atan2f(glms_vec4_dot(space.col[1], unrolled.col[2]),
                      glms_vec4_dot(space.col[1], unrolled.col[1]));
  return glms_vec3_scale((vec3s){{yaw, pitch, roll}}, 180 / GLM_PIf);
}

static mat4s matrix_of(const md25_part *part) {
  mat4s matrix;
  memcpy(&matrix, part->matrix, sizeof matrix);
  return matrix;
}

// ---- Placing -----------------------------------------------------------------------------------

// The share that each corner of the triangle has in the point that was hit.
static vec3s shares_of_hit(const md25_api *api, const md25_part *part, const md25_hit *hit) {
  md25_vertex *vertices = geometry_part_vertices(api, part);
  mat3s corners;
  for (int i = 0; i < 3; i++)
    glm_vec3_copy(vertices[part->mesh->indices[3 * hit->triangle + i]].position, corners.raw[i]);
  free(vertices);
  vec3s whole = doubled_area(corners), shares;
  for (int i = 0; i < 3; i++) {
    mat3s piece = corners;
    piece.col[i] = (vec3s){{hit->position[0], hit->position[1], hit->position[2]}};
    shares.raw[i] = glms_vec3_dot(doubled_area(piece), whole) / glms_vec3_norm2(whole);
  }
  return shares;
}

static int heaviest_bone(const md25_mesh *mesh, int triangle, vec3s shares) {
  float totals[MD25_MAX_BONES] = {0};
  int best = 0;
  for (int i = 0; i < 3; i++) {
    const md25_rigged_vertex *corner = &mesh->rigged[mesh->indices[3 * triangle + i]];
    for (int k = 0; k < COUNT_OF(corner->bones); k++)
      totals[corner->bones[k]] += shares.raw[i] * (float)corner->weights[k];
  }
  for (int bone = 1; bone < mesh->bone_count; bone++) {
    if (totals[bone] > totals[best]) best = bone;
  }
  return best;
}

static int heaviest_pose(const md25_part *part) {
  const md25_weight *best = part->weights;
  for (const md25_weight *each = best; each < part->weights + part->weight_count; each++) {
    if (each->weight > best->weight) best = each;
  }
  return best->pose;
}

// A point of a model's surface, as it was clicked.
typedef struct surface_point {
  const md25_mesh *mesh;
  int pose, triangle;
  vec3s shares;
} surface_point;

static vec3s position_in(const surface_point *point, int pose) {
  return glms_mat3_mulv(stored_triangle(point->mesh, pose, point->triangle), point->shares);
}

// How far from the surface's own point a triangle would carry it, at worst. It stops at `enough`.
static float drift_on(const surface_point *point, int triangle, float enough) {
  enum { MOST_POSES = 256 };
  const md25_mesh *mesh = point->mesh;
  mat4s into = glms_mat4_inv(space_of_triangle(stored_triangle(mesh, point->pose, triangle)));
  vec3s offset = glms_mat4_mulv3(into, position_in(point, point->pose), 1);
  float worst = 0;
  for (int pose = 0; pose < mesh->pose_count && worst <= enough;
       pose += 1 + mesh->pose_count / MOST_POSES) {
    mat4s space = space_of_triangle(stored_triangle(mesh, pose, triangle));
    float drift = glms_vec3_distance(glms_mat4_mulv3(space, offset, 1), position_in(point, pose));
    if (!(drift <= worst)) worst = drift;
  }
  return worst;
}

// Formats round their vertices, so the axes of a small triangle shake, and a muzzle's are small. So
// it takes the largest near by that carries the point as well, give or take that rounding.
static int steadiest_triangle(const surface_point *point) {
  const md25_mesh *mesh = point->mesh;
  const float *scale = mesh->poses[point->pose].scale;
  float rounding = fmaxf(scale[0], fmaxf(scale[1], scale[2])), near = 16 * rounding;
  float allowed = drift_on(point, point->triangle, INFINITY) + rounding;
  vec3s clicked = position_in(point, point->pose);
  int best = point->triangle;
  float largest = glms_vec3_norm2(doubled_area(stored_triangle(mesh, point->pose, best)));
  for (int triangle = 0; triangle < mesh->index_count / 3; triangle++) {
    mat3s corners = stored_triangle(mesh, point->pose, triangle);
    float size = glms_vec3_norm2(doubled_area(corners)), nearest = INFINITY;
    for (int i = 0; i < 3; i++)
      nearest = fminf(nearest, glms_vec3_distance(corners.col[i], clicked));
    if (size <= largest || nearest > near || !(drift_on(point, triangle, allowed) <= allowed))
      continue;
    best = triangle;
    largest = size;
  }
  return best;
}

// These choose the carrier, and return where the attachment is in its space.
static mat4s ride_triangle(placed_attachment *self, const md25_part *part, const md25_hit *hit,
                           vec3s shares) {
  surface_point point = {part->mesh, heaviest_pose(part), hit->triangle, shares};
  self->carrier = steadiest_triangle(&point);
  mat4s space = space_of_triangle(stored_triangle(part->mesh, point.pose, self->carrier));
  return glms_translate(glms_mat4_inv(space), position_in(&point, point.pose));
}

static mat4s ride_bone(placed_attachment *self, const md25_api *api, const md25_part *part,
                       const md25_hit *hit, vec3s shares) {
  self->carrier = heaviest_bone(part->mesh, hit->triangle, shares);
  SDL_strlcpy(self->bone, part->mesh->bones[self->carrier].name, sizeof self->bone);
  mat4s space = GLMS_MAT4_ZERO, wanted = matrix_of(part);
  api->part_attachment(part, self->bone, (float *)&space);
  wanted.col[3] = (vec4s){{hit->position[0], hit->position[1], hit->position[2], 1}};
  return glms_mat4_mul(glms_mat4_inv(space), wanted);
}

bool attachment_place(placed_attachment *self, const md25_api *api, const md25_pose *pose,
                      const md25_hit *hit) {
  const md25_part *part = pose->parts, *end = part + pose->part_count;
  while (part < end && part->index != hit->part) part++;
  if (part == end || strlen(part->mesh->path) >= sizeof self->model) return false;
  placed_attachment placed = {0};
  SDL_strlcpy(placed.name, self->name[0] ? self->name : "point", sizeof placed.name);
  SDL_strlcpy(placed.model, part->mesh->path, sizeof placed.model);
  SDL_strlcpy(placed.part, part->name, sizeof placed.part);
  vec3s shares = shares_of_hit(api, part, hit);
  mat4s offset = part->mesh->bone_count > 0 ? ride_bone(&placed, api, part, hit, shares)
                                            : ride_triangle(&placed, part, hit, shares);
  placed.offset = glms_vec3(offset.col[3]);
  placed.angles = angles_of(offset);
  if (!glms_vec3_isvalid(placed.offset) || !glms_vec3_isvalid(placed.angles)) return false;
  *self = placed;
  return true;
}

// ---- Imitating ---------------------------------------------------------------------------------

enum { SAMPLES = 24 }; // poses

static mat4s stored_attachment(const md25_api *api, const md25_mesh *mesh, const char *name,
                               int pose) {
  md25_part still = {.mesh = mesh,
                     .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                     .weight_count = 1,
                     .weights = {{pose, 1}}};
  mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
  api->part_attachment(&still, name, (float *)&matrix);
  return matrix;
}

// How far apart two spaces' origins are, and the ends of axes as long as a hand.
static float mismatch(mat4s a, mat4s b) {
  const float hand = 4;
  float sum = 0;
  for (int i = 0; i < 4; i++) sum += (i < 3 ? hand : 1) * glms_vec4_distance(a.col[i], b.col[i]);
  return sum;
}

// Of triangles that follow it equally well, as on a model that hardly moves, the nearest is taken.
placed_attachment attachment_imitate(const md25_api *api, const md25_mesh *mesh, const char *name,
                                     int pose_count) {
  const float distance_cost = 0.02F * SAMPLES;
  mat4s wanted[SAMPLES];
  for (int i = 0; i < SAMPLES; i++)
    wanted[i] = stored_attachment(api, mesh, name, i * pose_count / SAMPLES);
  placed_attachment best = {0};
  float least = INFINITY;
  for (int triangle = 0; triangle < mesh->index_count / 3; triangle++) {
    mat4s into = glms_mat4_inv(space_of_triangle(stored_triangle(mesh, 0, triangle)));
    mat4s offset = glms_mat4_mul(into, wanted[0]);
    float cost = distance_cost * glms_vec3_norm(glms_vec3(offset.col[3]));
    for (int i = 1; i < SAMPLES && cost < least; i++) {
      mat4s space = space_of_triangle(stored_triangle(mesh, i * pose_count / SAMPLES, triangle));
      cost += mismatch(glms_mat4_mul(space, offset), wanted[i]);
    }
    if (!(cost < least)) continue;
    least = cost;
    best.carrier = triangle;
    best.offset = glms_vec3(offset.col[3]);
    best.angles = angles_of(offset);
  }
  return best;
}

// ---- Following ---------------------------------------------------------------------------------

// The part of a pose that shows its model, or NULL.
static const md25_part *attachment_part(const placed_attachment *self, const md25_pose *pose) {
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    if (strcmp(part->mesh->path, self->model) == 0 && strcmp(part->name, self->part) == 0)
      return part;
  }
  return NULL;
}

static mat4s blend_on_triangle(const placed_attachment *self, const md25_part *part) {
  mat4s sum = GLMS_MAT4_ZERO;
  for (const md25_weight *w = part->weights; w < part->weights + part->weight_count; w++) {
    mat4s space = space_of_triangle(stored_triangle(part->mesh, w->pose, self->carrier));
    mat4s each = glms_mat4_mul(space, offset_of(self));
    for (int i = 0; i < 4; i++) sum.col[i] = glms_vec4_muladds(each.col[i], w->weight, sum.col[i]);
  }
  return squared_space(glms_vec3(sum.col[0]), glms_vec3(sum.col[2]), glms_vec3(sum.col[3]));
}

// A reload may have changed the model since it was placed.
bool attachment_locate(const placed_attachment *self, const md25_api *api, const md25_pose *pose,
                       mat4s *matrix) {
  const md25_part *part = attachment_part(self, pose);
  if (!part) return false;
  if (part->mesh->bone_count > 0) {
    if (!api->part_attachment(part, self->bone, (float *)matrix)) return false;
    *matrix = glms_mat4_mul(*matrix, offset_of(self));
    return true;
  }
  if (self->bone[0] || self->carrier >= part->mesh->index_count / 3) return false;
  *matrix = glms_mat4_mul(matrix_of(part), blend_on_triangle(self, part));
  return true;
}
