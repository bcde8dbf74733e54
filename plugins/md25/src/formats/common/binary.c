#include "formats/common/binary.h"

void mdi_check_magic(const binary *in, const char *magic, const char *kind) {
  size_t compared = in->file.size < strlen(magic) ? in->file.size : strlen(magic);
  if (compared > 0 && memcmp(in->file.bytes, magic, compared) != 0) {
    mdi_fail(in->load, in->where, "not %s, which starts with \"%s\"; export it again", kind, magic);
  }
  if (in->file.size < (size_t)in->header_size) {
    mdi_fail(in->load, in->where,
             "truncated: it has %zu bytes, and the header of %s alone takes %d; copy it again",
             in->file.size, kind, in->header_size);
  }
}

void mdi_check_version(const binary *in, int found, int version, const char *kind) {
  if (found == version) return;
  mdi_fail(in->load, in->where, "version %d of %s is unknown; export it as version %d", found, kind,
           version);
}

void mdi_check_header(const binary *in, const char *magic, int version, const char *kind) {
  mdi_check_magic(in, magic, kind);
  mdi_check_version(in, field_at(in, 4), version, kind);
}

int mdi_check_count(const binary *in, int count, const char *what, int least, int limit) {
  if (count < least) {
    mdi_fail(in->load, in->where, "its header counts %d %s; export the model again", count, what);
  }
  if (count > limit) {
    mdi_fail(in->load, in->where, "its %d %s are over the limit of %d; split or simplify the model",
             count, what, limit);
  }
  return count;
}

int mdi_count_at(const binary *in, int64_t offset, const char *what, int least, int limit) {
  return mdi_check_count(in, field_at(in, offset), what, least, limit);
}

table mdi_find_table(const binary *in, int64_t offset, const char *what, int count, int item_size) {
  if (count == 0 || item_size == 0) offset = in->header_size; // an empty table's is often junk
  int64_t end = offset + (int64_t)count * item_size;
  if (offset < in->header_size || (uint64_t)end > in->file.size) {
    mdi_fail(
        in->load, in->where,
        "truncated or damaged: its %s should be at bytes %lld to %lld, in a file of %zu bytes; "
        "copy or export it again",
        what, (long long)offset, (long long)end, in->file.size);
  }
  return (table){(const uint8_t *)in->file.bytes + offset, count, item_size};
}

void mdi_check_decoded_size(const binary *in, int64_t bytes) {
  if (bytes >> 20 < MAX_DECODED_MIB) return;
  mdi_fail(in->load, in->where,
           "its poses come to %lld MiB decoded, over the limit of %d MiB; use fewer poses or "
           "triangles",
           (long long)(bytes >> 20), MAX_DECODED_MIB);
}

void mdi_name_pose(md25_stored_pose *pose, const uint8_t *field) {
  span name = name_in(field, 16);
  memcpy(pose->name, name.start, (size_t)name.length);
  mdi_make_printable(pose->name);
}

static vec3 read_vector(const binary *in, const uint8_t *at) {
  vec3 v = read_vec3(at);
  if (is_usable(v)) return v;
  mdi_fail(in->load, in->where, "damaged: a tag has no usable position or axes; export it again");
}

transform mdi_read_tag(const binary *in, const uint8_t *axes, const uint8_t *origin) {
  transform tag;
  tag.forward = read_vector(in, axes);
  tag.left = read_vector(in, axes + 12);
  tag.up = read_vector(in, axes + 24);
  tag.origin = read_vector(in, origin);
  return tag;
}
