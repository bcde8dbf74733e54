#include "formats/mesh/obj.h"

#include "formats/mesh/obj_lines.h"
#include "formats/mesh/poses_16bit.h"

#include <string.h>

// Sets the mesh's surfaces, and returns the corners of each in turn.
static const corner *sort_by_material(loader *load, const obj_lists *file, md25_mesh *mesh) {
  md25_surface *surfaces = mdi_keep(load, file->material_count, sizeof *surfaces);
  for (int i = 0; i < file->triangle_count; i++) {
    surfaces[file->triangles[i].material].index_count += 3;
  }
  mdi_lay_out_surfaces(surfaces, file->material_count);
  corner *corners = mdi_scratch(load, file->triangle_count, 3 * sizeof *corners);
  for (int i = 0; i < file->triangle_count; i++) {
    md25_surface *s = &surfaces[file->triangles[i].material];
    memcpy(corners + s->first_index + s->index_count, file->triangles[i].corners,
           3 * sizeof *corners);
    s->index_count += 3;
  }
  mesh->surfaces = surfaces;
  mesh->surface_count = file->material_count;
  return corners;
}

// A material's name is both its surface's and its image's.
static const surface_names *name_surfaces(loader *load, const obj_lists *file) {
  surface_names *names = mdi_keep(load, file->material_count, sizeof *names);
  for (int i = 0; i < file->material_count; i++) {
    bool named = file->materials[i].length > 0;
    names[i].name = named ? mdi_keep_name(load, file->materials[i]) : "default";
    names[i].skins = &names[i].name;
    names[i].skin_count = named ? 1 : 0;
  }
  return names;
}

static const float *gather_texcoords(loader *load, const obj_lists *file, const corner *vertices,
                                     int count) {
  float *texcoords = mdi_keep(load, count, 2 * sizeof *texcoords);
  for (int i = 0; i < count; i++) {
    if (vertices[i].texcoord == OBJ_NOT_GIVEN) continue;
    vec3 given = file->texcoords.items[vertices[i].texcoord];
    texcoords[2 * i] = given.x;
    texcoords[2 * i + 1] = 1 - given.y; // an OBJ counts from the bottom row
  }
  return texcoords;
}

static const float *gather_positions(loader *load, const obj_lists *file, const corner *vertices,
                                     int count) {
  float *positions = mdi_scratch(load, count, 3 * sizeof *positions);
  for (int i = 0; i < count; i++) {
    vec3 at = file->points.items[vertices[i].point];
    memcpy(positions + 3 * i, (float[]){at.x, at.y, at.z}, 3 * sizeof *positions);
  }
  return positions;
}

// Overwrites the computed normals with the file's, except where one of those has no length.
static void put_given_normals(const obj_lists *file, const corner *vertices, int count,
                              uint8_t *bytes) {
  for (int i = 0; i < count; i++) {
    if (vertices[i].normal == OBJ_NOT_GIVEN) continue;
    vec3 normal = mdi_normalize(file->normals.items[vertices[i].normal], (vec3){0, 0, 0});
    if (dot(normal, normal) > 0) pack_normal(normal, bytes + i * VERTEX_BYTES + 3);
  }
}

static void make_pose(loader *load, const obj_lists *file, const corner *vertices, model *out) {
  md25_stored_pose *pose = mdi_keep(load, 1, sizeof *pose);
  *pose = (md25_stored_pose){.name = "base"};
  uint8_t *bytes = mdi_keep(load, out->stored_count, 2 * (size_t)VERTEX_BYTES);
  mdi_store_fine_pose(gather_positions(load, file, vertices, out->stored_count), out->stored_count,
                      bytes, pose);
  vec3 *sums = mdi_scratch(load, file->points.count, sizeof *sums);
  mdi_compute_normals(out, vertices, pose, sums, bytes);
  put_given_normals(file, vertices, out->mesh.vertex_count, bytes);
  out->mesh.poses = pose;
  out->mesh.pose_count = 1;
}

model *mdi_read_obj(loader *load, const char *path, md25_file file) {
  obj_lists lists = mdi_read_obj_lines(load, path, file);
  model *out = mdi_begin_model(load, path, file);
  out->surfaces = name_surfaces(load, &lists);
  const corner *corners = sort_by_material(load, &lists, &out->mesh);
  const corner *vertices =
      mdi_weld(load, corners, 3 * lists.triangle_count, lists.points.count, out);
  out->mesh.texcoords = gather_texcoords(load, &lists, vertices, out->mesh.vertex_count);
  make_pose(load, &lists, vertices, out);
  return out;
}
