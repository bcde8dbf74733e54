#include "formats/skeletal/iqm_extensions.h"

#include "base/hash.h"
#include "formats/common/binary.h"
#include "formats/mesh/poses_16bit.h"

enum { SKIN_SIZE = 8, POSED_VERTEX_SIZE = 16, MAX_IMAGE_SIDE = 1 << 15 };

// ---- Skins -------------------------------------------------------------------------------------

// Moves `at` past the image.
static md25_pixels read_image(const binary *in, int64_t *at) {
  mdi_find_table(in, *at, "images", 2, 4);
  int width = mdi_count_at(in, *at, "pixels across", 1, MAX_IMAGE_SIDE);
  int height = mdi_count_at(in, *at + 4, "pixels down", 1, MAX_IMAGE_SIDE);
  table rows = mdi_find_table(in, *at + 8, "pixels", height, width * RGBA_BYTES);
  size_t size = (size_t)height * (size_t)rows.item_size;
  uint8_t *rgba = memcpy(mdi_keep(in->load, height, (size_t)rows.item_size), rows.bytes, size);
  uint64_t id = scramble(mdi_hash_bytes((md25_file){rgba, size}) + (uint64_t)width);
  *at += 8 + (int64_t)size;
  return (md25_pixels){sizeof(md25_pixels), id, width, height, rgba};
}

void mdi_read_iqm_skins(const binary *in, long long start, model *to) {
  int surfaces = to->mesh.surface_count;
  table records = mdi_find_table(in, start, "skins", surfaces, SKIN_SIZE);
  int64_t at = start + (int64_t)surfaces * SKIN_SIZE;
  mdi_find_table(in, at, "images", 1, 4);
  int count = mdi_count_at(in, at, "images", 0, surfaces);
  at += 4;
  md25_pixels *images = mdi_keep(in->load, count, sizeof *images);
  for (int i = 0; i < count; i++) images[i] = read_image(in, &at);
  md25_skin *skins = mdi_keep(in->load, surfaces, sizeof *skins);
  for (int i = 0; i < surfaces; i++) {
    uint32_t image = read_u32(item(records, i)), flags = read_u32(item(records, i) + 4);
    if (image >= (uint32_t)count)
      mdi_fail(in->load, in->where, "damaged: a mesh uses image %u of %d", image, count);
    skins[i] = (md25_skin){
        .pixels = &images[image], .opaque = flags & IQM_OPAQUE, .two_sided = flags & IQM_TWO_SIDED};
  }
  to->own_skins = skins;
}

// ---- Vertices ----------------------------------------------------------------------------------

static void turn_bones_to_tags(loader *load, model *m) {
  md25_mesh *mesh = &m->mesh;
  int count = mesh->bone_count;
  transform *placed = mdi_scratch(load, count, sizeof *placed);
  transform **tags = mdi_scratch(load, count, sizeof(transform *));
  for (int i = 0; i < count; i++) tags[i] = mdi_add_attachment(load, m, mesh->bones[i].name, true);
  for (int pose = 0; pose < mesh->pose_count; pose++) {
    mdi_place_bones(mesh->bones, count, m->skeleton.poses + pose * count, placed);
    for (int i = 0; i < count; i++) tags[i][pose] = mdi_with_unit_axes(&placed[i]);
  }
  mesh->bone_count = 0;
  mesh->bones = NULL;
  mesh->rigged = NULL;
  m->raw_vertices = NULL;
  m->skeleton = (skeleton){0};
}

// The normals go straight to their places in `bytes`.
static void decode_pose(const binary *in, const uint8_t *vertex, int count, float *positions,
                        uint8_t *bytes) {
  for (int i = 0; i < count; i++, vertex += POSED_VERTEX_SIZE) {
    vec3 position = read_vec3(vertex);
    if (!is_usable(position))
      mdi_fail(in->load, in->where,
               "vertex %d has no usable position in some pose; export it again", i);
    memcpy(positions + 3 * i, &position, sizeof position);
    memcpy(bytes + i * VERTEX_BYTES + 3, vertex + 12, 3);
  }
}

void mdi_read_iqm_vertices(const binary *in, long long start, model *to) {
  md25_mesh *mesh = &to->mesh;
  int count = to->file_vertex_count = to->stored_count = mesh->vertex_count;
  int tags = mdi_check_count(in, mesh->bone_count, "tags", 1, MAX_TAGS);
  table stored = mdi_find_table(in, start, "poses", mesh->pose_count, count * POSED_VERTEX_SIZE);
  size_t size = (size_t)count * 2 * VERTEX_BYTES;
  mdi_check_decoded_size(in, (int64_t)(size + (size_t)tags * sizeof(transform)) * stored.count);
  turn_bones_to_tags(in->load, to);
  uint8_t *bytes = mdi_keep(in->load, stored.count, size);
  float *positions = mdi_scratch(in->load, count, 3 * sizeof *positions);
  md25_stored_pose *poses = mdi_keep(in->load, stored.count, sizeof *poses);
  for (int i = 0; i < stored.count; i++, bytes += size) {
    poses[i] = mesh->poses[i]; // for its name
    decode_pose(in, item(stored, i), count, positions, bytes);
    mdi_store_fine_pose(positions, count, bytes, &poses[i]);
  }
  mesh->poses = poses;
}
