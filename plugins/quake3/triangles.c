#include "triangles.h"

#include "light.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

enum { VIEW_SIDES = 4, ALL_SIDES = (1 << VIEW_SIDES) - 1 };

static const float shell_gap = 1; // units from the skin

// ---- The view ----------------------------------------------------------------------------------

typedef struct frustum {
  const float *eye;
  float outward[VIEW_SIDES][3];
} frustum;

static frustum frustum_of(const q3_view *view) {
  frustum result = {.eye = view->eye};
  for (int side = 0; side < VIEW_SIDES; side++) {
    float half = view->field_of_view[side / 2] / 2 * RADIANS_PER_DEGREE;
    float across = side % 2 ? cosf(half) : -cosf(half);
    for (int i = 0; i < 3; i++)
      result.outward[side][i] =
          across * view->axes[1 + side / 2][i] - sinf(half) * view->axes[0][i];
  }
  return result;
}

static unsigned sides_beyond(const frustum *view, const float point[3]) {
  float sight[3];
  subtract(point, view->eye, sight);
  unsigned sides = 0;
  for (int side = 0; side < VIEW_SIDES; side++)
    sides |= (unsigned)(dot(sight, view->outward[side]) > 0) << side;
  return sides;
}

bool box_in_view(const md25_box *box, const placement *place) {
  frustum view = frustum_of(place->view);
  unsigned beyond = ALL_SIDES;
  for (int corner = 0; corner < 8; corner++) {
    float point[3];
    for (int i = 0; i < 3; i++)
      point[i] = place->origin[i] + (corner >> i & 1 ? box->high[i] : box->low[i]);
    beyond &= sides_beyond(&view, point);
  }
  return beyond == 0;
}

static bool eye_sees(const float eye[3], const lit_vertex *a, const lit_vertex *b,
                     const lit_vertex *c) {
  if (a->outside & b->outside & c->outside) return false;
  float u[3], v[3], sight[3];
  subtract(b->drawn.position, a->drawn.position, u);
  subtract(c->drawn.position, a->drawn.position, v);
  subtract(a->drawn.position, eye, sight);
  float inward[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                     u[0] * v[1] - u[1] * v[0]};
  return dot(inward, sight) > 0;
}

// ---- Vertices ----------------------------------------------------------------------------------

static bool reserve_vertices(triangles *self, int count) {
  if (count <= self->lit_capacity) return true;
  lit_vertex *larger = realloc(self->lit, (size_t)count * sizeof *larger);
  if (!larger) return false;
  self->lit = larger;
  self->lit_capacity = count;
  return true;
}

// A shell is brightest where it is seen edge on.
static void make_shell(q3_vertex *vertex, const float normal[3], const float eye[3],
                       const float colour[3]) {
  float sight[3];
  subtract(vertex->position, eye, sight);
  normalize(sight);
  float level = 255 * (1 - 0.7F * fminf(fabsf(dot(normal, sight)), 1));
  for (int i = 0; i < 3; i++) {
    vertex->position[i] += shell_gap * normal[i];
    vertex->colour[i] = (uint8_t)(level * colour[i]);
  }
}

bool triangles_place_part(triangles *self, const md25_part *part, const placement *place,
                          const float *shell) {
  if (!part_vertices_place(&self->part, part, place->origin)) return false;
  if (!reserve_vertices(self, self->part.count)) return false;
  frustum view = frustum_of(place->view);
  for (int v = 0; v < self->part.count; v++) {
    q3_vertex *vertex = &self->lit[v].drawn;
    const float *normal = self->part.placed[v].normal;
    memcpy(vertex->position, self->part.placed[v].position, sizeof vertex->position);
    memcpy(vertex->texcoord, part->mesh->texcoords + 2 * (size_t)v, sizeof vertex->texcoord);
    light_vertex(&place->light, normal, place->tint, vertex->colour);
    if (shell) make_shell(vertex, normal, view.eye, shell);
    self->lit[v].outside = sides_beyond(&view, vertex->position);
  }
  return true;
}

// ---- Triangles ---------------------------------------------------------------------------------

static bool reserve_triangles(triangles *self, int count) {
  if (count <= self->capacity) return true;
  void *corners = realloc(self->corners, (size_t)count * sizeof *self->corners);
  if (corners) self->corners = corners;
  void *shaders = realloc(self->shaders, (size_t)count * sizeof *self->shaders);
  if (shaders) self->shaders = shaders;
  if (corners && shaders) self->capacity = count;
  return corners && shaders;
}

bool triangles_add(triangles *self, const md25_mesh *mesh, int surface, const placement *place,
                   int shader) {
  const md25_surface *run = &mesh->surfaces[surface];
  if (!reserve_triangles(self, self->count + run->index_count / 3)) return false;
  int second = mesh->clockwise ? 1 : 2, third = 3 - second;
  for (int i = run->first_index; i < run->first_index + run->index_count; i += 3) {
    const lit_vertex *a = &self->lit[mesh->indices[i]], *b = &self->lit[mesh->indices[i + second]],
                     *c = &self->lit[mesh->indices[i + third]];
    bool wanted = place->choice == ALL_TRIANGLES ||
                  eye_sees(place->view->eye, a, b, c) == (place->choice == SEEN_BY_EYE);
    if (!wanted) continue;
    q3_vertex *corners = self->corners[self->count];
    corners[0] = a->drawn;
    corners[1] = b->drawn;
    corners[2] = c->drawn;
    self->shaders[self->count++] = shader;
  }
  return true;
}

void triangles_draw(const triangles *self) {
  for (int first = 0, end = 0; first < self->count; first = end) {
    while (end < self->count && self->shaders[end] == self->shaders[first]) end++;
    engine_add_triangles(self->shaders[first], self->corners[first], end - first);
  }
}

void triangles_free(triangles *self) {
  free(self->corners);
  free(self->shaders);
  free(self->part.placed);
  free(self->lit);
  *self = (triangles){0};
}
