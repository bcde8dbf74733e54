#include "workbench/open/unpack.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/new_files.h"
#include "plugins/files/src/hash.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
  const archive *packed;
  const char *name;
  int64_t *room; // how many more bytes may be unpacked
} entry;

static bool write_entry(FILE *stream, void *user) {
  const entry *source = user;
  input_file file = archive_read(source->packed, source->name);
  if (!file.bytes) {
    return FAIL(path_for_display(archive_path(source->packed)), 0, "cannot read %s: %s",
                source->name, file.problem);
  }
  fwrite(file.bytes, 1, file.size, stream);
  free(file.bytes);
  *source->room -= (int64_t)file.size;
  return *source->room >= 0 || FAIL(path_for_display(archive_path(source->packed)), 0,
                                    "it holds over 1 GB; unpack it yourself, and drop its folder");
}

static bool unpack_file(new_files *files, entry source) {
  char *path = path_join(files->folder, source.name);
  bool written = new_files_write(files, path, write_entry, &source);
  free(path);
  return written;
}

static bool unpack_folder(new_files *files, entry source) {
  name_set names = {0};
  archive_list(source.packed, source.name, PATH_FILE, &names);
  archive_list(source.packed, source.name, PATH_FOLDER, &names);
  bool written = true;
  for (int i = 0; written && i < names.count; i++) {
    if (names.names[i][0] == '.') continue;
    char *name = path_join(source.name, names.names[i]);
    bool is_file = archive_kind(source.packed, name) == PATH_FILE;
    written =
        (is_file ? unpack_file : unpack_folder)(files, (entry){source.packed, name, source.room});
    free(name);
  }
  name_set_clear(&names);
  return written;
}

// Each version of each entry has a folder of its own, so that a second drop finds it, and no other
// download replaces it. The folder has the archive's name. The caller frees the result.
static char *folder_for(entry source) {
  char *data = SDL_GetPrefPath("md25", "unpacked"), *real = data ? system_real_path(data) : NULL;
  SDL_free(data);
  if (!real) return NULL;
  const char *name = path_file_name(archive_path(source.packed));
  unsigned long long hash = hash_text(archive_stamp(source.packed), source.name);
  char *folder = text_format("%s/%016llx/%.*s", real, hash, (int)(strrchr(name, '.') - name), name);
  free(real);
  return folder;
}

// `name` is a file, or "" for everything. Returns where it is now, for the caller to free; or NULL.
static char *unpack(const char *archive_file, const char *name) {
  archive *packed = archive_open(&report_context, archive_file);
  if (!packed) return NULL;
  entry source = {packed, name, &(int64_t){1 << 30}};
  char *folder = folder_for(source);
  bool is_there = folder || FAIL(archive_file, 0, "cannot unpack it; unpack it yourself");
  if (is_there && (system_path_kind(folder) == PATH_MISSING || new_files_unfinished(folder))) {
    new_files files;
    is_there =
        new_files_begin(&files, folder) && (*name ? unpack_file : unpack_folder)(&files, source);
    is_there = new_files_end(&files, is_there, NULL);
  }
  char *path = is_there ? path_join(folder, name) : NULL;
  free(folder);
  archive_close(packed);
  return path;
}

bool unpack_if_needed(const content *item, content *result) {
  *result = (content){0};
  if (item->game) {
    result->game = item->inner ? unpack(item->game, item->inner) : text_copy(item->game);
    if (!result->game) return false;
  }
  if (*item->path) {
    result->path = text_copy(item->path);
    return true;
  }
  result->path = unpack(result->game, "");
  free(result->game);
  result->game = NULL;
  return result->path != NULL;
}
