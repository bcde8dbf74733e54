#include "formats/mesh/obj.h"

#include "formats/mesh/poses_16bit.h"
#include "formats/mesh/triangulate.h"

#include <string.h>

static const vec3 none = {0, 0, 0}, up = {0, 0, 1};

// ---- Corners -----------------------------------------------------------------------------------

// Square to a face's front, and twice as long as the face is large.
static vec3 area_vector(const obj_lists *file, const obj_face *face) {
  const corner *corners = file->corners + face->first_corner;
  const vec3 *points = file->points.items;
  vec3 sum = none, first = points[corners[0].point];
  for (int i = 2; i < face->corner_count; i++) {
    vec3 triangle = cross(subtract(points[corners[i - 1].point], first),
                          subtract(points[corners[i].point], first));
    sum = add_scaled(sum, triangle, file->clockwise ? -1 : 1);
  }
  return sum;
}

static bool has_normal(const obj_lists *file, corner c) {
  if (c.normal == OBJ_NOT_GIVEN) return false;
  vec3 unit = mdi_normalize(file->normals.items[c.normal], none);
  return dot(unit, unit) > 0;
}

// Gives each corner a number that it shares with those that it is smoothed with: the corners of
// its group at its point, or those of its own face if that is flat. Returns how many there are.
static int number_by_smoothing(loader *load, const obj_lists *file, uint32_t *numbers) {
  corner *keys = mdi_scratch(load, file->corner_count, sizeof *keys);
  for (int f = 0; f < file->face_count; f++) {
    obj_face face = file->faces[f];
    for (int i = face.first_corner; i < face.first_corner + face.corner_count; i++) {
      keys[i] = (corner){.point = face.smoothing_group == OBJ_FLAT ? f : file->corners[i].point,
                         .normal = face.smoothing_group};
    }
  }
  return mdi_number_corners(load, keys, file->corner_count, numbers, keys);
}

// A corner with no normal gets the mean, by area, of the faces that it is smoothed with.
static void fill_in_normals(loader *load, obj_lists *file) {
  int given = 0, first_made = file->normals.count;
  while (given < file->corner_count && has_normal(file, file->corners[given])) given++;
  if (given == file->corner_count) return;
  uint32_t *numbers = mdi_scratch(load, file->corner_count, sizeof *numbers);
  for (int i = number_by_smoothing(load, file, numbers); i > 0; i--)
    mdi_add_obj_vector(load, &file->normals, none);
  for (const obj_face *face = file->faces; face < file->faces + file->face_count; face++) {
    vec3 area = area_vector(file, face);
    for (int i = face->first_corner; i < face->first_corner + face->corner_count; i++) {
      int made = first_made + (int)numbers[i];
      file->normals.items[made] = add_scaled(file->normals.items[made], area, 1);
      if (!has_normal(file, file->corners[i])) file->corners[i].normal = made;
    }
  }
}

static bool moves_texcoords(const obj_material *m) {
  return m->library && (m->scale.x != 1 || m->scale.y != 1 || m->offset.x != 0 || m->offset.y != 0);
}

// Materials may share a texture coordinate, so one that scales or offsets its image gets copies.
static void move_texcoords(loader *load, obj_lists *file) {
  for (const obj_face *face = file->faces; face < file->faces + file->face_count; face++) {
    const obj_material *m = &file->materials[face->material];
    for (int i = 0; i < face->corner_count && moves_texcoords(m); i++) {
      corner *c = &file->corners[face->first_corner + i];
      if (c->texcoord == OBJ_NOT_GIVEN) continue;
      vec3 at = file->texcoords.items[c->texcoord];
      c->texcoord = file->texcoords.count;
      mdi_add_obj_vector(load, &file->texcoords,
                         add_scaled(m->offset, (vec3){at.x * m->scale.x, at.y * m->scale.y, 0}, 1));
    }
  }
}

// ---- Surfaces ----------------------------------------------------------------------------------

static int index_count_of(const obj_face *face) {
  return 3 * (face->corner_count - 2);
}

static md25_surface *lay_out_surfaces(loader *load, const obj_lists *file) {
  md25_surface *surfaces = mdi_keep(load, file->material_count, sizeof *surfaces);
  for (int i = 0; i < file->face_count; i++)
    surfaces[file->faces[i].material].index_count += index_count_of(&file->faces[i]);
  mdi_lay_out_surfaces(surfaces, file->material_count);
  return surfaces;
}

static int most_corners(const obj_lists *file) {
  int most = 0;
  for (int i = 0; i < file->face_count; i++) {
    if (file->faces[i].corner_count > most) most = file->faces[i].corner_count;
  }
  return most;
}

// Fills in the surfaces, and returns the corners of their clockwise triangles, each in turn.
static const corner *triangulate_faces(loader *load, const char *path, const obj_lists *file,
                                       md25_surface *surfaces) {
  corner *sorted = mdi_scratch(load, file->triangle_count, 3 * sizeof *sorted);
  vec3 *points = mdi_scratch(load, most_corners(file), sizeof *points);
  triangulator work = mdi_begin_triangulating(load, most_corners(file));
  for (const obj_face *face = file->faces; face < file->faces + file->face_count; face++) {
    const corner *corners = file->corners + face->first_corner;
    for (int i = 0; i < face->corner_count; i++) points[i] = file->points.items[corners[i].point];
    if (!mdi_triangulate(&work, points, face->corner_count)) {
      mdi_fail(load, (place){path, face->line},
               "this concave face of %d corners is over the limit on the work of cutting faces "
               "into triangles; export the model triangulated",
               face->corner_count);
    }
    md25_surface *s = &surfaces[face->material];
    for (int i = 0; i < index_count_of(face); i++) {
      int wound = file->clockwise ? i : i + 2 - 2 * (i % 3);
      sorted[s->first_index + s->index_count++] = corners[work.triangles[wound]];
    }
  }
  return sorted;
}

// A material's name is its surface's, and its image's too unless an MTL file gives one.
static const surface_names *name_surfaces(loader *load, const obj_lists *file) {
  surface_names *names = mdi_keep(load, file->material_count, sizeof *names);
  const char **skins = mdi_keep(load, file->material_count, sizeof *skins);
  for (int i = 0; i < file->material_count; i++) {
    const obj_material *m = &file->materials[i];
    names[i].name = m->name.length > 0 ? mdi_keep_name(load, m->name) : "default";
    skins[i] = m->library ? mdi_keep_name(load, m->image) : names[i].name;
    names[i].skins = &skins[i];
    names[i].skin_count = m->library || m->name.length > 0;
  }
  return names;
}

// ---- Vertices ----------------------------------------------------------------------------------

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

static void make_pose(loader *load, const obj_lists *file, const corner *vertices, model *out) {
  md25_stored_pose *pose = mdi_keep(load, 1, sizeof *pose);
  *pose = (md25_stored_pose){.name = "base"};
  uint8_t *bytes = mdi_keep(load, out->stored_count, 2 * (size_t)VERTEX_BYTES);
  mdi_store_fine_pose(gather_positions(load, file, vertices, out->stored_count), out->stored_count,
                      bytes, pose);
  for (int i = 0; i < out->stored_count; i++) {
    vec3 normal = i < out->mesh.vertex_count ? file->normals.items[vertices[i].normal] : up;
    pack_normal(mdi_normalize(normal, up), bytes + i * VERTEX_BYTES + 3);
  }
  out->mesh.poses = pose;
  out->mesh.pose_count = 1;
}

void mdi_build_obj(loader *load, obj_lists *file, model *out) {
  fill_in_normals(load, file);
  move_texcoords(load, file);
  md25_surface *surfaces = lay_out_surfaces(load, file);
  const corner *corners = triangulate_faces(load, out->mesh.path, file, surfaces);
  out->mesh.surfaces = surfaces;
  out->mesh.surface_count = file->material_count;
  out->surfaces = name_surfaces(load, file);
  const corner *vertices =
      mdi_weld(load, corners, 3 * file->triangle_count, file->points.count, out);
  out->mesh.texcoords = gather_texcoords(load, file, vertices, out->mesh.vertex_count);
  make_pose(load, file, vertices, out);
}
