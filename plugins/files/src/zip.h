// The zip format, zip64 included, which is what a .pk3 is. archive.c is its one user.
//
// minizip is not used for this, because Debian's misreads zip64 sizes and offsets.
#ifndef MD25_FILES_ZIP_H
#define MD25_FILES_ZIP_H

#include "byte_source.h"

typedef struct zip_directory {
  uint64_t origin;    // where the zip starts in the file: after the program, if it extracts itself
  uint64_t remaining; // bytes of the directory that have not been read
  char name[UINT16_MAX + 1]; // of the last entry read
} zip_directory;

typedef struct zip_entry {
  uint64_t offset; // of its header, in the file
  uint64_t size;   // in bytes, once unpacked
  uint32_t crc;
  uint16_t flags, method;
} zip_entry;

uint64_t little_endian(const uint8_t *bytes, int count);

// Moves to the start of the directory. Returns false if the file has none.
bool zip_find_directory(byte_source *file, zip_directory *directory);

// Call it while bytes remain, with no other use of the file between. False means damage.
bool zip_next_entry(byte_source *file, zip_directory *directory, zip_entry *entry);

// Fills `entry->size` bytes, which must be under 4 GiB. Returns NULL, or else what is wrong.
const char *zip_unpack(byte_source *file, const zip_entry *entry, char *bytes);

#endif
