#include "mesh/stored_vertex.h"

#include <string.h>

vec3s stored_vertex_position(const md25_stored_pose *pose, int vertex) {
  vec3s position;
  for (int axis = 0; axis < 3; axis++) {
    int at = STORED_VERTEX_SIZE * vertex + axis;
    float steps = (float)pose->bytes[at] + (pose->fine ? (float)pose->fine[at] / 256 : 0);
    position.raw[axis] = steps * pose->scale[axis] + pose->translate[axis];
  }
  return position;
}

vec3s stored_vertex_normal(const md25_stored_pose *pose, int vertex) {
  const uint8_t *bytes = pose->bytes + STORED_VERTEX_SIZE * vertex + STORED_POSITION_SIZE;
  vec3s normal;
  for (int axis = 0; axis < 3; axis++) normal.raw[axis] = (float)(bytes[axis] - 128) / 127;
  return normal;
}

bool stored_vertices_alike(const md25_stored_pose *poses, int pose_count, int a, int b,
                           size_t size) {
  for (int i = 0; i < pose_count; i++) {
    const uint8_t *bytes = poses[i].bytes;
    if (memcmp(bytes + STORED_VERTEX_SIZE * a, bytes + STORED_VERTEX_SIZE * b, size) != 0)
      return false;
  }
  return true;
}
