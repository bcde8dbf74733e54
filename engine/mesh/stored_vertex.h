// The vertices of an md25_stored_pose, which md25.h describes.
#ifndef ENGINE_STORED_VERTEX_H
#define ENGINE_STORED_VERTEX_H

#include <cglm/struct.h>
#include <md25/md25.h>

enum { STORED_POSITION_SIZE = 3, STORED_VERTEX_SIZE = 6 }; // bytes

vec3s stored_vertex_position(const md25_stored_pose *pose, int vertex);
vec3s stored_vertex_normal(const md25_stored_pose *pose, int vertex);

// Whether the first `size` bytes of two vertices are the same in each of some poses.
bool stored_vertices_alike(const md25_stored_pose *poses, int pose_count, int a, int b,
                           size_t size);

#endif
