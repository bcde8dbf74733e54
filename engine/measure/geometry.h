// A pose as vertices and extents, worked out on the CPU.
#ifndef ENGINE_GEOMETRY_H
#define ENGINE_GEOMETRY_H

#include <cglm/struct.h>
#include <md25/plugin.h>

// The part's mesh->vertex_count vertices, in world axes about the actor's origin and with normals
// of unit length. The caller frees them.
md25_vertex *geometry_part_vertices(const md25_api *api, const md25_part *part);

// The positions of every vertex of some poses. A zeroed one is empty; the owner frees `points`.
typedef struct point_cloud {
  vec3s *points;
  size_t count;
} point_cloud;

void geometry_add_pose(point_cloud *cloud, const md25_api *api, const md25_pose *pose);

typedef struct sphere {
  vec3s centre;
  float radius; // above 0
} sphere;

// A sphere about the middle of the points' bounding box that holds them all.
sphere geometry_cloud_bounds(const point_cloud *cloud);
sphere geometry_pose_bounds(const md25_api *api, const md25_pose *pose);

// Where a floor belongs: under the lowest point of the first part, as its first scene starts.
float geometry_floor_height(const md25_api *api, const md25_character *character);

#endif
