#include "formats/mesh/tags.h"

#include "formats/common/binary.h"

enum { HEADER_SIZE = 32, POSE_COUNT_AT = 12, TRANSFORM_SIZE = 48 };

bool mdi_tags_fit(md25_file file, const model *m) {
  return file.size >= HEADER_SIZE &&
         read_i32((const uint8_t *)file.bytes + POSE_COUNT_AT) == m->mesh.pose_count;
}

// A .tag file stores all poses of one tag together, with the axes before the origin. An MD3 does
// the opposite in both.
void mdi_read_tags(loader *load, const char *path, md25_file file, model *to) {
  binary in = {load, {path, 0}, file, HEADER_SIZE};
  mdi_check_header(&in, "JDP2", 1, "a .tag file");
  int count = mdi_count_at(&in, 8, "tags", 0, MAX_TAGS);
  int poses = mdi_count_at(&in, POSE_COUNT_AT, "poses", 1, MAX_POSES);
  table names = mdi_find_table(&in, field_at(&in, 16), "names", count, LONG_NAME_SIZE);
  table tags = mdi_find_table(&in, field_at(&in, 20), "tags", count, poses * TRANSFORM_SIZE);
  if (poses != to->mesh.pose_count) {
    mdi_warn(load, in.where, "it has %d poses, but %s has %d, so %s; export the two together",
             poses, to->mesh.path, to->mesh.pose_count,
             poses > to->mesh.pose_count ? "the rest are not used" : "its last is held");
  }
  mdi_check_decoded_size(&in, (int64_t)count * to->mesh.pose_count * TRANSFORM_SIZE);
  for (int tag = 0; tag < count; tag++) {
    const char *name = mdi_keep_name(load, name_in(item(names, tag), LONG_NAME_SIZE));
    transform *out = mdi_add_attachment(load, to, name, true);
    for (int i = 0; i < to->mesh.pose_count; i++) {
      const uint8_t *axes = item(tags, tag) + (i < poses ? i : poses - 1) * TRANSFORM_SIZE;
      out[i] = mdi_read_tag(&in, axes, axes + 36);
    }
  }
}
