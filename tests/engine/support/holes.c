#include "support/holes.h"

#include "support/test.h"

enum { SIDE = 160 };

// Rounding makes the two sides of a wing cross by up to this many units, which is no hole.
static const float thinnest = 0.15F;

// Depths of the nearest face of each kind, in pixels from the centre, away from the eye.
typedef struct depths {
  float front[SIDE][SIDE], back[SIDE][SIDE];
} depths;

static float twice_area(vec3s a, vec3s b, vec3s c) {
  return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

static int to_pixel(float coordinate) {
  return (int)glm_clamp(coordinate, 0, SIDE - 1);
}

static void draw_triangle(depths *seen, vec3s a, vec3s b, vec3s c) {
  float whole = twice_area(a, b, c);
  float(*layer)[SIDE] = whole < 0 ? seen->front : seen->back; // fronts are clockwise
  vec3s low = glms_vec3_minv(a, glms_vec3_minv(b, c)),
        high = glms_vec3_maxv(a, glms_vec3_maxv(b, c));
  for (int y = to_pixel(low.y); whole != 0 && y <= to_pixel(high.y); y++) {
    for (int x = to_pixel(low.x); x <= to_pixel(high.x); x++) {
      vec3s at = {{(float)x + 0.5F, (float)y + 0.5F, 0}};
      float u = twice_area(at, b, c) / whole, v = twice_area(a, at, c) / whole, w = 1 - u - v;
      if (u < 0 || v < 0 || w < 0) continue;
      layer[y][x] = fminf(layer[y][x], u * a.z + v * b.z + w * c.z);
    }
  }
}

static void draw_part(depths *seen, const md25_mesh *mesh, const vec3s *vertices, mat4s view,
                      float pixel) {
  for (int i = 0; i < mesh->index_count; i += 3) {
    vec3s corners[3];
    for (int k = 0; k < 3; k++) {
      vec3s at = glms_vec3_divs(glms_mat4_mulv3(view, vertices[mesh->indices[i + k]], 1), pixel);
      corners[k] = (vec3s){{at.x + SIDE / 2.0F, at.y + SIDE / 2.0F, -at.z}};
    }
    draw_triangle(seen, corners[0], corners[1], corners[2]);
  }
}

double back_face_area(const mannequin *split, const posed_parts *posed, vec3s centre, float radius,
                      float yaw, float elevation) {
  float level = cosf(glm_rad(elevation)), pixel = 2 * radius / SIDE;
  vec3s to_eye = {
      {level * cosf(glm_rad(yaw)), level * sinf(glm_rad(yaw)), sinf(glm_rad(elevation))}};
  mat4s view = glms_look(centre, glms_vec3_negate(to_eye), GLMS_ZUP);
  depths *seen = allocate(1, sizeof *seen);
  for (int i = 0; i < SIDE * SIDE; i++) {
    seen->front[i / SIDE][i % SIDE] = seen->back[i / SIDE][i % SIDE] = INFINITY;
  }
  for (int part = LEGS; part <= HEAD; part++) {
    draw_part(seen, mannequin_mesh(split, part), posed->parts[part], view, pixel);
  }
  int count = 0;
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      vec3s back = {{(float)x - SIDE / 2.0F, (float)y - SIDE / 2.0F, seen->back[y][x]}};
      bool bare = back.z < seen->front[y][x] - thinnest / pixel;
      count += bare && glms_vec3_norm(back) < SIDE / 2.0F;
    }
  }
  free(seen);
  return count * (double)pixel * pixel;
}
