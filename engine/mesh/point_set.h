// A list of a welded mesh's points, by number. A zeroed set is empty; the owner frees `points`.
#ifndef ENGINE_MESH_POINT_SET_H
#define ENGINE_MESH_POINT_SET_H

#include <cglm/struct.h>

typedef struct point_set {
  int *points;
  int count;
} point_set;

void point_set_add(point_set *self, int point);
bool point_set_has(const point_set *self, int point);

// These take a set that is not empty, and poses of its mesh.
vec3s point_set_centre(const point_set *self, const vec3s *pose);

// The rotation about the set's centre that best takes its points in `from` to those in `to`.
versors point_set_fit(const point_set *self, const vec3s *from, const vec3s *to);

#endif
