#include "measure/geometry.h"

#include "base/memory.h"
#include "mesh/box.h"

#include <stdlib.h>
#include <string.h>

md25_vertex *geometry_part_vertices(const md25_api *api, const md25_part *part) {
  int count = part->mesh->vertex_count;
  md25_vertex *vertices = allocate((size_t)count, sizeof *vertices);
  api->part_vertices(part, vertices, count);

  mat4 matrix;
  memcpy(matrix, part->matrix, sizeof matrix);
  mat3 for_normals; // the cofactors, since a squashed bone leaves the axes of what it holds askew
  for (int i = 0; i < 3; i++)
    glm_vec3_cross(matrix[(i + 1) % 3], matrix[(i + 2) % 3], for_normals[i]);
  for (md25_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
    glm_mat4_mulv3(matrix, vertex->position, 1, vertex->position);
    glm_mat3_mulv(for_normals, vertex->normal, vertex->normal);
    glm_vec3_normalize(vertex->normal);
  }
  return vertices;
}

void geometry_add_pose(point_cloud *cloud, const md25_api *api, const md25_pose *pose) {
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    size_t count = (size_t)part->mesh->vertex_count;
    md25_vertex *vertices = geometry_part_vertices(api, part);
    cloud->points = reallocate(cloud->points, cloud->count + count, sizeof *cloud->points);
    for (size_t i = 0; i < count; i++) {
      glm_vec3_copy(vertices[i].position, cloud->points[cloud->count++].raw);
    }
    free(vertices);
  }
}

sphere geometry_cloud_bounds(const point_cloud *cloud) {
  if (cloud->count == 0) return (sphere){.radius = 1};
  sphere bounds = {.centre = box_centre(box_of_points(cloud->points, cloud->count))};
  for (size_t i = 0; i < cloud->count; i++) {
    bounds.radius = fmaxf(bounds.radius, glms_vec3_distance(bounds.centre, cloud->points[i]));
  }
  if (bounds.radius == 0) bounds.radius = 1;
  return bounds;
}

sphere geometry_pose_bounds(const md25_api *api, const md25_pose *pose) {
  point_cloud cloud = {0};
  geometry_add_pose(&cloud, api, pose);
  sphere bounds = geometry_cloud_bounds(&cloud);
  free(cloud.points);
  return bounds;
}

float geometry_floor_height(const md25_api *api, const md25_character *character) {
  const md25_part_info *root = api->character_part(character, 0);
  const md25_scene *scene = api->character_scene(character, 0, 0);
  if (!root || !root->mesh || root->mesh->vertex_count == 0) return 0;

  int first = scene && scene->first < root->mesh->pose_count ? scene->first : 0;
  md25_part first_pose = {.mesh = root->mesh, .weight_count = 1, .weights = {{first, 1}}};
  md25_vertex *vertices = allocate((size_t)root->mesh->vertex_count, sizeof *vertices);
  float lowest = INFINITY;
  for (int i = api->part_vertices(&first_pose, vertices, root->mesh->vertex_count); i-- > 0;) {
    lowest = fminf(lowest, vertices[i].position[2]);
  }
  free(vertices);
  return lowest;
}
