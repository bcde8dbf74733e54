#include "file_watch.h"

#include "hash.h"
#include "input_file.h"
#include "memory.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_COMPARED = 4 << 20 }; // bytes

// All in seconds.
static const double usual_interval = 0.03;
static const double settle_time = 0.02;       // a file that is unchanged for this long is saved
static const double empty_settle_time = 0.15; // the same, if an editor may have yet to fill it
static const double coarsest_dates = 2;       // FAT keeps dates only this finely

static uint64_t hash_contents(const watch *self, const char *file) {
  input_file read = input_file_read(file);
  if (read.problem == input_file_no_memory) self->search->context->out_of_memory = true;
  uint64_t hash = hash_bytes(EMPTY_HASH, read.bytes, read.size);
  free(read.bytes);
  return hash;
}

// Two saves of one size may get the same dates, so a recent file is also known by its bytes.
static path_state file_state(const watch *self, const watched *item) {
  location found = search_path_locate(self->search, item->path);
  path_state seen = {.is_empty = true};
  file_status status;
  if (found.kind == PATH_FILE && found.packed) {
    seen = (path_state){.stamp = archive_stamp(found.packed)};
  } else if (found.kind == PATH_FILE && system_file_status(found.path, &status)) {
    seen = (path_state){.age = fmax(status.age, 0), .is_empty = status.size == 0};
    seen.stamp =
        hash_bytes(hash_text(EMPTY_HASH, found.path), status.version, sizeof status.version);
    bool is_new = fabs(status.age) <= coarsest_dates;
    if ((is_new || item->last.contents) && status.size <= LARGEST_COMPARED) {
      seen.contents = hash_contents(self, found.path);
    }
  }
  free(found.path);
  return seen;
}

// What editors and shells leave beside a character, which no loader looks for.
static bool is_editor_file(const char *name) {
  static const char *const endings[] = {"~", "#", ".tmp", ".bak", ".txt", ".log", ".err", ".tsv"};
  for (int i = 0; i < COUNT_OF(endings); i++) {
    if (text_ends_with(name, endings[i])) return true;
  }
  return name[0] == '.' || !strchr(name, '.');
}

static path_state folder_state(const watch *self, const watched *item) {
  name_set files = {0};
  search_path_list(self->search, item->path, PATH_FILE, &files);
  path_state seen = {.stamp = EMPTY_HASH};
  for (int i = 0; i < files.count; i++) {
    const char *name = files.names[i];
    if (!is_editor_file(name)) seen.stamp = hash_text(seen.stamp, name);
  }
  name_set_clear(&files);
  return seen;
}

static path_state current_state(const watch *self, const watched *item) {
  return (item->is_folder ? folder_state : file_state)(self, item);
}

static void add(watch *self, const char *path, bool is_folder) {
  for (int i = 0; i < self->count; i++) {
    watched *item = &self->items[i];
    if (item->is_folder != is_folder || strcmp(item->path, path) != 0) continue;
    item->wanted = true;
    return;
  }
  files_context *context = self->search->context;
  watched *items = checked(context, grow_array(self->items, self->count, sizeof *items));
  if (!items) return;
  self->items = items;
  watched item = {
      .path = checked(context, text_copy(path)), .is_folder = is_folder, .wanted = true};
  if (!item.path) return;
  item.last = current_state(self, &item);
  items[self->count++] = item;
}

void watch_file(watch *self, const char *path) {
  add(self, path, false);
}

void watch_folder(watch *self, const char *path) {
  add(self, path, true);
}

void watch_mark_unwanted(watch *self) {
  for (int i = 0; i < self->count; i++) self->items[i].wanted = false;
}

void watch_drop_unwanted(watch *self) {
  int kept = 0;
  for (int i = 0; i < self->count; i++) {
    if (self->items[i].wanted) {
      self->items[kept++] = self->items[i];
    } else {
      free(self->items[i].path);
    }
  }
  self->count = kept;
}

void watch_free(watch *self) {
  for (int i = 0; i < self->count; i++) free(self->items[i].path);
  free(self->items);
  *self = (watch){.search = self->search};
}

// Looks at a path again, and returns whether it has changed.
static bool update(const watch *self, watched *item) {
  path_state seen = current_state(self, item), last = item->last;
  if (self->search->context->out_of_memory) return false;
  item->last = seen;
  if (seen.age > coarsest_dates) item->last.contents = 0; // from here on the dates will tell
  return seen.stamp != last.stamp || (last.contents && seen.contents != last.contents);
}

// Returns when the last of the changes will count as saved, or NAN if there are none.
static double poll_all(watch *self) {
  double now = system_seconds(), settled = NAN;
  for (int i = 0; i < self->count; i++) {
    watched *item = &self->items[i];
    if (update(self, item)) {
      double changed_at = fmax(now - item->last.age, self->last_poll);
      item->settling = true;
      item->settles_at = changed_at + (item->last.is_empty ? empty_settle_time : settle_time);
    }
    if (item->settling) settled = fmax(settled, item->settles_at);
  }
  self->last_poll = now;
  return settled;
}

bool watch_poll(watch *self) {
  if (system_seconds() < self->next_poll) return false;
  double settled = poll_all(self);
  self->next_poll = system_seconds() + (self->interval > 0 ? self->interval : usual_interval);
  if (isnan(settled) || self->search->context->out_of_memory) return false;
  self->settles_at = settled;
  if (settled > self->last_poll) {
    self->next_poll = fmin(self->next_poll, settled);
    return false;
  }
  for (int i = 0; i < self->count; i++) {
    self->items[i].changed = self->items[i].settling;
    self->items[i].settling = false;
  }
  return true;
}

void watch_catch_up(watch *self) {
  for (int i = 0; i < self->count; i++) self->items[i].changed |= update(self, &self->items[i]);
}
