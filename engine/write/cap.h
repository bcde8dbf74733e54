// Finding the openings that the waist leaves in one half, each of which gets a fan of triangles.
#ifndef ENGINE_MESH_CAP_H
#define ENGINE_MESH_CAP_H

#include "mesh/point_set.h"
#include "write/md2_writer.h"

// The side of a triangle that runs from one of its corners to the next, between two points.
typedef struct rim_edge {
  int triangle, corner;
  int from, to;
} rim_edge;

typedef struct cap {
  rim_edge *edges; // a loop or an open chain, in no order
  int edge_count;
  point_set rim; // both ends of each edge
  vec3s rise;    // from the rim's centre to the fan's tip
} cap;

typedef struct caps {
  cap *items;
  int count;
} caps;

// `edges` are all of the half's that lie along the waist. The tips rise into the other half, so
// that a twist shows no hole: `up` is 1 for the legs, and -1 for the torso.
caps caps_find(const rim_edge *edges, int count, const vec3s *rest, float up);
void caps_free(caps *self);
void cap_free(cap *self);

// The fan's triangle on one side of the rim's, from `corner` to the next. It has the same winding,
// and takes its texture coordinates from that triangle.
md2_triangle cap_triangle(const md2_triangle *rim, int corner, int tip);

// In a whole-body pose, which never twists but may fold anywhere, a cap lies flat.
md2_vertex cap_tip(const cap *self, const vec3s *pose, bool flat);

#endif
