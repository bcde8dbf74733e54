#include "model/model.h"

vec3 mdi_vertex_position(const md25_stored_pose *pose, int vertex) {
  const uint8_t *bytes = pose->bytes + vertex * VERTEX_BYTES;
  return (vec3){(float)bytes[0] * pose->scale[0] + pose->translate[0],
                (float)bytes[1] * pose->scale[1] + pose->translate[1],
                (float)bytes[2] * pose->scale[2] + pose->translate[2]};
}

const attachment *mdi_find_attachment(const model *from, const char *name) {
  const attachment *found = from->attachments;
  while (found && !mdi_same_name(found->name, name)) found = found->next;
  return found;
}

void mdi_attach_to_vertices(loader *load, model *to, const char *name, const int vertices[3],
                            place asked_at) {
  for (int i = 0; i < 3; i++) {
    if (vertices[i] < to->file_vertex_count) continue;
    mdi_fail(load, asked_at, "\"%s\" uses vertex %d, but %s has vertices 0 to %d", name,
             vertices[i], to->mesh.path, to->file_vertex_count - 1);
  }
  transform *poses = mdi_keep(load, to->mesh.pose_count, sizeof *poses);
  for (int i = 0; i < to->mesh.pose_count; i++) {
    vec3 points[3];
    for (int j = 0; j < 3; j++) {
      points[j] = mdi_vertex_position(&to->mesh.poses[i], to->stored_vertex[vertices[j]]);
    }
    // Left at their own lengths, the axes blend exactly as the three vertices do.
    poses[i] = (transform){.forward = subtract(points[0], points[1]),
                           .up = subtract(points[2], points[0]),
                           .origin = points[0]};
  }
  attachment *made = mdi_keep(load, 1, sizeof *made);
  *made = (attachment){name, poses, to->attachments};
  to->attachments = made;
}
