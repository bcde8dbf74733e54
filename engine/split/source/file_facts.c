#include "split/source/file_facts.h"

#include <string.h>

typedef struct byte_view {
  const uint8_t *bytes;
  size_t size;
  bool big_endian;
} byte_view;

// An unsigned number of `width` bytes, or 0 if it lies past the end.
static uint32_t number_at(byte_view file, uint64_t at, unsigned width) {
  uint32_t number = 0;
  for (unsigned i = 0; at + width <= file.size && i < width; i++) {
    number = number << 8 | file.bytes[at + (file.big_endian ? i : width - 1 - i)];
  }
  return number;
}

static bool has_at(byte_view file, uint64_t at, const char *text) {
  return at + strlen(text) <= file.size && memcmp(file.bytes + at, text, strlen(text)) == 0;
}

md2_facts md2_facts_read(const uint8_t *bytes, size_t size) {
  enum { WIDTH = 8, HEIGHT = 12, SKIN_COUNT = 20, SKINS_AT = 44, POSES_AT = 56 }; // in the header
  enum { SKIN_SIZE = 64, MOST_SKINS = 256, NAME_IN_POSE = 24 };
  byte_view file = {bytes, size, false};
  md2_facts facts = {0};
  if (!has_at(file, 0, "IDP2")) return facts;
  facts.skin_size = (image_size){(int)number_at(file, WIDTH, 4), (int)number_at(file, HEIGHT, 4)};
  for (uint64_t i = 0; i < number_at(file, SKIN_COUNT, 4) && i < MOST_SKINS; i++) {
    uint64_t at = number_at(file, SKINS_AT, 4) + i * SKIN_SIZE;
    char path[SKIN_SIZE + 1] = "";
    if (at + SKIN_SIZE <= size) memcpy(path, bytes + at, SKIN_SIZE);
    if (!facts.first_skin[0]) memcpy(facts.first_skin, path, SKIN_SIZE);
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1])) name--;
    if (*name) name_set_add(&facts.skins, name + (*name == '.')); // UFO: Alien Invasion's ".body"
  }
  uint64_t at = (uint64_t)number_at(file, POSES_AT, 4) + NAME_IN_POSE;
  size_t length = sizeof facts.first_pose - 1;
  if (at + length <= size) memcpy(facts.first_pose, bytes + at, length);
  return facts;
}

// Exif data is a TIFF file, whose first directory has entries of 12 bytes that start with a tag.
static bool exif_names_a_camera(byte_view tiff) {
  enum { MAKE = 0x010F, GPS = 0x8825, ENTRY_SIZE = 12 };
  tiff.big_endian = has_at(tiff, 0, "MM");
  uint64_t directory = number_at(tiff, 4, 4);
  for (uint64_t i = 0; i < number_at(tiff, directory, 2); i++) {
    uint32_t tag = number_at(tiff, directory + 2 + i * ENTRY_SIZE, 2);
    if (tag == MAKE || tag == GPS) return true;
  }
  return false;
}

// After its first two bytes a JPEG is segments: 0xFF, a kind, a length and the data.
bool jpeg_names_a_camera(const uint8_t *bytes, size_t size) {
  enum { TIFF_IN_SEGMENT = 10 };
  byte_view file = {bytes, size, true};
  if (!has_at(file, 0, "\xFF\xD8")) return false;
  for (size_t at = 2; has_at(file, at, "\xFF"); at += 2 + number_at(file, at + 2, 2)) {
    size_t tiff = at + TIFF_IN_SEGMENT;
    if (tiff < size && has_at(file, at + 4, "Exif"))
      return exif_names_a_camera((byte_view){bytes + tiff, size - tiff, false});
  }
  return false;
}
