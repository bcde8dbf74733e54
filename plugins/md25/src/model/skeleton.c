#include "model/skeleton.h"

int mdi_find_bone(const md25_mesh *mesh, const char *name) {
  for (int i = 0; i < mesh->bone_count; i++) {
    if (mdi_same_name(mesh->bones[i].name, name)) return i;
  }
  return -1;
}

int mdi_check_bone(loader *load, place where, const char *part_name, const md25_mesh *mesh,
                   const char *name) {
  int bone = mdi_find_bone(mesh, name);
  if (bone >= 0) return bone;
  const char *note = part_name ? mdi_format(load, " (in the part \"%.200s\")", part_name) : "";
  if (mesh->bone_count == 0)
    mdi_fail(load, where, "%s has no bones; name bones only in a skeletal model%s", mesh->path,
             note);
  suggestion nearest = {.wanted = name};
  for (int i = 0; i < mesh->bone_count; i++) mdi_suggest(&nearest, mesh->bones[i].name);
  mdi_fail(load, where, "%s has no bone \"%s\"; %s%s", mesh->path, name, mdi_advise(&nearest).text,
           note);
}

void mdi_add_bone_tree(const md25_mesh *mesh, int bone, bone_set *to) {
  bone_set limb = {0};
  for (int i = bone; i < mesh->bone_count; i++) {
    int parent = mesh->bones[i].parent;
    if (i > bone && (parent < 0 || !has_bone(&limb, parent))) continue;
    add_bone(&limb, i);
    add_bone(to, i);
  }
}

transform mdi_transform_of(const joint *j) {
  transform axes = mdi_axes_of(j->rotation);
  return (transform){scaled(axes.forward, j->scale.x), scaled(axes.left, j->scale.y),
                     scaled(axes.up, j->scale.z), j->translation};
}

void mdi_place_bones(const md25_bone *bones, int count, const joint *joints, transform *placed) {
  for (int i = 0; i < count; i++) {
    transform local = mdi_transform_of(&joints[i]);
    placed[i] = bones[i].parent < 0 ? local : mdi_compose(&placed[bones[i].parent], &local);
  }
}

int mdi_find_root_bone(const md25_mesh *mesh) {
  int root = mesh->vertex_count > 0 ? mesh->rigged[0].bones[0] : 0;
  for (int i = 1; i < mesh->vertex_count && root >= 0; i++) {
    for (int bone = mesh->rigged[i].bones[0]; bone != root && root >= 0;) {
      if (bone > root) {
        bone = mesh->bones[bone].parent;
      } else {
        root = mesh->bones[root].parent;
      }
    }
  }
  return root < 0 ? 0 : root;
}
