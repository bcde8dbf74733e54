#include "bake/parts/icon.h"

#include "base/memory.h"
#include "mesh/box.h"
#include "mesh/triangle.h"
#include "write/skin_writer.h"

#include <stdlib.h>

enum { ICON_SIDE = 32, DRAWN_SIDE = 4 * ICON_SIDE }; // it is drawn large, to soften its edges

typedef struct portrait {
  const body_cut *cut;
  vec3s centre;
  float side; // in units
  SDL_Surface *image;
  float *nearness; // for each pixel; 0 is further than anything
} portrait;

// Frames the head, or the top of a body that has none.
static void frame_head(portrait *self) {
  const body_cut *cut = self->cut;
  const triangle_list *head = &cut->parts[CUT_HEAD];
  self->side = cut->body->height / 4;
  self->centre = (vec3s){{0, 0, RIG_FLOOR + cut->body->height - self->side / 2}};
  if (head->count == 0) return;
  box bounds = box_empty();
  for (int i = 0; i < 3 * head->count; i++)
    box_add(&bounds, cut->rest[head->items[i / 3].vertices[i % 3]]);
  self->centre = box_centre(bounds);
  self->side = fmaxf(1.15F * fmaxf(box_size(bounds).y, box_size(bounds).z), self->side / 2);
}

// x and y are in pixels, and z is nearness.
static vec3s project(const portrait *self, int vertex) {
  vec3s at = glms_vec3_divs(glms_vec3_sub(self->cut->rest[vertex], self->centre), self->side);
  return (vec3s){{(0.5F + at.y) * DRAWN_SIDE, (0.5F - at.z) * DRAWN_SIDE, at.x + 100}};
}

static int within(float at, int size) {
  return (int)fminf(fmaxf(at, 0), (float)size - 1);
}

static void paint(portrait *self, const flat_triangle *triangle, vec3s shares, float light,
                  SDL_Point at) {
  const flat_mesh *mesh = self->cut->mesh;
  float s = 0, t = 0;
  for (int k = 0; k < 3; k++) {
    s += shares.raw[k] * mesh->texcoords[2 * triangle->texcoords[k]];
    t += shares.raw[k] * mesh->texcoords[2 * triangle->texcoords[k] + 1];
  }
  const SDL_Surface *skin = mesh->skin;
  const uint8_t *texel =
      skin_texel(skin, within(s * (float)skin->w, skin->w), within(t * (float)skin->h, skin->h));
  if (texel[3] < 128) return;
  for (int i = 0; i < 3; i++)
    skin_texel(self->image, at.x, at.y)[i] = (uint8_t)(light * (float)texel[i]);
}

// Twice the area of a triangle, with a sign.
static float area_of(vec3s a, vec3s b, vec3s c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void draw_triangle(portrait *self, const flat_triangle *triangle) {
  const int *corners = triangle->vertices;
  vec3s a = project(self, corners[0]), b = project(self, corners[1]), c = project(self, corners[2]);
  float area = area_of(a, b, c);
  if (!isnormal(area) || (area > 0 && !triangle->two_sided)) return;
  const vec3s *rest = self->cut->rest;
  vec3s normal =
      glms_vec3_normalize(triangle_normal(rest[corners[0]], rest[corners[1]], rest[corners[2]]));
  float light = fminf(0.45F + 0.55F * fabsf(normal.x), 1);
  vec3s low = glms_vec3_minv(a, glms_vec3_minv(b, c)),
        high = glms_vec3_maxv(a, glms_vec3_maxv(b, c));
  for (int y = within(low.y, DRAWN_SIDE); y <= within(high.y, DRAWN_SIDE); y++) {
    for (int x = within(low.x, DRAWN_SIDE); x <= within(high.x, DRAWN_SIDE); x++) {
      vec3s at = {{(float)x + 0.5F, (float)y + 0.5F, 0}};
      vec3s shares =
          glms_vec3_divs((vec3s){{area_of(at, b, c), area_of(a, at, c), area_of(a, b, at)}}, area);
      float nearness = glms_vec3_dot(shares, (vec3s){{a.z, b.z, c.z}});
      if (glms_vec3_min(shares) < 0 || nearness <= self->nearness[y * DRAWN_SIDE + x]) continue;
      self->nearness[y * DRAWN_SIDE + x] = nearness;
      paint(self, triangle, shares, light, (SDL_Point){x, y});
    }
  }
}

SDL_Surface *icon_draw(const body_cut *cut) {
  portrait self = {.cut = cut,
                   .image = skin_create(DRAWN_SIDE, DRAWN_SIDE),
                   .nearness = allocate((size_t)DRAWN_SIDE * DRAWN_SIDE, sizeof(float))};
  frame_head(&self);
  for (cut_part part = 0; part < CUT_PARTS; part++) {
    for (int t = 0; t < cut->parts[part].count; t++)
      draw_triangle(&self, &cut->parts[part].items[t]);
  }
  SDL_Surface *icon = skin_resize(self.image, ICON_SIDE, ICON_SIDE);
  SDL_FreeSurface(self.image);
  free(self.nearness);
  return icon;
}
