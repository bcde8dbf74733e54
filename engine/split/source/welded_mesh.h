// A mesh with its vertices welded. The plugin repeats a vertex wherever the skin or the shading has
// an edge. Here, vertices that lie together in every pose are one "point", so that the triangles
// are connected.
#ifndef ENGINE_SPLIT_WELDED_MESH_H
#define ENGINE_SPLIT_WELDED_MESH_H

#include <cglm/struct.h>
#include <md25/md25.h>

typedef struct welded_mesh {
  const md25_mesh *mesh; // must outlive this
  int pose_count;        // the mesh's, up to a classic player's 198
  int point_count, triangle_count;
  int *point_of; // for each of the mesh's vertices
  int *twin_of;  // likewise: the first vertex with its position and normal in every pose
  vec3s *points; // pose after pose
} welded_mesh;

welded_mesh welded_read(const md25_mesh *mesh);
void welded_free(welded_mesh *self);

// Where each point is in a pose.
const vec3s *welded_pose(const welded_mesh *self, int pose);

// The point at a triangle's corner. Corners count on round the triangle, so 3 is 0 again.
int welded_corner(const welded_mesh *self, int triangle, int corner);

// The greatest distance between two points while the player lives, or the first found that is
// `enough`.
float welded_span(const welded_mesh *self, int a, int b, float enough);

float welded_area_in(const welded_mesh *self, int pose, int triangle);
float welded_area(const welded_mesh *self, int triangle); // in pose 0

#endif
