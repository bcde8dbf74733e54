// The text of an OBJ file, read into lists.
#ifndef MD25_FORMATS_MESH_OBJ_LINES_H
#define MD25_FORMATS_MESH_OBJ_LINES_H

#include "base/name_table.h"
#include "formats/mesh/weld.h"

enum { OBJ_NOT_GIVEN = -1 }; // a corner's texcoord or normal
enum { OBJ_FLAT = 0 };       // the smoothing group of "s off"

typedef struct obj_vectors {
  vec3 *items; // points and normals are in Quake's axes
  int count;
} obj_vectors;

typedef struct obj_face {
  int first_corner, corner_count; // 3 or more
  int material, smoothing_group, line;
} obj_face;

typedef struct obj_material {
  span name; // empty for faces with none
  // The rest is set only if an MTL file gives it an image.
  span image;
  const char *library; // the path of that file
  vec3 scale, offset;  // of texture coordinates
} obj_material;

// All of it is in scratch memory.
typedef struct obj_lists {
  obj_vectors points, texcoords, normals;
  corner *corners;         // counted from 0, and in range
  obj_face *faces;         // at least one
  obj_material *materials; // in the order that faces first use them
  span *libraries;         // what follows each "mtllib"
  int corner_count, face_count, triangle_count, material_count, library_count;
  name_table materials_by_name;
  bool clockwise; // the winding of its faces, in Quake's axes
} obj_lists;

obj_lists mdi_read_obj_lines(loader *load, const char *path, md25_file file);

void mdi_add_obj_vector(loader *load, obj_vectors *to, vec3 added);

#endif
