#include "files/new_files.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool cannot(const char *verb, const char *path) {
  return FAIL(path_for_display(path), 0, "cannot %s it: %s", verb, system_failure(errno));
}

static bool is_link(const char *path) {
  char *target = system_link_target(path);
  bool found = target != NULL;
  free(target);
  return found;
}

// Takes over `backup`.
static void note_change(new_files *self, const char *path, char *backup) {
  self->changes = grow_array(self->changes, self->change_count, sizeof *self->changes);
  self->changes[self->change_count++] = (file_change){text_copy(path), backup};
}

// ---- Folders -----------------------------------------------------------------------------------

// `limit` is the boundary that a folder which is there already must be in.
static bool make_folder(new_files *self, const char *path, boundary limit) {
  path_kind kind = system_path_kind(path);
  if (kind == PATH_FOLDER) {
    return boundary_holds(limit, path) ||
           FAIL(path_for_display(path), 0, "it is a link that leads out of its folder; remove it");
  }
  if (kind != PATH_MISSING) {
    return FAIL(path_for_display(path), 0,
                "this is a file, and a folder must go here; move it, or name another folder");
  }
  if (!system_make_folder(path)) return cannot("make", path);
  note_change(self, path, NULL);
  return true;
}

// Makes each folder whose name ends at a '/' in `path`, past its first `known` bytes.
static bool make_folders(new_files *self, const char *path, size_t known, boundary limit) {
  bool made = true;
  for (size_t end = known + 1; made && end < strlen(path); end++) {
    if (path[end] != '/') continue;
    char *folder = text_slice(path, end);
    made = make_folder(self, folder, limit);
    free(folder);
  }
  return made;
}

char *new_files_tidy_folder(const char *typed) {
  char *path = text_slice(typed, system_root_length(typed));
  typed += strlen(path);
  for (size_t length; *typed; typed += length + (typed[length] != '\0')) {
    length = strcspn(typed, "/");
    char *step = text_slice(typed, length), *before = path;
    if (strcmp(step, "..") == 0 && *path && system_path_kind(path) == PATH_MISSING) {
      path = path_file_name(path) == path ? text_copy("") : path_folder(path);
    } else {
      path = path_join(path, strcmp(step, ".") == 0 ? "" : step);
    }
    free(before);
    free(step);
  }
  if (*path) return path;
  free(path);
  return text_copy(".");
}

char *new_files_folder_name(const char *path) {
  bool has_name = strcmp(path, ".") != 0 && strcmp(path_file_name(path), "..") != 0;
  char *real = has_name ? NULL : system_real_path(path);
  char *name = text_copy(path_file_name(real ? real : path));
  free(real);
  return name;
}

bool new_files_unfinished(const char *folder) {
  char *mark = path_join(folder, UNFINISHED_MARK);
  bool found = *folder && system_path_kind(mark) == PATH_FOLDER && !is_link(mark);
  free(mark);
  return found;
}

bool new_files_begin(new_files *self, const char *folder) {
  *self = (new_files){.folder = text_copy(folder), .resumed = new_files_unfinished(folder)};
  if (!*folder) return FAIL(NULL, 0, "the folder's name is empty; give one, or . for this folder");
  system_catch_stop_requests();
  char *mark = path_join(folder, UNFINISHED_MARK);
  bool begun = make_folders(self, mark, system_root_length(mark), (boundary){0}) &&
               (self->resumed || system_make_folder(mark) || cannot("make", mark));
  if (begun) self->mark = text_copy(mark);
  free(mark);
  return begun;
}

// ---- Files -------------------------------------------------------------------------------------

static bool have_same_bytes(const char *first, const char *second) {
  input_file a = input_file_read(first), b = input_file_read(second);
  bool same = a.bytes && b.bytes && a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
  free(a.bytes);
  free(b.bytes);
  return same;
}

// A file that a killed run wrote is known by its bytes, and is left where it is.
static bool publish(new_files *self, const char *staged, const char *path) {
  path_kind kind = is_link(path) ? PATH_SPECIAL : system_path_kind(path);
  if (kind == PATH_FILE && self->resumed && have_same_bytes(staged, path)) return true;
  if (kind != PATH_MISSING) {
    return FAIL(path_for_display(path), 0,
                "this is already there, so nothing was written; move it, or name another folder");
  }
  if (!system_replace_file(staged, path)) return cannot("write", path);
  note_change(self, path, NULL);
  return true;
}

static const char *backup_of(const new_files *self, const char *path) {
  for (int i = 0; i < self->change_count; i++) {
    const file_change *change = &self->changes[i];
    if (change->backup && strcmp(change->path, path) == 0) return change->backup;
  }
  return NULL;
}

bool new_files_write(new_files *self, const char *path, output_writer *write, void *user) {
  char *real = system_real_path(self->folder);
  bool has_folder =
      real ? make_folders(self, path, strlen(self->folder), (boundary){BOUNDARY_FOLDER, real})
           : cannot("find", self->folder);
  free(real);
  char *staged =
      has_folder ? output_file_stage(path, self->mark, backup_of(self, path), write, user) : NULL;
  if (!staged) return false;
  self->written = grow_array(self->written, self->written_count, sizeof *self->written);
  self->written[self->written_count++] = text_copy(path);
  if (!self->first_staged) self->first_staged = text_copy(staged);
  bool written = self->written_count == 1 || publish(self, staged, path);
  free(staged);
  return written;
}

bool new_files_remove(new_files *self, const char *path) {
  if (!is_link(path) && !system_can_write(path)) return cannot("replace", path);
  char *backup = text_format("%s/%d.old", self->mark, self->change_count);
  if (system_replace_file(path, backup)) {
    note_change(self, path, backup);
    return true;
  }
  cannot("replace", path);
  free(backup);
  return false;
}

// ---- The end -----------------------------------------------------------------------------------

static void remove_mark(const char *mark) {
  name_set names = {0};
  system_list_folder(mark, &names);
  for (int i = 0; i < names.count; i++) {
    char *path = path_join(mark, names.names[i]);
    system_remove(path);
    free(path);
  }
  name_set_clear(&names);
  system_remove(mark);
}

// The mark goes when the folder is as it was, which it is not if an earlier run was killed. The
// folders round the mark can only go after it, so the last loop tries them again.
static void undo(const new_files *self) {
  bool restored = !self->resumed;
  for (int i = self->change_count - 1; i >= 0; i--) {
    const file_change *change = &self->changes[i];
    if (!change->backup) system_remove(change->path);
    if (change->backup && !system_replace_file(change->backup, change->path)) restored = false;
  }
  if (self->mark && restored) remove_mark(self->mark);
  for (int i = self->change_count - 1; i >= 0; i--) {
    const char *path = self->changes[i].path;
    if (!self->changes[i].backup && system_path_kind(path) == PATH_FOLDER && !is_link(path))
      system_remove(path);
  }
}

bool new_files_end(new_files *self, bool keep, FILE *listing) {
  keep = keep && (!system_stop_requested() || FAIL(NULL, 0, "stopped, so nothing was written")) &&
         (!self->first_staged || publish(self, self->first_staged, self->written[0]));
  if (keep) remove_mark(self->mark);
  if (!keep) undo(self);
  for (int i = 0; i < self->written_count; i++) {
    if (keep && listing) {
      text_print(listing, path_for_display(self->written[i]));
      fputc('\n', listing);
    }
    free(self->written[i]);
  }
  for (int i = 0; i < self->change_count; i++) {
    free(self->changes[i].path);
    free(self->changes[i].backup);
  }
  free(self->written);
  free(self->changes);
  free(self->first_staged);
  free(self->mark);
  free(self->folder);
  return keep;
}
