#include "workbench/open/contents.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "mod/mod.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

static const double longest_search = 5; // seconds, in case a whole disk is dropped

typedef struct walk {
  contents *found;
  name_set *visited;        // the real paths of folders on disk
  double deadline;          // system_seconds
  const archive *packed;    // the one that is being walked, or NULL
  const char *game, *inner; // as in `content`
} walk;

static void visit(walk at, const char *path, path_kind kind);

// ---- Items -------------------------------------------------------------------------------------

static int rank_of(const char *path, bool is_folder) {
  char *lower = SDL_strlwr(text_copy(path));
  const char *name = path_file_name(lower);
  int rank = strstr(lower, "player") ? 0 : strstr(lower, "monster") ? 2 : 4;
  if (strstr(lower, "weapon") || strstr(lower, "gib") || text_starts_with(name, "v_")) rank = 6;
  free(lower);
  return rank + !is_folder;
}

static char *copy_or_null(const char *text) {
  return text ? text_copy(text) : NULL;
}

static void add(walk at, const char *path, bool is_folder) {
  contents *list = at.found;
  list->items = grow_array(list->items, list->count, sizeof *list->items);
  list->items[list->count++] = (content){text_copy(path), copy_or_null(at.game),
                                         copy_or_null(at.inner), rank_of(path, is_folder)};
}

void content_free(content *self) {
  free(self->path);
  free(self->game);
  free(self->inner);
}

static int compare_or_null(const char *first, const char *second) {
  return strcmp(first ? first : "", second ? second : "");
}

static int in_order(const void *a, const void *b) {
  const content *first = a, *second = b;
  int order = first->rank - second->rank;
  if (order == 0) order = text_compare(first->path, second->path);
  if (order == 0) order = compare_or_null(first->game, second->game);
  return order != 0 ? order : compare_or_null(first->inner, second->inner);
}

// A game's later packs repeat what they patch.
static void sort_without_repeats(contents *self) {
  if (self->count == 0) return;
  qsort(self->items, (size_t)self->count, sizeof *self->items, in_order);
  int kept = 1;
  for (int i = 1; i < self->count; i++) {
    if (in_order(&self->items[kept - 1], &self->items[i]) == 0) {
      content_free(&self->items[i]);
    } else {
      self->items[kept++] = self->items[i];
    }
  }
  self->count = kept;
}

// ---- Walking -----------------------------------------------------------------------------------

// The marks are those of data/layouts/layouts.lua.
static bool is_one_character(const name_set *files) {
  static const char *const marks[] = {"character.lua", "l_tris.md2", "tris.md2", "lower.md3"};
  bool marked = false;
  for (int i = 0; i < COUNT_OF(marks); i++) marked |= name_set_find_folded(files, marks[i]) != NULL;
  for (int i = 0; i < files->count; i++) marked |= text_ends_with(files->names[i], ".anm");
  return marked;
}

static void list_folder(walk at, const char *folder, name_set *files, name_set *folders) {
  if (at.packed) {
    archive_list(at.packed, folder, PATH_FILE, files);
    archive_list(at.packed, folder, PATH_FOLDER, folders);
    return;
  }
  name_set names = {0};
  char *real = system_real_path(folder);
  if (real && name_set_add(at.visited, real)) system_list_folder(folder, &names);
  for (int i = 0; i < names.count; i++) {
    char *path = path_join(folder, names.names[i]);
    path_kind kind = system_path_kind(path);
    if (kind == PATH_FILE || kind == PATH_FOLDER)
      name_set_add(kind == PATH_FILE ? files : folders, names.names[i]);
    free(path);
  }
  name_set_clear(&names);
  free(real);
}

// A game's packs need each other. Hidden names include what macOS adds to each zip.
static void visit_each(walk at, const char *folder, const name_set *names, path_kind kind) {
  for (int i = 0; i < names->count; i++) {
    const char *name = names->names[i];
    if (name[0] == '.') continue;
    walk next = at;
    if (!at.packed && (text_ends_with(name, ".pak") || text_ends_with(name, ".pk3")) &&
        kind == PATH_FILE)
      next.game = folder;
    char *path = path_join(folder, name);
    visit(next, path, kind);
    free(path);
  }
}

static void walk_folder(walk at, const char *folder) {
  name_set files = {0}, folders = {0};
  list_folder(at, folder, &files, &folders);
  if (is_one_character(&files)) {
    if (!*folder && !at.inner) at.game = archive_path(at.packed); // it alone will be unpacked
    add(at, folder, true);
  } else {
    visit_each(at, folder, &files, PATH_FILE);
  }
  visit_each(at, folder, &folders, PATH_FOLDER);
  name_set_clear(&files);
  name_set_clear(&folders);
}

static void walk_archive(walk at, const char *path) {
  char *whole = path_join(at.packed ? archive_path(at.packed) : "", path);
  archive *opened = archive_create(&report_context, whole, at.packed);
  if (at.packed) {
    at.inner = path;
    at.game = archive_path(at.packed);
  }
  if (!at.game) at.game = path;
  at.packed = opened;
  if (archive_load(opened)) walk_folder(at, "");
  archive_close(opened);
  free(whole);
}

static void visit(walk at, const char *path, path_kind kind) {
  file_type type = file_type_by_name(path);
  if (system_seconds() > at.deadline) {
    at.found->cut_short = true;
  } else if (!at.packed && (kind == PATH_FOLDER || type == FILE_ARCHIVE) && mod_is_at(path)) {
    at.game = NULL;
    add(at, path, true);
  } else if (kind == PATH_FOLDER) {
    walk_folder(at, path);
  } else if (type == FILE_ARCHIVE && !at.inner) {
    walk_archive(at, path);
  } else if (type == FILE_OBJ || (type == FILE_MODEL && !text_ends_with(path, ".psa"))) {
    add(at, path, false);
  }
}

// Whether a file stands for the folder that it is in.
static bool describes_folder(const char *path) {
  return file_type_by_name(path) == FILE_MANIFEST || file_describes_character(path);
}

static void visit_dropped(walk at, const char *dropped) {
  char *path = path_on_disk(dropped);
  path_kind kind = system_path_kind(path);
  if (kind == PATH_MISSING) {
    report(MD25_ERROR, dropped, 0, "there is no such file or folder");
  } else if (kind == PATH_FILE && describes_folder(path)) {
    char *folder = path_folder(path);
    add(at, folder, true);
    free(folder);
  } else if (file_type_on_disk(path) == FILE_MODEL) { // whatever its name
    add(at, path, false);
  } else if (kind != PATH_SPECIAL) {
    visit(at, path, kind);
  }
  free(path);
}

contents contents_of(const name_set *paths) {
  contents found = {0};
  name_set visited = {0};
  walk at = {.found = &found, .visited = &visited, .deadline = system_seconds() + longest_search};
  for (int i = 0; i < paths->count; i++) visit_dropped(at, paths->names[i]);
  name_set_clear(&visited);
  sort_without_repeats(&found);
  return found;
}

void contents_free(contents *self) {
  for (int i = 0; i < self->count; i++) content_free(&self->items[i]);
  free(self->items);
  *self = (contents){0};
}
