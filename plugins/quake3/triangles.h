// One posed character as the triangles that a view needs, gathered so that all or none are drawn.
#ifndef QUAKE3_TRIANGLES_H
#define QUAKE3_TRIANGLES_H

#include "engine.h"
#include "part_vertices.h"

// The engine shows a polygon to the eye and in mirrors alike, and draws only its front.
typedef enum triangle_choice {
  SEEN_BY_EYE, // where there is no mirror, no others are needed
  ALL_TRIANGLES,
  HIDDEN_FROM_EYE // for a body that must show in mirrors alone
} triangle_choice;

typedef struct placement {
  float origin[3];
  const q3_view *view;
  triangle_choice choice;
  q3_light light;
  float tint[3];
} placement;

typedef struct lit_vertex {
  q3_vertex drawn;
  unsigned outside; // a bit for each side of the view that it is beyond
} lit_vertex;

// A zeroed one is empty.
typedef struct triangles {
  int count, capacity;
  q3_vertex (*corners)[3]; // clockwise from outside
  int *shaders;

  part_vertices part; // working space for one part
  lit_vertex *lit;
  int lit_capacity;
} triangles;

// These return false if memory runs out.

// Prepares a part's vertices, for triangles_add. With a `shell` colour, they stand off its surface
// and glow.
bool triangles_place_part(triangles *self, const md25_part *part, const placement *place,
                          const float *shell);

// Adds a surface of the part that was placed last.
bool triangles_add(triangles *self, const md25_mesh *mesh, int surface, const placement *place,
                   int shader);

void triangles_draw(const triangles *self);
void triangles_free(triangles *self);

// Whether any of a box, which is about `place->origin`, may be in the view.
bool box_in_view(const md25_box *box, const placement *place);

#endif
