#include "play/file_watch.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/input_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_COMPARED = 4 << 20 }; // bytes

// All in seconds.
static const double poll_interval = 0.03;
static const double settle_time = 0.02;       // a file that is unchanged for this long is saved
static const double empty_settle_time = 0.15; // the same, if an editor may have yet to fill it
static const double coarsest_dates = 2;       // FAT keeps dates only this finely

// FNV-1a.
static const uint64_t empty_hash = 0xCBF29CE484222325;

static uint64_t hash_more(uint64_t hash, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
  return hash;
}

static uint64_t hash_contents(const char *file) {
  input_file read = input_file_read(file);
  uint64_t hash = hash_more(empty_hash, read.bytes, read.size);
  free(read.bytes);
  return hash;
}

// Two saves of one size may get the same dates, so a recent file is also known by its bytes.
static path_state file_state(const watch *self, const watched *item) {
  char *file = search_path_find(self->search, item->path);
  path_state seen = {.is_empty = true};
  file_status status;
  if (file && system_file_status(file, &status)) {
    seen = (path_state){.age = fmax(status.age, 0), .is_empty = status.size == 0};
    seen.stamp = hash_more(empty_hash, file, strlen(file));
    seen.stamp = hash_more(seen.stamp, status.version, sizeof status.version);
    bool is_new = fabs(status.age) <= coarsest_dates;
    if ((is_new || item->last.contents) && status.size <= LARGEST_COMPARED) {
      seen.contents = hash_contents(file);
    }
  }
  free(file);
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
  path_state seen = {.stamp = empty_hash};
  for (int i = 0; i < files.count; i++) {
    const char *name = files.names[i];
    if (!is_editor_file(name)) seen.stamp = hash_more(seen.stamp, name, strlen(name) + 1);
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
  watched item = {.path = text_copy(path), .is_folder = is_folder, .wanted = true};
  item.last = current_state(self, &item);
  self->items = grow_array(self->items, self->count, sizeof item);
  self->items[self->count++] = item;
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

static void poll_item(const watch *self, watched *item, double now) {
  path_state seen = current_state(self, item), last = item->last;
  item->last = seen;
  if (seen.age > coarsest_dates) item->last.contents = 0; // from here on the dates will tell
  if (seen.stamp == last.stamp && (!last.contents || seen.contents == last.contents)) return;
  double changed_at = fmax(now - seen.age, self->last_poll);
  item->settling = true;
  item->settles_at = changed_at + (seen.is_empty ? empty_settle_time : settle_time);
}

// Returns when the last of the changes will count as saved, or NAN if there are none.
static double poll_all(watch *self) {
  double now = system_seconds(), settled = NAN;
  for (int i = 0; i < self->count; i++) {
    poll_item(self, &self->items[i], now);
    if (self->items[i].settling) settled = fmax(settled, self->items[i].settles_at);
  }
  self->last_poll = now;
  self->next_poll = system_seconds() + poll_interval;
  return settled;
}

bool watch_poll(watch *self) {
  if (system_seconds() < self->next_poll) return false;
  double settled = poll_all(self), wait = settled - self->last_poll;
  if (wait > 0 && wait <= settle_time) { // the next call may be a whole slow frame away
    SDL_Delay((Uint32)ceil(1000 * wait));
    settled = poll_all(self);
  }
  if (isnan(settled) || settled > self->last_poll) return false;

  for (int i = 0; i < self->count; i++) {
    self->items[i].changed = self->items[i].settling;
    self->items[i].settling = false;
  }
  return true;
}
