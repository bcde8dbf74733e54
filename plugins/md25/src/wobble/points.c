#include "wobble/points.h"

#include <stdlib.h>
#include <string.h>

typedef struct trajectory {
  const int16_t *coordinates;
  int length, vertex;
} trajectory;

static int compare_coordinates(const trajectory *a, const trajectory *b) {
  return memcmp(a->coordinates, b->coordinates, (size_t)a->length * sizeof *a->coordinates);
}

static int compare_trajectories(const void *first, const void *second) {
  const trajectory *a = first, *b = second;
  int order = compare_coordinates(a, b);
  return order != 0 ? order : a->vertex - b->vertex;
}

static trajectory *sort_trajectories(loader *load, const model *m, int length) {
  trajectory *all = mdi_scratch(load, m->stored_count, sizeof *all);
  int16_t *next = mdi_scratch(load, m->stored_count, (size_t)length * sizeof *next);
  for (int i = 0; i < m->stored_count; i++, next += length) {
    for (int pose = 0; pose < m->mesh.pose_count; pose++) {
      const uint8_t *bytes = m->mesh.poses[pose].bytes + i * VERTEX_BYTES;
      for (int axis = 0; axis < 3; axis++) next[3 * pose + axis] = bytes[axis];
    }
    all[i] = (trajectory){next, length, i};
  }
  qsort(all, (size_t)m->stored_count, sizeof *all, compare_trajectories);
  return all;
}

static bool varies(const point_list *points, int coordinate) {
  for (int i = 1; i < points->count; i++) {
    if (points->items[i].coordinates[coordinate] != points->items[0].coordinates[coordinate])
      return true;
  }
  return false;
}

point_list mdi_find_points(loader *load, const model *m) {
  int *point_of = mdi_scratch(load, m->stored_count, sizeof *point_of);
  point_list points = {.items = mdi_scratch(load, m->stored_count, sizeof(point)),
                       .length = (3 * m->mesh.pose_count + BLOCK - 1) / BLOCK * BLOCK,
                       .point_of = point_of};
  const trajectory *sorted = sort_trajectories(load, m, points.length);
  for (const trajectory *t = sorted; t < sorted + m->stored_count; t++) {
    if (t == sorted || compare_coordinates(t - 1, t) != 0)
      points.items[points.count++] = (point){.vertex = t->vertex, .coordinates = t->coordinates};
    point_of[t->vertex] = points.count - 1;
  }
  float *shifts = mdi_scratch(load, points.count, (size_t)points.length * sizeof *shifts);
  for (int i = 0; i < points.count; i++, shifts += points.length) points.items[i].shifts = shifts;
  for (int i = 0; i < points.length; i++) points.varied += varies(&points, i);
  return points;
}
