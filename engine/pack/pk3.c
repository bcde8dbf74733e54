#include "pack/pk3.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/output_file.h"

#include <minizip/zip.h>
#include <stdlib.h>
#include <string.h>

// ---- A file in memory, since minizip seeks back and the output may be a pipe -------------------

typedef struct memory_file {
  buffer contents;
  size_t position;
} memory_file;

static voidpf open_memory(voidpf self, const char *name, int mode) {
  (void)name, (void)mode;
  return self;
}

static uLong write_memory(voidpf user, voidpf stream, const void *bytes, uLong size) {
  (void)stream;
  memory_file *self = user;
  size_t overlap = SDL_min(size, self->contents.size - self->position);
  if (overlap > 0) memcpy(self->contents.bytes + self->position, bytes, overlap);
  buffer_bytes(&self->contents, (const char *)bytes + overlap, size - overlap);
  self->position += size;
  return size;
}

static long tell_memory(voidpf self, voidpf stream) {
  (void)stream;
  return (long)((memory_file *)self)->position;
}

static long seek_memory(voidpf user, voidpf stream, uLong offset, int origin) {
  (void)stream;
  memory_file *self = user;
  if (origin != ZLIB_FILEFUNC_SEEK_SET || offset > self->contents.size) return -1;
  self->position = offset;
  return 0;
}

static int succeed(voidpf self, voidpf stream) {
  (void)self, (void)stream;
  return 0;
}

// ---- The archive -------------------------------------------------------------------------------

static bool is_utf8(const char *name) {
  while (*name) {
    if (text_next(&name) == TEXT_MALFORMED) return false;
  }
  return true;
}

// Every entry has one date and one mode, whatever its source has.
static bool add_entry(zipFile zip, const bundled_file *file) {
  enum { MADE_ON_UNIX = 3 << 8, UTF8_NAME = 1 << 11, MEMORY_LEVEL = 8 };
  zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}, .external_fa = 0100644UL << 16};
  return zipOpenNewFileInZip4(zip, file->name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                              Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, MEMORY_LEVEL,
                              Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX,
                              is_utf8(file->name) ? UTF8_NAME : 0) == ZIP_OK &&
         zipWriteInFileInZip(zip, file->contents.bytes, (unsigned)file->contents.size) == ZIP_OK &&
         zipCloseFileInZip(zip) == ZIP_OK;
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const bundled_file *)a)->name, ((const bundled_file *)b)->name);
}

static bool write_archive(FILE *stream, void *user) {
  const bundle *files = user;
  size_t count = (size_t)files->count;
  bundled_file *sorted =
      memcpy(allocate(count, sizeof *sorted), files->files, count * sizeof *sorted);
  qsort(sorted, count, sizeof *sorted, by_name);
  memory_file file = {0};
  zlib_filefunc_def calls = {.zopen_file = open_memory,
                             .zwrite_file = write_memory,
                             .ztell_file = tell_memory,
                             .zseek_file = seek_memory,
                             .zclose_file = succeed,
                             .zerror_file = succeed,
                             .opaque = &file};
  zipFile zip = zipOpen2("", APPEND_STATUS_CREATE, NULL, &calls);
  bool made = zip != NULL;
  for (size_t i = 0; made && i < count; i++) made = add_entry(zip, &sorted[i]);
  made = zipClose(zip, NULL) == ZIP_OK && made;
  if (made) fwrite(file.contents.bytes, 1, file.contents.size, stream);
  free(file.contents.bytes);
  free(sorted);
  return made || FAIL(NULL, 0, "out of memory");
}

bool pk3_write(const package *packed, const char *path) {
  bundle files = packed->files;
  return output_file_write(path, write_archive, &files);
}
