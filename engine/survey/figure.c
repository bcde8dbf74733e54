#include "survey/figure.h"

#include "base/memory.h"
#include "mesh/box.h"

#include <stdlib.h>
#include <string.h>

static void add_part(figure *self, const md25_api *api, const md25_part *part) {
  const md25_mesh *mesh = part->mesh;
  int first = self->point_count, added = mesh->index_count / 3;
  if (added == 0) return;
  md25_vertex *vertices = geometry_part_vertices(api, part);
  self->points =
      reallocate(self->points, (size_t)first + (size_t)mesh->vertex_count, sizeof *self->points);
  for (int i = 0; i < mesh->vertex_count; i++)
    glm_vec3_copy(vertices[i].position, self->points[self->point_count++].raw);
  free(vertices);

  self->triangles = reallocate(self->triangles, (size_t)self->triangle_count + (size_t)added,
                               sizeof *self->triangles);
  for (int i = 0; i < 3 * added; i++)
    self->triangles[self->triangle_count + i / 3][i % 3] = first + (int)mesh->indices[i];
  self->triangle_count += added;
}

figure figure_of_pose(const md25_api *api, const md25_pose *pose, figure_content content) {
  figure self = {0};
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    bool is_gun = strcmp(part->name, "weapon") == 0 || strcmp(part->name, "barrel") == 0;
    bool is_head = strcmp(part->name, "head") == 0;
    if (content & (is_gun ? GUN : is_head ? HEAD_PART : OTHER_PARTS)) add_part(&self, api, part);
  }
  return self;
}

figure figure_of_stored_pose(const md25_api *api, const md25_mesh *mesh, int pose) {
  md25_part part = {.mesh = mesh, .weight_count = 1, .weights = {{pose, 1}}};
  for (int i = 0; i < 16; i += 5) part.matrix[i] = 1;
  figure self = {0};
  add_part(&self, api, &part);
  return self;
}

void figure_add_triangle(figure *self, const vec3s corners[3]) {
  self->points = reallocate(self->points, (size_t)self->point_count + 3, sizeof *self->points);
  self->triangles =
      reallocate(self->triangles, (size_t)self->triangle_count + 1, sizeof *self->triangles);
  for (int i = 0; i < 3; i++) {
    self->triangles[self->triangle_count][i] = self->point_count;
    self->points[self->point_count++] = corners[i];
  }
  self->triangle_count++;
}

void figure_free(figure *self) {
  free(self->points);
  free(self->triangles);
  *self = (figure){0};
}

bool figures_match(const figure *a, const figure *b) {
  return a->point_count == b->point_count && a->triangle_count == b->triangle_count;
}

float figures_distance(const figure *a, const figure *b) {
  if (!figures_match(a, b)) return INFINITY;
  float farthest = 0;
  for (int i = 0; i < a->point_count; i++)
    farthest = fmaxf(farthest, glms_vec3_distance(a->points[i], b->points[i]));
  return farthest;
}

float figure_size(const figure *self) {
  return glms_vec3_max(box_size(box_of_points(self->points, (size_t)self->point_count)));
}

float figure_area(const figure *self) {
  float area = 0;
  for (int i = 0; i < self->triangle_count; i++) area += triangle_area(self, i);
  return area;
}

vec3s figure_centre(const figure *self) {
  vec3s sum = {0};
  for (int i = 0; i < self->triangle_count; i++)
    sum = glms_vec3_muladds(triangle_centre(self, i), triangle_area(self, i), sum);
  return glms_vec3_divs(sum, fmaxf(figure_area(self), FLT_MIN));
}

// A quick test, which most triangles fail: whether the box round one comes within reach of a point.
static bool may_reach(const figure *self, int triangle, vec3s point, float reach) {
  const int *corners = self->triangles[triangle];
  for (int axis = 0; axis < 3; axis++) {
    float a = self->points[corners[0]].raw[axis] - point.raw[axis];
    float b = self->points[corners[1]].raw[axis] - point.raw[axis];
    float c = self->points[corners[2]].raw[axis] - point.raw[axis];
    if ((a > reach && b > reach && c > reach) || (a < -reach && b < -reach && c < -reach))
      return false;
  }
  return true;
}

float figure_distance_to(const figure *self, vec3s point, float reach) {
  float least = INFINITY;
  for (int i = 0; i < self->triangle_count; i++) {
    if (!may_reach(self, i, point, reach)) continue;
    vec3s nearest = triangle_point(self, i, triangle_nearest(self, i, point));
    float distance = glms_vec3_distance(point, nearest);
    if (distance <= reach) reach = least = distance;
  }
  return least;
}

// ---- One triangle ------------------------------------------------------------------------------

static inline vec3s corner(const figure *self, int triangle, int index) {
  return self->points[self->triangles[triangle][index % 3]];
}

// From a corner to the next.
static inline vec3s side(const figure *self, int triangle, int index) {
  return glms_vec3_sub(corner(self, triangle, index + 1), corner(self, triangle, index));
}

float triangle_area(const figure *self, int triangle) {
  return glms_vec3_norm(glms_vec3_cross(side(self, triangle, 0), side(self, triangle, 1))) / 2;
}

vec3s triangle_centre(const figure *self, int triangle) {
  return triangle_point(self, triangle, glms_vec3_fill(1.0F / 3));
}

vec3s triangle_point(const figure *self, int triangle, vec3s shares) {
  vec3s point = {0};
  for (int i = 0; i < 3; i++)
    point = glms_vec3_muladds(corner(self, triangle, i), shares.raw[i], point);
  return point;
}

static vec3s nearest_on_sides(const figure *self, int triangle, vec3s point) {
  vec3s best = {.x = 1};
  float least = INFINITY;
  for (int i = 0; i < 3; i++) {
    vec3s along = side(self, triangle, i), to = glms_vec3_sub(point, corner(self, triangle, i));
    float share = glm_clamp_zo(glms_vec3_dot(to, along) / fmaxf(glms_vec3_norm2(along), 1e-12F));
    float distance = glms_vec3_distance2(to, glms_vec3_scale(along, share));
    if (distance >= least) continue;
    least = distance;
    best = glms_vec3_zero();
    best.raw[i] = 1 - share;
    best.raw[(i + 1) % 3] = share;
  }
  return best;
}

vec3s triangle_nearest(const figure *self, int triangle, vec3s point) {
  vec3s normal = glms_vec3_cross(side(self, triangle, 0), side(self, triangle, 1)), shares;
  float total = 0;
  for (int i = 0; i < 3; i++) { // a corner's share is the area between the point and the far side
    vec3s to = glms_vec3_sub(point, corner(self, triangle, i + 1));
    shares.raw[i] = glms_vec3_dot(normal, glms_vec3_cross(side(self, triangle, i + 1), to));
    total += shares.raw[i];
  }
  bool is_over_it = glms_vec3_min(shares) >= 0 && total > 1e-12F;
  return is_over_it ? glms_vec3_divs(shares, total) : nearest_on_sides(self, triangle, point);
}
