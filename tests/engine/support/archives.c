#include "archives.h"

#include "plugins/files/src/input_file.h"
#include "test.h"

#include <minizip/zip.h>

static input_file contents_of(packed item) {
  if (item.text) return (input_file){(char *)item.text, strlen(item.text), NULL};
  input_file file = input_file_read(strstr(item.name, ".tga") ? "box.tga" : "box.md2");
  keep(file.bytes);
  return file;
}

void write_pk3(const char *path, const packed *items) {
  write_text(path, "");
  zipFile zip = zipOpen(path, APPEND_STATUS_CREATE);
  for (; items->name; items++) {
    input_file file = contents_of(*items);
    zipOpenNewFileInZip(zip, items->name, NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 6);
    zipWriteInFileInZip(zip, file.bytes, (unsigned)file.size);
    zipCloseFileInZip(zip);
  }
  zipClose(zip, NULL);
}

void put_int(char *at, size_t value) {
  for (int i = 0; i < 4; i++) at[i] = (char)(value >> 8 * i);
}

void write_pak(const char *path, const packed *items) {
  char bytes[16384] = "PACK", directory[512] = {0};
  size_t size = 12, listed = 0;
  for (; items->name; items++, listed += 64) {
    input_file file = contents_of(*items);
    SDL_strlcpy(directory + listed, items->name, 56);
    put_int(directory + listed + 56, size);
    put_int(directory + listed + 60, file.size);
    assert_true(size + file.size < sizeof bytes - sizeof directory);
    memcpy(bytes + size, file.bytes, file.size);
    size += file.size;
  }
  put_int(bytes + 4, size);
  put_int(bytes + 8, listed);
  memcpy(bytes + size, directory, listed);
  write_bytes(path, bytes, size + listed);
}
