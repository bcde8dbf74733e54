// A posed part's vertices and bone palette, for the host to draw.
#include "pose/bones.h"
#include "vertices/skinning.h"

#include <string.h>

int md25_part_vertices(const md25_part *posed, md25_vertex *vertices, int capacity) {
  const md25_mesh *mesh = posed->mesh;
  if (!vertices || capacity < mesh->vertex_count) return mesh->vertex_count;
  if (mesh->bone_count > 0) {
    md25_transform palette[MD25_MAX_BONES];
    md25_part_palette(posed, palette, MD25_MAX_BONES);
    mdi_skin_vertices(mdi_best_kernel(), mesh, palette, vertices);
    if (model_of(mesh)->skeleton.shears) mdi_skin_sheared_normals(mesh, palette, vertices);
  } else {
    mdi_blend_vertices(mdi_best_kernel(), mesh, posed->weights, posed->weight_count, vertices);
  }
  return mesh->vertex_count;
}

int md25_part_palette(const md25_part *posed, md25_transform *palette, int capacity) {
  int count = posed->mesh->bone_count;
  if (count == 0 || !palette || capacity < count) return count;
  const model *m = model_of(posed->mesh);
  transform placed[MD25_MAX_BONES];
  mdi_bones_of_part(posed, placed);
  for (int i = 0; i < count; i++)
    placed[i] = mdi_compose(&placed[i], &m->skeleton.inverse_binds[i]);
  memcpy(palette, placed, (size_t)count * sizeof *placed);
  return count;
}
