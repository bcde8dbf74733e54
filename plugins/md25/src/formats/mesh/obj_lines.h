// The text of an OBJ file, read into lists.
#ifndef MD25_FORMATS_MESH_OBJ_LINES_H
#define MD25_FORMATS_MESH_OBJ_LINES_H

#include "formats/mesh/weld.h"

enum { OBJ_NOT_GIVEN = -1 }; // a corner's texcoord or normal

typedef struct obj_vectors {
  vec3 *items; // points and normals are in Quake's axes
  int count;
} obj_vectors;

typedef struct obj_triangle {
  corner corners[3]; // clockwise, counted from 0, and in range
  int material, line;
} obj_triangle;

// All of it is in scratch memory.
typedef struct obj_lists {
  obj_vectors points, texcoords, normals;
  obj_triangle *triangles; // at least one
  span *materials;         // in the order that faces first use them; empty for faces with none
  int triangle_count, material_count;
} obj_lists;

obj_lists mdi_read_obj_lines(loader *load, const char *path, md25_file file);

#endif
