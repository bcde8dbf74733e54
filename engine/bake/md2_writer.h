// Writing an MD2, a pose at a time.
#ifndef ENGINE_MD2_WRITER_H
#define ENGINE_MD2_WRITER_H

#include "bake/bundle.h"

#include <cglm/struct.h>
#include <md25/md25.h>

// Clockwise from outside.
typedef struct md2_triangle {
  int vertices[3], texcoords[3];
} md2_triangle;

typedef struct md2_vertex {
  vec3s position, normal;
} md2_vertex;

// Set all but `poses` and `pose_count`, which start at zero.
typedef struct md2_writer {
  const char *skin;       // may be NULL
  const float *texcoords; // s and t, as in md25_mesh
  const md2_triangle *triangles;
  int texcoord_count, triangle_count, vertex_count;
  buffer poses;
  int pose_count;
} md2_writer;

// Positions are rounded to 256 steps on each axis: those of `grid`, which must span them, or with
// no grid the finest that do.
void md2_add_pose(md2_writer *self, const char *name, const md2_vertex *vertices,
                  const md25_stored_pose *grid);

// Returns the file, and frees the poses.
buffer md2_finish(md2_writer *self);

#endif
