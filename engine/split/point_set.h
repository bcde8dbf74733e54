// Some of a model's points, taken together. A zeroed group is empty; the owner frees `points`.
#ifndef ENGINE_SPLIT_GROUP_H
#define ENGINE_SPLIT_GROUP_H

#include <cglm/struct.h>

typedef struct group {
  int *points;
  int count;
} group;

void group_add(group *self, int point);

// These take a group that is not empty, and poses of its model.
vec3s group_centre(const group *self, const vec3s *pose);

// The turn about its centre that best lays the group as it is in one pose on itself in another.
versors group_fit(const group *self, const vec3s *from, const vec3s *to);

#endif
