// PAK and PK3 files.
#include "plugins/files/src/archive.h"
#include "base/report.h"
#include "exercise.h"
#include "support/archives.h"

#include <stdlib.h>

enum { DEEPEST = 4 };

static void read_folder(const archive *self, const char *folder, int depth) {
  for (int i = 0; i < 2; i++) {
    path_kind kind = i == 0 ? PATH_FILE : PATH_FOLDER;
    name_set names = {0};
    archive_list(self, folder, kind, &names);
    for (int k = 0; k < names.count; k++) {
      char path[4096];
      snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", names.names[k]);
      if (kind == PATH_FOLDER && depth < DEEPEST) read_folder(self, path, depth + 1);
      if (archive_kind(self, path) != PATH_FILE) continue;
      input_file file = archive_read(self, path);
      assert_true(file.bytes || file.problem);
      touch(file.bytes, file.size);
      free(file.bytes);
    }
    name_set_clear(&names);
  }
}

static bool use_archive(const char *path) {
  archive *opened = archive_open(&report_context, copy_to_disk(path));
  assert_true(opened || error_count > 0);
  if (!opened) return false;
  read_folder(opened, "", 0);
  archive_close(opened);
  return true;
}

static void put_files(void) {
  const packed *items = ITEMS({"m/a.txt", "one one one one"}, {"M\\A.txt", "two"}, {"./b", ""});
  write_pak("a.pak", items);
  write_pk3("a.pk3", items);
  put_blob("a.pak", read_disk("a.pak"));
  put_blob("a.pk3", read_disk("a.pk3"));
}

static const fuzzed_file files[] = {{"a.pak", use_archive, NULL}, {"a.pk3", use_archive, NULL}};

const fuzz_target archive_target = {put_files, files, COUNT(files), NULL};
