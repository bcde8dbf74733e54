#include "bake/weapons/weapon_shape.h"

#include "bake/rig/limbs.h"
#include "base/memory.h"

#include <stdlib.h>

enum { MOST_CANDIDATES = 200 }; // of a weapon's edges, that are tried as its axes

// Cosines: edges within half a degree are parallel, and a taper's are within 12 of its axis.
static const float parallel = 0.99996F, tapering = 0.978F;
static const float front_share = 0.06F; // of a weapon's length: the end whose middle is the muzzle

static mat4s frame_of(vec3s forward, vec3s up, vec3s origin) {
  vec3s left = glms_vec3_normalize(glms_vec3_cross(up, forward));
  return (mat4s){.col = {glms_vec4(forward, 0), glms_vec4(left, 0),
                         glms_vec4(glms_vec3_cross(forward, left), 0), glms_vec4(origin, 1)}};
}

mat4s grip_at_rest(const rig *body, body_side hand) {
  const gltf *file = body->file;
  const rig_limb *arm = &body->arms[hand];
  gltf_pose rest = gltf_pose_create(file);
  vec3s elbow = node_position(file, &rest, arm->lower != NO_NODE ? arm->lower : arm->upper);
  vec3s along = glms_vec3_normalize(glms_vec3_sub(limb_end(file, &rest, arm), elbow));
  vec3s grip = limb_tip(file, &rest, arm);
  gltf_pose_free(&rest);
  if (glms_vec3_norm2(along) == 0) along = glms_vec3_negate(GLMS_ZUP);
  // Thumbs point forwards from an arm that hangs or is held out, and up from one held forwards.
  return frame_of(along, along.x > 0.8F ? GLMS_ZUP : GLMS_XUP, grip);
}

static vec3s *place_at_rest(const gltf *file, const gltf_primitive *primitive) {
  gltf_pose rest = gltf_pose_create(file);
  mat4s *placed = allocate((size_t)file->node_count, sizeof *placed);
  vec3s *points = allocate((size_t)primitive->vertex_count + 1, sizeof *points);
  gltf_place_nodes(file, &rest, placed);
  gltf_place_vertices(file, primitive, &rest, placed, points, NULL);
  free(placed);
  gltf_pose_free(&rest);
  return points;
}

static void bound_points(const vec3s *points, int count, mat4s transform, vec3s box[2]) {
  box[0] = box[1] = GLMS_VEC3_ZERO;
  for (int i = 0; i < count; i++) {
    vec3s point = glms_mat4_mulv3(transform, points[i], 1);
    box[0] = i ? glms_vec3_minv(box[0], point) : point;
    box[1] = i ? glms_vec3_maxv(box[1], point) : point;
  }
}

static bool is_flesh_of(const rig *body, int bone, int node) {
  for (; bone != node && bone != NO_NODE; bone = body->file->nodes[bone].parent)
    if (bone == body->head || bone == body->arms[0].upper || bone == body->arms[1].upper)
      return false;
  return bone == node;
}

void bound_flesh(const rig *body, int node, mat4s transform, vec3s box[2]) {
  const gltf *file = body->file;
  vec3s *found = NULL;
  int count = 0;
  for (int p = 0; p < file->primitive_count; p++) {
    if (body->is_prop[p]) continue;
    const gltf_primitive *primitive = &file->primitives[p];
    vec3s *points = place_at_rest(file, primitive);
    for (int i = 0; i < primitive->vertex_count; i++) {
      if (!is_flesh_of(body, file->binds[primitive->vertices[i].binds[0]].node, node)) continue;
      found = grow_array(found, count, sizeof *found);
      found[count++] = points[i];
    }
    free(points);
  }
  bound_points(found, count, transform, box);
  free(found);
}

vec3s *weapon_corners(const weapon *self, const gltf *file, int *count) {
  vec3s *corners = NULL;
  *count = 0;
  for (int p = 0; p < self->primitive_count; p++) {
    const gltf_primitive *primitive = &file->primitives[self->primitives[p]];
    vec3s *points = place_at_rest(file, primitive);
    for (int i = 0; i < primitive->index_count; i++) {
      corners = grow_array(corners, *count, sizeof *corners);
      corners[(*count)++] = points[primitive->indices[i]];
    }
    free(points);
  }
  return corners;
}

typedef struct outline {
  vec3s *corners;
  int count;
} outline;

static vec3s edge_from(const outline *self, int corner) {
  int next = corner % 3 == 2 ? corner - 2 : corner + 1;
  return glms_vec3_sub(self->corners[next], self->corners[corner]);
}

// The sum of the edges that run near a direction, each as long as the square of its length.
static vec3s edges_along(const outline *self, vec3s direction, float cosine) {
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < self->count; i++) {
    vec3s edge = edge_from(self, i);
    float along = glms_vec3_dot(edge, direction);
    if (along * along > cosine * cosine * glms_vec3_norm2(edge))
      sum = glms_vec3_muladds(edge, along, sum);
  }
  return sum;
}

// No edge of a tapering barrel runs along its axis, but their mean does.
static vec3s axis_of_taper(const outline *self, vec3s edge) {
  vec3s mean = edge;
  for (int pass = 0; pass < 3; pass++)
    mean = edges_along(self, glms_vec3_normalize(mean), tapering);
  bool tapers = glms_vec3_norm(edges_along(self, edge, parallel)) < 0.3F * glms_vec3_norm(mean);
  return tapers ? glms_vec3_normalize(mean) : edge;
}

// The direction that most edges share, of those square to `across`, which may be zero. Most weapons
// are modelled along their node's axes, so one of those wins unless it is well beaten.
static vec3s main_direction(const outline *self, mat4s node, vec3s across) {
  vec3s best =
      glms_vec3_normalize(glms_vec3_ortho(glms_vec3_norm2(across) > 0 ? across : GLMS_ZUP));
  float most = 0;
  for (int i = -3; i < self->count; i += i < 0 ? 1 : 1 + self->count / MOST_CANDIDATES) {
    vec3s tried = glms_vec3_normalize(i < 0 ? glms_vec3(node.col[i + 3]) : edge_from(self, i));
    float skew = glms_vec3_dot(tried, across);
    if (fabsf(skew) > 0.05F) continue;
    tried = glms_vec3_normalize(glms_vec3_muladds(across, -skew, tried));
    float support = glms_vec3_norm(edges_along(self, tried, parallel)) * (i < 0 ? 3.0F : 1.0F);
    if (support > most) {
      most = support;
      best = i < 0 || glms_vec3_norm2(across) > 0 ? tried : axis_of_taper(self, tried);
    }
  }
  return best;
}

// A weapon seen from its grip, along one choice of barrel and top.
typedef struct sighting {
  mat4s frame;
  vec3s box[2], muzzle; // in the frame
} sighting;

static sighting sight(const outline *self, mat4s frame) {
  sighting seen = {.frame = frame};
  mat4s into = glms_mat4_inv(frame);
  bound_points(self->corners, self->count, into, seen.box);
  float front = glm_lerp(seen.box[1].x, seen.box[0].x, front_share);
  vec3s least = seen.box[1], greatest = seen.box[0];
  for (int i = 0; i < self->count; i++) {
    vec3s point = glms_mat4_mulv3(into, self->corners[i], 1);
    if (point.x < front) continue;
    least = glms_vec3_minv(least, point);
    greatest = glms_vec3_maxv(greatest, point);
  }
  seen.muzzle = glms_vec3_center(least, greatest);
  seen.muzzle.x = seen.box[1].x;
  return seen;
}

// A barrel reaches far from the grip, and further forwards than back.
static float barrel_score(const sighting *seen) {
  return seen->box[1].x + 0.5F * seen->box[0].x;
}

// A gun's grip and magazine hang below its barrel. Failing that, its top is on the thumb's side.
static float top_score(const sighting *seen, mat4s grip) {
  float half = fmaxf((seen->box[1].z - seen->box[0].z) / 2, FLT_MIN);
  float raised = (seen->muzzle.z - (seen->box[0].z + half)) / half;
  vec3s up = glms_vec3(seen->frame.col[2]);
  return 3 * raised + glms_vec3_dot(up, glms_vec3(grip.col[2])) + 0.5F * up.z;
}

static sighting best_sighting(const outline *self, mat4s node, mat4s grip) {
  vec3s axes[6], origin = glms_vec3(grip.col[3]);
  axes[0] = main_direction(self, node, GLMS_VEC3_ZERO);
  axes[1] = main_direction(self, node, axes[0]);
  axes[2] = glms_vec3_cross(axes[0], axes[1]);
  for (int i = 0; i < 3; i++) axes[i + 3] = glms_vec3_negate(axes[i]);

  sighting best = sight(self, frame_of(axes[0], axes[1], origin));
  int barrel = 0;
  for (int i = 1; i < 6; i++) {
    sighting seen = sight(self, frame_of(axes[i], axes[(i + 1) % 6], origin));
    if (barrel_score(&seen) <= barrel_score(&best)) continue;
    best = seen;
    barrel = i;
  }
  for (int i = 0; i < 6; i++) {
    if (i % 3 == barrel % 3) continue;
    sighting seen = sight(self, frame_of(axes[barrel], axes[i], origin));
    if (top_score(&seen, grip) > top_score(&best, grip)) best = seen;
  }
  return best;
}

float weapon_measure(weapon *self, const rig *body, body_side hand) {
  gltf_pose rest = gltf_pose_create(body->file);
  mat4s node = node_matrix(body->file, &rest, self->node), grip = grip_at_rest(body, hand);
  gltf_pose_free(&rest);
  outline shape;
  shape.corners = weapon_corners(self, body->file, &shape.count);
  sighting seen = best_sighting(&shape, node, grip);
  free(shape.corners);

  vec3s size = glms_vec3_sub(seen.box[1], seen.box[0]);
  self->length = size.x;
  self->muzzle = glms_mat4_mul(glms_mat4_inv(node), glms_translate(seen.frame, seen.muzzle));
  if (size.x < 1.3F * fmaxf(size.y, size.z)) return 0;
  return 1 + fmaxf(0, glms_vec4_dot(seen.frame.col[0], grip.col[0]));
}
