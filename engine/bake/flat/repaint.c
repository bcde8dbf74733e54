#include "bake/flat/repaint.h"

#include "base/memory.h"
#include "mesh/alike.h"

#include <stdlib.h>

// Corners are numbered three to a triangle of the source.
typedef struct painter {
  const flat_mesh *mesh;
  const vec3s *positions;
  const flat_triangle *source;
  int *first, *next; // the corners at each vertex, as a list that ends in -1
  int *charts;       // a forest of texture coordinates, joined where no seam parts them
} painter;

static vec3s centre_of(const painter *self, const flat_triangle *triangle) {
  const int *at = triangle->vertices;
  vec3s sum = glms_vec3_add(self->positions[at[0]], self->positions[at[1]]);
  return glms_vec3_divs(glms_vec3_add(sum, self->positions[at[2]]), 3);
}

static const flat_triangle *nearest_touched(const painter *self, const flat_triangle *triangle) {
  const flat_triangle *nearest = &self->source[self->first[triangle->vertices[0]] / 3];
  vec3s centre = centre_of(self, triangle);
  for (int k = 0; k < 3; k++) {
    for (int corner = self->first[triangle->vertices[k]]; corner >= 0;
         corner = self->next[corner]) {
      const flat_triangle *other = &self->source[corner / 3];
      if (glms_vec3_distance2(centre_of(self, other), centre) <
          glms_vec3_distance2(centre_of(self, nearest), centre))
        nearest = other;
    }
  }
  return nearest;
}

static int nearest_corner(const painter *self, const flat_triangle *triangle, vec3s place) {
  int nearest = 0;
  for (int k = 1; k < 3; k++) {
    if (glms_vec3_distance2(self->positions[triangle->vertices[k]], place) <
        glms_vec3_distance2(self->positions[triangle->vertices[nearest]], place))
      nearest = k;
  }
  return nearest;
}

// A vertex's own texture coordinate on the model's side of any seam, or else the model's.
static int choose_texcoord(const painter *self, const flat_triangle *model, int vertex) {
  int wanted = model->texcoords[nearest_corner(self, model, self->positions[vertex])];
  int best = wanted;
  float least = INFINITY, *texcoords = self->mesh->texcoords;
  for (int corner = self->first[vertex]; corner >= 0; corner = self->next[corner]) {
    int own = self->source[corner / 3].texcoords[corner % 3];
    float apart = glm_vec2_distance2(&texcoords[2 * own], &texcoords[2 * wanted]);
    if (apart >= least || forest_root(self->charts, own) != forest_root(self->charts, wanted))
      continue;
    best = own;
    least = apart;
  }
  return best;
}

void repaint_triangles(const flat_mesh *mesh, const vec3s *positions, triangle_list source,
                       triangle_list simpler) {
  painter self = {mesh,
                  positions,
                  source.items,
                  allocate((size_t)mesh->vertex_count + 1, sizeof(int)),
                  allocate(3 * (size_t)source.count + 1, sizeof(int)),
                  forest_create(mesh->texcoord_count)};
  for (int i = 0; i < mesh->vertex_count; i++) self.first[i] = -1;
  for (int corner = 0; corner < 3 * source.count; corner++) {
    const flat_triangle *triangle = &source.items[corner / 3];
    self.next[corner] = self.first[triangle->vertices[corner % 3]];
    self.first[triangle->vertices[corner % 3]] = corner;
    forest_join(self.charts, triangle->texcoords[corner % 3], triangle->texcoords[0]);
  }
  for (int t = 0; t < simpler.count; t++) {
    flat_triangle *triangle = &simpler.items[t];
    const flat_triangle *model = nearest_touched(&self, triangle);
    triangle->primitive = model->primitive;
    triangle->two_sided = model->two_sided;
    for (int k = 0; k < 3; k++) {
      triangle->texcoords[k] = choose_texcoord(&self, model, triangle->vertices[k]);
    }
  }
  free(self.first);
  free(self.next);
  free(self.charts);
}
