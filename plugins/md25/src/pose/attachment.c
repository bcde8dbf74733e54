#include "pose/attachment.h"

#include "pose/bones.h"

static transform blend_attachment(const attachment *a, const md25_weight *weights, int count) {
  transform sum = {.origin = {0, 0, 0}};
  for (int i = 0; i < count; i++) {
    const transform *at = &a->poses[weights[i].pose];
    sum.forward = add_scaled(sum.forward, at->forward, weights[i].weight);
    sum.left = add_scaled(sum.left, at->left, weights[i].weight);
    sum.up = add_scaled(sum.up, at->up, weights[i].weight);
    sum.origin = add_scaled(sum.origin, at->origin, weights[i].weight);
  }
  return a->is_tag ? mdi_with_unit_axes(&sum) : mdi_orthonormalize(&sum);
}

static transform locate_bone(const model *m, int bone, const md25_weight *weights, int count,
                             const md25_transform *bones) {
  transform placed =
      bones ? from_md25_transform(&bones[bone]) : mdi_place_one_bone(m, weights, count, bone);
  return mdi_with_unit_axes(&placed);
}

bool mdi_locate_attachment(const model *m, const char *name, const md25_weight *weights, int count,
                           const md25_transform *bones, transform *found) {
  int bone = mdi_find_bone(&m->mesh, name);
  if (bone >= 0) {
    *found = locate_bone(m, bone, weights, count, bones);
    return true;
  }
  const attachment *stored = mdi_find_attachment(m, name);
  if (stored) {
    *found = blend_attachment(stored, weights, count);
    return true;
  }
  const bone_socket *socket = mdi_find_socket(m, name);
  if (!socket) return false;
  transform carrier = locate_bone(m, socket->bone, weights, count, bones);
  *found = mdi_compose(&carrier, &socket->offset);
  return true;
}

bool md25_part_attachment(const md25_part *posed, const char *name, float matrix[16]) {
  transform placement = mdi_from_matrix(posed->matrix), mount;
  if (!mdi_locate_attachment(model_of(posed->mesh), name, posed->weights, posed->weight_count,
                             posed->bones, &mount))
    return false;
  transform placed = mdi_compose(&placement, &mount);
  mdi_to_matrix(&placed, matrix);
  return true;
}
