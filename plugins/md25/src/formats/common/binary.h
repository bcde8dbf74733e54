// What readers of binary files share: checks of a header and its tables, with their messages.
#ifndef MD25_FORMATS_COMMON_BINARY_H
#define MD25_FORMATS_COMMON_BINARY_H

#include "base/bytes.h"
#include "model/model.h"

#include <math.h>

enum { MAX_TRIANGLES = 1 << 20, MAX_POSES = 65536, MAX_TAGS = 1024, LONG_NAME_SIZE = 64 };

typedef struct binary {
  loader *load;
  place where;
  md25_file file;
  int header_size;
} binary;

// An array of records that has been checked to lie within the file.
typedef struct table {
  const uint8_t *bytes;
  int count, item_size;
} table;

static inline const uint8_t *item(table from, int index) {
  return from.bytes + (size_t)index * (size_t)from.item_size;
}

// The offset must be known to lie within the file.
static inline int32_t field_at(const binary *in, int64_t offset) {
  return read_i32((const uint8_t *)in->file.bytes + offset);
}

static inline int32_t big_field_at(const binary *in, int64_t offset) {
  return read_big_i32((const uint8_t *)in->file.bytes + offset);
}

static inline vec3 read_vec3(const uint8_t *b) {
  return (vec3){read_f32(b), read_f32(b + 4), read_f32(b + 8)};
}

static inline vec3 read_big_vec3(const uint8_t *b) {
  return (vec3){read_big_f32(b), read_big_f32(b + 4), read_big_f32(b + 8)};
}

// Whether a vector is finite, and small enough that no blend or cross product overflows.
static inline bool is_usable(vec3 v) {
  return fabsf(v.x) < 1e9F && fabsf(v.y) < 1e9F && fabsf(v.z) < 1e9F;
}

// A name fills its field, or ends at a zero with junk after it.
static inline span name_in(const uint8_t *field, int size) {
  const uint8_t *zero = memchr(field, 0, (size_t)size);
  return (span){(const char *)field, zero ? (int)(zero - field) : size};
}

// The file must start with four bytes of magic, then its version. `kind` is like "an MD2 model".
void mdi_check_header(const binary *in, const char *magic, int version, const char *kind);

// The two halves of mdi_check_header, for headers of other forms. After mdi_check_magic,
// header_size bytes can be read.
void mdi_check_magic(const binary *in, const char *magic, const char *kind);
void mdi_check_version(const binary *in, int found, int version, const char *kind);

int mdi_check_count(const binary *in, int count, const char *what, int least, int limit);
int mdi_count_at(const binary *in, int64_t offset, const char *what, int least, int limit);
table mdi_find_table(const binary *in, int64_t offset, const char *what, int count, int item_size);
void mdi_check_decoded_size(const binary *in, int64_t bytes);

// Sets a pose's name from a field of 16 bytes.
void mdi_name_pose(md25_stored_pose *pose, const uint8_t *field);

// A tag in one pose, from its three axes and its origin, which are 36 and 12 bytes of floats.
transform mdi_read_tag(const binary *in, const uint8_t *axes, const uint8_t *origin);

#endif
