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

const bone_socket *mdi_find_socket(const model *from, const char *name) {
  const bone_socket *found = from->sockets;
  while (found && !mdi_same_name(found->name, name)) found = found->next;
  return found;
}

const char *md25_mesh_attachment(const md25_mesh *mesh, int index) {
  if (!mesh || index < 0) return NULL;
  if (index < mesh->bone_count) return mesh->bones[index].name;
  index -= mesh->bone_count;
  for (const attachment *a = model_of(mesh)->attachments; a; a = a->next) {
    if (index-- == 0) return a->name;
  }
  for (const bone_socket *s = model_of(mesh)->sockets; s; s = s->next) {
    if (index-- == 0) return s->name;
  }
  return NULL;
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

// A triangle's space is at its middle. +X points at its first corner, and +Z lies in its plane, on
// the side of its third.
static transform space_of_triangle(const md25_stored_pose *pose, const uint32_t *corners) {
  vec3 points[3], middle = {0, 0, 0};
  for (int i = 0; i < 3; i++) {
    points[i] = mdi_vertex_position(pose, (int)corners[i]);
    middle = add_scaled(middle, points[i], 1.0F / 3);
  }
  return mdi_orthonormalize(&(transform){.forward = subtract(points[0], middle),
                                         .up = subtract(points[2], points[1]),
                                         .origin = middle});
}

void mdi_attach_to_triangle(loader *load, model *to, const char *name, int triangle,
                            const transform *offset, place asked_at) {
  const md25_mesh *mesh = &to->mesh;
  if (mesh->bone_count > 0) {
    mdi_fail(load, asked_at, "\"%s\" rides a triangle, but %s is skeletal; give it a bone", name,
             mesh->path);
  }
  if (triangle >= mesh->index_count / 3) {
    mdi_fail(load, asked_at, "\"%s\" rides triangle %d, but %s has only %d; place it again", name,
             triangle, mesh->path, mesh->index_count / 3);
  }
  transform *poses = mdi_add_attachment(load, to, name, false);
  for (int i = 0; i < mesh->pose_count; i++) {
    transform space = space_of_triangle(&mesh->poses[i], &mesh->indices[3 * triangle]);
    poses[i] = mdi_compose(&space, offset);
  }
}

void mdi_attach_to_bone(loader *load, model *to, const char *name, const char *bone,
                        const transform *offset, place asked_at) {
  if (to->mesh.bone_count == 0) {
    mdi_fail(load, asked_at, "\"%s\" rides a bone, but %s has none; give it a triangle", name,
             to->mesh.path);
  }
  bone_socket **end = &to->sockets;
  while (*end) end = &(*end)->next;
  *end = mdi_keep(load, 1, sizeof **end);
  **end = (bone_socket){name, mdi_check_bone(load, asked_at, NULL, &to->mesh, bone), *offset, NULL};
}
