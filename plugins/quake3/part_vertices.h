// One part's blended vertices, in the map's space.
#ifndef QUAKE3_PART_VERTICES_H
#define QUAKE3_PART_VERTICES_H

#include <md25/md25.h>

// A zeroed one is empty. Free `placed` when done.
typedef struct part_vertices {
  md25_vertex *placed; // with normals of unit length
  int count, capacity;
} part_vertices;

// `origin` is the actor's. Returns false if memory runs out.
bool part_vertices_place(part_vertices *self, const md25_part *part, const float origin[3]);

#endif
