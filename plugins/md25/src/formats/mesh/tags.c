#include "formats/mesh/tags.h"

#include "formats/common/binary.h"

enum { HEADER_SIZE = 32, TRANSFORM_SIZE = 48 };

// A .tag file stores all poses of one tag together, with the axes before the origin. An MD3 does
// the opposite in both.
void mdi_read_tags(loader *load, const char *path, md25_file file, model *to) {
  binary in = {load, {path, 0}, file, HEADER_SIZE};
  mdi_check_header(&in, "JDP2", 1, "a .tag file");
  int count = mdi_count_at(&in, 8, "tags", 0, MAX_TAGS);
  int poses = mdi_count_at(&in, 12, "poses", 1, MAX_POSES);
  table names = mdi_find_table(&in, field_at(&in, 16), "names", count, LONG_NAME_SIZE);
  table tags = mdi_find_table(&in, field_at(&in, 20), "tags", count, poses * TRANSFORM_SIZE);
  if (poses != to->mesh.pose_count) {
    mdi_fail(load, in.where, "it has %d poses, but %s has %d; export the two together", poses,
             to->mesh.path, to->mesh.pose_count);
  }
  mdi_check_decoded_size(&in, (int64_t)count * poses * TRANSFORM_SIZE);
  for (int tag = 0; tag < count; tag++) {
    const char *name = mdi_keep_name(load, name_in(item(names, tag), LONG_NAME_SIZE));
    transform *out = mdi_add_attachment(load, to, name, true);
    for (int i = 0; i < poses; i++) {
      const uint8_t *axes = item(tags, tag) + i * TRANSFORM_SIZE;
      out[i] = mdi_read_tag(&in, axes, axes + 36);
    }
  }
}
