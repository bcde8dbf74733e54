// A mesh as points. The plugin repeats a vertex wherever the skin or the shading has an edge;
// vertices that lie together in every pose are one point here, so that the surface holds together.
#ifndef ENGINE_SPLIT_MODEL_H
#define ENGINE_SPLIT_MODEL_H

#include <cglm/struct.h>
#include <md25/md25.h>

typedef struct model {
  const md25_mesh *mesh; // must outlive the model
  int pose_count;        // the mesh's, up to a classic player's 198
  int point_count, triangle_count;
  int *point_of; // for each of the mesh's vertices
  int *twin_of;  // likewise: the first vertex with its position and normal in every pose
  vec3s *points; // pose after pose
} model;

model model_read(const md25_mesh *mesh);
void model_free(model *self);

// Where each point is in a pose.
const vec3s *model_pose(const model *self, int pose);

vec3s model_normal(const model *self, int pose, int vertex);

// The point at a triangle's corner. Corners count on round the triangle, so 3 is 0 again.
int model_corner(const model *self, int triangle, int corner);

#endif
