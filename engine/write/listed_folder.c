#include "write/listed_folder.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/new_files.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct listed_folder {
  const folder_owner *owner;
  const bundle *files;
  const char *folder;
  bool force;
  char *unfinished_list; // has the old list and the new, since a kill may leave files of both
  name_set old_lines;    // of the lists that are there
  name_set stale; // paths of its files that are no longer wanted, and of folders of only those
  name_set kept;  // names of files whose edits stay
} listed_folder;

// ---- The list ----------------------------------------------------------------------------------

// A file's line: its CRC-32, its size and its name. The caller frees it.
static char *list_line(const char *name, const void *bytes, size_t size) {
  return text_format("%08lx %zu %s", crc32_z(0, bytes, size), size, name);
}

// NULL unless the line names a file inside the folder.
static const char *name_in_line(const char *line) {
  const char *size = strchr(line, ' '), *name = size ? strchr(size + 1, ' ') : NULL;
  return name && name[1] && !path_is_absolute(name + 1) && !path_climbs(name + 1) ? name + 1 : NULL;
}

static buffer make_list(const bundle *files) {
  buffer list = {0};
  for (const bundled_file *file = files->files; file < files->files + files->count; file++) {
    char *line = list_line(file->name, file->contents.bytes, file->contents.size);
    if (!strchr(line, '\n')) buffer_print(&list, "%s\n", line);
    free(line);
  }
  return list;
}

// It has no bytes unless it is an ordinary file, since a pipe could block for ever.
static input_file read_plain(const char *path) {
  return system_path_kind(path) == PATH_FILE ? input_file_read(path) : (input_file){0};
}

static void add_lines(input_file list, name_set *lines) {
  char *text = text_slice(list.bytes ? list.bytes : "", list.size);
  for (const char *next = text; *next; next += strspn(next, "\n")) {
    size_t length = strcspn(next, "\n");
    char *line = text_slice(next, length);
    if (name_in_line(line)) name_set_add(lines, line);
    free(line);
    next += length;
  }
  free(text);
}

static void read_list(listed_folder *self, const char *name) {
  char *path = path_join(self->folder, name);
  input_file list = read_plain(path);
  add_lines(list, &self->old_lines);
  free(list.bytes);
  free(path);
}

void listed_folder_names(input_file list, name_set *names) {
  name_set lines = {0};
  add_lines(list, &lines);
  for (int i = 0; i < lines.count; i++) name_set_add(names, name_in_line(lines.names[i]));
  name_set_clear(&lines);
}

// ---- What is there -----------------------------------------------------------------------------

static bool is_there(const char *path) {
  char *target = system_link_target(path);
  bool there = target || system_path_kind(path) != PATH_MISSING;
  free(target);
  return there;
}

static bool has_bytes(const char *path, const buffer *wanted) {
  input_file file = read_plain(path);
  bool same = file.bytes && file.size == wanted->size &&
              (file.size == 0 || memcmp(file.bytes, wanted->bytes, file.size) == 0);
  free(file.bytes);
  return same;
}

static bool is_as_written(const listed_folder *self, const char *path, const char *name) {
  input_file file = read_plain(path);
  char *line = list_line(name, file.bytes, file.size);
  bool same = file.bytes && name_set_has(&self->old_lines, line);
  free(line);
  free(file.bytes);
  return same;
}

static bool was_written(const listed_folder *self, const char *name) {
  for (int i = 0; i < self->old_lines.count; i++) {
    if (strcmp(name_in_line(self->old_lines.names[i]), name) == 0) return true;
  }
  return false;
}

static bool is_taken_up(const listed_folder *self, const char *name) {
  return self->owner->taken_up && strcmp(name, self->owner->taken_up) == 0;
}

// Whether a file that is there may be replaced or removed.
static bool may_go(const listed_folder *self, const char *path, const char *name) {
  if (system_path_kind(path) == PATH_FOLDER)
    return FAIL(path, 0, "a file of this name must be written, and this is a folder; move it");
  if (self->force || is_taken_up(self, name) || is_as_written(self, path, name)) return true;
  if (was_written(self, name)) return FAIL(path, 0, "%s", self->owner->if_edited);
  return FAIL(path, 0,
              "%s did not write this, and needs its name; move it, or add --force to replace it",
              self->owner->command);
}

// Whether the user's edit of a file stays, since the last run wrote just what this one would.
static bool edit_stays(const listed_folder *self, const char *path, const bundled_file *file) {
  char *line = list_line(file->name, file->contents.bytes, file->contents.size);
  bool stays = self->owner->keeps_edits && name_set_has(&self->old_lines, line) &&
               system_path_kind(path) == PATH_FILE && !is_taken_up(self, file->name) &&
               !is_as_written(self, path, file->name);
  free(line);
  return stays;
}

// Whether a file is in the folder itself, and not behind a link that leads out.
static bool is_inside(const listed_folder *self, const char *path) {
  char *real = system_real_path(self->folder), *parent = path_folder(path);
  bool inside = real && boundary_holds((boundary){BOUNDARY_FOLDER, real}, parent);
  free(parent);
  free(real);
  return inside;
}

// Marks a file or a folder as stale, and so each folder above it that holds nothing else.
static void add_stale(listed_folder *self, const char *path) {
  name_set_add(&self->stale, path);
  char *parent = path_folder(path), *link = system_link_target(parent);
  name_set entries = {0};
  bool emptied =
      !link && !system_same_file(parent, self->folder) && system_list_folder(parent, &entries);
  for (int i = 0; emptied && i < entries.count; i++) {
    char *entry = path_join(parent, entries.names[i]);
    emptied = name_set_has(&self->stale, entry);
    free(entry);
  }
  if (emptied) add_stale(self, parent);
  name_set_clear(&entries);
  free(link);
  free(parent);
}

// Where the disk ignores letter case, a stale file may hold a wanted one's name.
static bool is_stale(const listed_folder *self, const char *path) {
  const char *alike = name_set_find_folded(&self->stale, path);
  return name_set_has(&self->stale, path) || (alike && system_same_file(alike, path));
}

// These two name every file that is in the way.
static bool find_stale(listed_folder *self) {
  const bundle *files = self->files;
  name_set wanted = {0};
  for (int i = 0; i < files->count; i++) name_set_add(&wanted, files->files[i].name);
  bool clear = true;
  for (int i = 0; i < self->old_lines.count; i++) {
    const char *name = name_in_line(self->old_lines.names[i]);
    char *path = path_join(self->folder, name);
    if (!name_set_has(&wanted, name) && !name_set_has(&self->stale, path) &&
        system_path_kind(path) == PATH_FILE && is_inside(self, path)) {
      clear = may_go(self, path, name) && clear;
      add_stale(self, path);
    }
    free(path);
  }
  name_set_clear(&wanted);
  return clear;
}

static bool check_room(listed_folder *self) {
  const bundle *files = self->files;
  bool clear = true;
  for (const bundled_file *file = files->files; file < files->files + files->count; file++) {
    char *path = path_join(self->folder, file->name);
    if (is_there(path) && !is_inside(self, path)) {
      clear = FAIL(path, 0, "a link on the way to it leads out of the folder; remove that link");
    } else if (edit_stays(self, path, file)) {
      name_set_add(&self->kept, file->name);
    } else if (is_there(path) && !is_stale(self, path) && !has_bytes(path, &file->contents)) {
      clear = may_go(self, path, file->name) && clear;
    }
    free(path);
  }
  return clear;
}

// ---- Writing -----------------------------------------------------------------------------------

// A running game has the wrapper mapped, so no file is ever written over in place.
static bool update(new_files *writer, const char *name, buffer contents) {
  char *path = path_join(writer->folder, name);
  bool updated =
      has_bytes(path, &contents) || ((!is_there(path) || new_files_remove(writer, path)) &&
                                     new_files_write(writer, path, buffer_write, &contents));
  free(path);
  return updated;
}

static bool write_unfinished_list(const listed_folder *self, const buffer *list) {
  buffer both = {0};
  for (int i = 0; i < self->old_lines.count; i++) {
    buffer_print(&both, "%s\n", self->old_lines.names[i]);
  }
  buffer_bytes(&both, list->bytes, list->size);
  char *path = path_join(self->folder, self->unfinished_list), *mark = path_folder(path);
  char *staged = output_file_stage(path, mark, NULL, buffer_write, &both);
  bool written = staged && (system_replace_file(staged, path) ||
                            FAIL(path, 0, "cannot write it: %s", system_failure(errno)));
  free(staged);
  free(mark);
  free(path);
  free(both.bytes);
  return written;
}

static bool write_changes(const listed_folder *self) {
  const bundle *files = self->files;
  buffer list = make_list(files);
  new_files writer;
  bool written = new_files_begin(&writer, self->folder) && write_unfinished_list(self, &list);
  for (int i = self->stale.count - 1; written && i >= 0; i--) { // a folder after its contents
    written = new_files_remove(&writer, self->stale.names[i]);
  }
  for (int i = 0; written && i < files->count; i++) {
    const bundled_file *file = &files->files[i];
    written = name_set_has(&self->kept, file->name) || update(&writer, file->name, file->contents);
  }
  written = written && update(&writer, self->owner->list, list);
  free(list.bytes);
  return new_files_end(&writer, written, NULL);
}

bool listed_folder_write(const folder_owner *owner, const bundle *files, const char *folder,
                         bool force) {
  listed_folder self = {owner, files, folder, force,
                        .unfinished_list = path_join(UNFINISHED_MARK, owner->list)};
  read_list(&self, owner->list);
  read_list(&self, self.unfinished_list);
  bool clear = find_stale(&self);
  bool written = check_room(&self) && clear && write_changes(&self);
  for (int i = 0; written && i < self.kept.count; i++) {
    report_note("kept your edit of %s; to lose it, delete the file and %s again",
                self.kept.names[i], owner->command);
  }
  free(self.unfinished_list);
  name_set_clear(&self.kept);
  name_set_clear(&self.old_lines);
  name_set_clear(&self.stale);
  return written;
}
