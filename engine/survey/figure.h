// Posed parts as one set of triangles, and what can be measured of it.
#ifndef ENGINE_SURVEY_FIGURE_H
#define ENGINE_SURVEY_FIGURE_H

#include "measure/geometry.h"

// A zeroed one is empty. Two poses of the same models number their points and triangles alike.
typedef struct figure {
  vec3s *points;
  int (*triangles)[3];
  int point_count, triangle_count;
} figure;

// Which parts it is made of.
typedef enum figure_content {
  GUN = 1,
  HEAD_PART = 2,
  OTHER_PARTS = 4, // any other part
  BODY = HEAD_PART | OTHER_PARTS,
  BODY_AND_GUN = BODY | GUN
} figure_content;

figure figure_of_pose(const md25_api *api, const md25_pose *pose, figure_content content);
figure figure_of_stored_pose(const md25_api *api, const md25_mesh *mesh, int pose);
void figure_add_triangle(figure *self, const vec3s corners[3]);
void figure_free(figure *self);

// Whether two figures can be compared point for point.
bool figures_match(const figure *a, const figure *b);

// The farthest that a point is from its twin; infinite if the figures do not match.
float figures_distance(const figure *a, const figure *b);

// The longest side of the box round it, which is the height of most characters.
float figure_size(const figure *self);
float figure_area(const figure *self);

// The middle of its surface.
vec3s figure_centre(const figure *self);

// From a point to the nearest triangle; infinite if there is none within reach.
float figure_distance_to(const figure *self, vec3s point, float reach);

float triangle_area(const figure *self, int triangle);
vec3s triangle_centre(const figure *self, int triangle);

// The point of a triangle that has these shares of its corners.
vec3s triangle_point(const figure *self, int triangle, vec3s shares);

// The shares that give the point of a triangle that is nearest to another.
vec3s triangle_nearest(const figure *self, int triangle, vec3s point);

#endif
