#include "model/model.h"

#include "base/hash.h"

model *mdi_begin_model(loader *load, const char *path, md25_file file) {
  model *m = mdi_keep(load, 1, sizeof *m);
  m->mesh = (md25_mesh){
      .size = sizeof(md25_mesh), .id = mdi_hash_bytes(file), .path = path, .clockwise = true};
  return m;
}

void mdi_lay_out_surfaces(md25_surface *surfaces, int count) {
  for (int i = 0, first = 0; i < count; i++) {
    surfaces[i].first_index = first;
    first += surfaces[i].index_count;
    surfaces[i].index_count = 0;
  }
}

vec3 mdi_vertex_position(const md25_stored_pose *pose, int vertex) {
  float at[3];
  for (int axis = 0; axis < 3; axis++) {
    float steps = pose->bytes[vertex * VERTEX_BYTES + axis];
    if (pose->fine) steps += (float)pose->fine[vertex * VERTEX_BYTES + axis] / 256;
    at[axis] = steps * pose->scale[axis] + pose->translate[axis];
  }
  return (vec3){at[0], at[1], at[2]};
}

const attachment *mdi_find_attachment(const model *from, const char *name) {
  const attachment *prefixed = NULL;
  for (const attachment *a = from->attachments; a; a = a->next) {
    if (mdi_same_name(a->name, name)) return a;
    if (!prefixed && mdi_starts_with(a->name, "tag_") && mdi_same_name(a->name + 4, name))
      prefixed = a;
  }
  return prefixed;
}

const char *md25_mesh_attachment(const md25_mesh *mesh, int index) {
  if (!mesh || index < 0) return NULL;
  if (index < mesh->bone_count) return mesh->bones[index].name;
  const attachment *found = model_of(mesh)->attachments;
  while (found && index-- > mesh->bone_count) found = found->next;
  return found ? found->name : NULL;
}

transform *mdi_add_attachment(loader *load, model *to, const char *name, bool is_tag) {
  transform *poses = mdi_keep(load, to->mesh.pose_count, sizeof *poses);
  attachment **end = &to->attachments;
  while (*end) end = &(*end)->next;
  *end = mdi_keep(load, 1, sizeof **end);
  **end = (attachment){name, poses, is_tag, NULL};
  return poses;
}

void mdi_attach_to_vertices(loader *load, model *to, const char *name, const int vertices[3],
                            place asked_at) {
  for (int i = 0; i < 3; i++) {
    if (vertices[i] < to->file_vertex_count) continue;
    mdi_fail(load, asked_at, "\"%s\" uses vertex %d, but %s has vertices 0 to %d", name,
             vertices[i], to->mesh.path, to->file_vertex_count - 1);
  }
  transform *poses = mdi_add_attachment(load, to, name, false);
  for (int i = 0; i < to->mesh.pose_count; i++) {
    vec3 points[3];
    for (int j = 0; j < 3; j++) {
      int stored = to->stored_vertex ? to->stored_vertex[vertices[j]] : vertices[j];
      points[j] = mdi_vertex_position(&to->mesh.poses[i], stored);
    }
    // Left at their own lengths, the axes blend exactly as the three vertices do.
    poses[i] = (transform){.forward = subtract(points[0], points[1]),
                           .up = subtract(points[2], points[0]),
                           .origin = points[0]};
  }
}
