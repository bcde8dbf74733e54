#include "pack/file_walk.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/new_files.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 20000 }; // files and folders; links can make a small tree endless

static bool has_ending(const char *name, const char *const *endings) {
  while (*endings && !text_ends_with(name, *endings)) endings++;
  return *endings != NULL;
}

bool file_is_data(const char *path) {
  static const char *const endings[] = {".txt", ".md",    ".tsv",    ".bsp",    ".wal",    ".ogg",
                                        ".mtl", "readme", "license", "licence", "copying", NULL};
  return file_type_by_name(path) != FILE_OTHER || has_ending(path, endings);
}

// What editors, version control and file managers leave behind.
static bool is_litter(const char *name) {
  static const char *const endings[] = {"~",           ".bak",     ".orig",   ".rej",
                                        ".swp",        ".tmp",     ".blend1", "thumbs.db",
                                        "desktop.ini", "__macosx", NULL};
  return name[0] == '.' || name[0] == '#' || has_ending(name, endings);
}

typedef struct walk {
  const search_path *search;
  search_path walked; // a view of its last roots
  name_set *paths;
  name_set open_folders; // the real paths of those that are being walked
  int entries;
} walk;

static bool is_game(const walk *self, const char *on_disk) {
  for (int i = 0; i < self->search->count; i++) {
    const search_root *root = &self->search->roots[i];
    if (!*root->prefix && system_same_file(root->folder, on_disk)) return true;
  }
  return false;
}

static bool walk_folder(walk *self, const char *folder, bool top, bool recursive);

static bool walk_below(walk *self, const char *folder) {
  char *on_disk = search_path_find(&self->walked, folder);
  char *real = on_disk ? system_real_path(on_disk) : NULL;
  name_set *open = &self->open_folders;
  bool walked = true;
  if (!real || !(is_game(self, real) || name_set_find_folded(open, real))) {
    name_set_append(open, real ? real : "");
    walked = walk_folder(self, folder, false, true);
    free(open->names[--open->count]);
  }
  free(real);
  free(on_disk);
  return walked;
}

static bool refuse_folder(const walk *self, const char *folder, const char *problem) {
  char *shown = search_path_describe(&self->walked, folder);
  report(MD25_ERROR, *shown ? shown : NULL, 0, "cannot pack it: %s", problem);
  free(shown);
  return false;
}

static bool visit_entries(walk *self, const char *folder, const name_set *names, path_kind kind) {
  bool walked = true;
  for (int i = 0; walked && i < names->count; i++) {
    if (is_litter(names->names[i])) continue;
    char *path = path_join(folder, names->names[i]);
    if (++self->entries > MOST_ENTRIES) {
      walked = refuse_folder(self, path, "it is past the limit of 20000 files and folders");
    } else if (kind == PATH_FOLDER) {
      walked = walk_below(self, path);
    } else if (file_type_by_name(path) != FILE_ARCHIVE &&
               file_type_by_name(path) != FILE_MANIFEST) {
      name_set_add(self->paths, path);
    }
    free(path);
  }
  return walked;
}

// A folder with a manifest is another mod, or one that pack wrote.
static bool walk_folder(walk *self, const char *folder, bool top, bool recursive) {
  name_set files = {0}, folders = {0};
  bool walked = search_path_list(&self->walked, folder, PATH_FILE, &files) ||
                refuse_folder(self, folder, system_failure(errno));
  if (recursive) search_path_list(&self->walked, folder, PATH_FOLDER, &folders);
  if (top ||
      !(name_set_find_folded(&files, MANIFEST_NAME) || name_set_has(&folders, UNFINISHED_MARK))) {
    walked = walked && visit_entries(self, folder, &files, PATH_FILE) &&
             visit_entries(self, folder, &folders, PATH_FOLDER);
  }
  name_set_clear(&files);
  name_set_clear(&folders);
  return walked;
}

bool file_walk(const search_path *search, int first_root, const char *folder, bool recursive,
               name_set *paths) {
  walk self = {.search = search, .walked = *search, .paths = paths};
  self.walked.roots += first_root;
  self.walked.count -= first_root;
  bool walked = walk_folder(&self, folder, true, recursive);
  name_set_clear(&self.open_folders);
  return walked;
}
