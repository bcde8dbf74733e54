#include "zip.h"

#include "input_file.h"
#include "memory.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// The fixed parts of the records, in bytes.
enum { LOCAL_HEADER = 30, DIRECTORY_HEADER = 46, END = 22, END64 = 56, END64_LOCATOR = 20 };
enum { STORED = 0, DEFLATED = 8, ENCRYPTED_FLAG = 1, ZIP64_FIELD = 1 };

uint64_t little_endian(const uint8_t *bytes, int count) {
  uint64_t value = 0;
  while (count-- > 0) value = value << 8 | bytes[count];
  return value;
}

// ---- The directory -----------------------------------------------------------------------------

// The directory stops where the end record starts, or zip64's larger one if that comes before it.
// `tail` is the end of the file, from `tail_offset` on, and has the end record `at` bytes in.
static bool read_end_record(const uint8_t *tail, uint64_t tail_offset, size_t at,
                            zip_directory *directory, uint64_t *start) {
  uint64_t size = little_endian(tail + at + 12, 4), offset = little_endian(tail + at + 16, 4);
  if (at >= END64 + END64_LOCATOR && memcmp(tail + at - END64_LOCATOR - END64, "PK\6\6", 4) == 0) {
    at -= END64_LOCATOR + END64;
    size = little_endian(tail + at + 40, 8);
    offset = little_endian(tail + at + 48, 8);
  }
  uint64_t end = tail_offset + at;
  if (size > end || offset > end - size) return false;
  *start = end - size;
  directory->origin = *start - offset;
  directory->remaining = size;
  return true;
}

bool zip_find_directory(byte_source *file, zip_directory *directory) {
  uint8_t tail[END64 + END64_LOCATOR + END + UINT16_MAX]; // a comment may follow the end record
  uint64_t file_size = file->size, start = 0;
  size_t size = file_size < sizeof tail ? (size_t)file_size : sizeof tail;
  if (size < END || !byte_source_seek(file, file_size - size) ||
      !byte_source_read(file, tail, size))
    return false;
  for (size_t at = size - END + 1; at-- > 0;) {
    if (memcmp(tail + at, "PK\5\6", 4) == 0 &&
        read_end_record(tail, file_size - size, at, directory, &start))
      return byte_source_seek(file, start);
  }
  return false;
}

// The zip64 field holds, in order, just those of the three numbers that the header gave as all 1s.
static void widen_numbers(const uint8_t *extra, size_t size, uint64_t numbers[3]) {
  for (size_t at = 0, next = 0; at + 4 <= size; at = next) {
    next = at + 4 + (size_t)little_endian(extra + at + 2, 2);
    if (little_endian(extra + at, 2) != ZIP64_FIELD || next > size) continue;
    at += 4;
    for (int i = 0; i < 3 && at + 8 <= next; i++) {
      if (numbers[i] != UINT32_MAX) continue;
      numbers[i] = little_endian(extra + at, 8);
      at += 8;
    }
  }
}

bool zip_next_entry(byte_source *file, zip_directory *directory, zip_entry *entry) {
  uint8_t header[DIRECTORY_HEADER], extra[UINT16_MAX];
  if (!byte_source_read(file, header, sizeof header) || memcmp(header, "PK\1\2", 4) != 0)
    return false;
  size_t name_size = (size_t)little_endian(header + 28, 2);
  size_t extra_size = (size_t)little_endian(header + 30, 2);
  size_t comment_size = (size_t)little_endian(header + 32, 2);
  size_t size = sizeof header + name_size + extra_size + comment_size;
  if (size > directory->remaining || !byte_source_read(file, directory->name, name_size) ||
      !byte_source_read(file, extra, extra_size))
    return false;
  directory->name[name_size] = '\0';
  directory->remaining -= size;

  enum { SIZE, PACKED_SIZE, OFFSET };
  uint64_t numbers[] = {[SIZE] = little_endian(header + 24, 4),
                        [PACKED_SIZE] = little_endian(header + 20, 4),
                        [OFFSET] = little_endian(header + 42, 4)};
  widen_numbers(extra, extra_size, numbers);
  *entry = (zip_entry){.offset = directory->origin + numbers[OFFSET],
                       .size = numbers[SIZE],
                       .crc = (uint32_t)little_endian(header + 16, 4),
                       .flags = (uint16_t)little_endian(header + 8, 2),
                       .method = (uint16_t)little_endian(header + 10, 2)};
  return byte_source_read(file, extra, comment_size);
}

// ---- Entries -----------------------------------------------------------------------------------

static void *zlib_allocate(void *user, uInt count, uInt item_size) {
  (void)user;
  return allocate(count, item_size);
}

static void zlib_free(void *user, void *block) {
  (void)user;
  free(block);
}

// Z_OK if the deflated stream at the file's position holds exactly `size` bytes.
static int inflate_bytes(byte_source *file, void *bytes, uInt size) {
  uint8_t packed[16384];
  z_stream stream = {
      .next_out = bytes, .avail_out = size, .zalloc = zlib_allocate, .zfree = zlib_free};
  int status = inflateInit2(&stream, -MAX_WBITS); // negative: the stream has no zlib header
  while (status == Z_OK) {
    if (stream.avail_in == 0) {
      stream.next_in = packed;
      stream.avail_in = (uInt)byte_source_read_some(file, packed, sizeof packed);
    }
    status = inflate(&stream, Z_NO_FLUSH);
  }
  inflateEnd(&stream);
  if (status != Z_STREAM_END) return status;
  return stream.avail_out == 0 ? Z_OK : Z_DATA_ERROR;
}

static bool skip_local_header(byte_source *file, uint64_t offset) {
  uint8_t header[LOCAL_HEADER];
  return byte_source_seek(file, offset) && byte_source_read(file, header, sizeof header) &&
         memcmp(header, "PK\3\4", 4) == 0 &&
         byte_source_seek(file, offset + sizeof header + little_endian(header + 26, 2) +
                                    little_endian(header + 28, 2));
}

const char *zip_unpack(byte_source *file, const zip_entry *entry, char *bytes) {
  if (entry->flags & ENCRYPTED_FLAG) return "its entry is encrypted; pack it with no password";
  if (entry->method != STORED && entry->method != DEFLATED) {
    return "its entry is packed by a method other than deflate; pack the archive again";
  }
  uInt size = (uInt)entry->size;
  bool stored = entry->method == STORED || size == 0;
  int status = skip_local_header(file, entry->offset) ? Z_OK : Z_DATA_ERROR;
  if (status == Z_OK && stored && !byte_source_read(file, bytes, size)) status = Z_DATA_ERROR;
  if (status == Z_OK && !stored) status = inflate_bytes(file, bytes, size);
  if (status == Z_MEM_ERROR) return input_file_no_memory;
  bool sound = status == Z_OK && crc32(0, (const Bytef *)bytes, size) == entry->crc;
  return sound ? NULL : "its entry is damaged; copy or pack the archive again";
}
