#include "files/archive.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/path.h"

#include <minizip/unzip.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 1 << 20, LONGEST_NAME = 1024, PAK_NAME_SIZE = 56, PAK_ENTRY_SIZE = 64 };
enum { BEST_DEFLATE_RATIO = 1032 };

typedef struct entry {
  char *name; // with forward slashes
  uint64_t size;
  unz64_file_pos place; // in a .pak, the offset of its bytes; in either, its number
} entry;

struct archive {
  const char *path; // while it opens
  SDL_RWops *pak;   // one of these two is open
  unzFile zip;
  uint64_t file_size;
  entry *entries; // by name, in any letter case
  int count;
  bool has_stray; // an entry has been reported
};

// Gives a name forward slashes, and drops steps that go nowhere. Returns false if it leads outside.
static bool tidy(char *name) {
  bool inside = !strchr(name, ':') && strspn(name, "/\\") == 0;
  char *out = name;
  for (const char *step = name; *step;) {
    size_t length = strcspn(step, "/\\");
    const char *next = step + length + (step[length] != '\0');
    if (length == 2 && step[0] == '.' && step[1] == '.') inside = false;
    if (length > 1 || (length == 1 && step[0] != '.')) {
      if (out > name) *out++ = '/';
      memmove(out, step, length);
      out += length;
    }
    step = next;
  }
  *out = '\0';
  return inside;
}

// ---- Opening -----------------------------------------------------------------------------------

static bool add_entry(archive *self, const char *name, uint64_t size, unz64_file_pos place) {
  if (self->count == MOST_ENTRIES) {
    return FAIL(self->path, 0, "it has more entries than the limit of %d; split it", MOST_ENTRIES);
  }
  if (!*name || strchr("/\\", name[strlen(name) - 1])) return true; // a folder
  entry added = {text_copy(name), size, place};
  if (tidy(added.name)) {
    self->entries = grow_array(self->entries, self->count, sizeof added);
    self->entries[self->count++] = added;
    return true;
  }
  free(added.name);
  if (!self->has_stray) {
    report(MD25_ERROR, self->path, 0,
           "the name \"%s\" leads outside the archive, so it and any like it are left out; pack it "
           "again with names that start at the game's folder",
           name);
  }
  return self->has_stray = true;
}

static bool refuse_damage(const archive *self, const char *what) {
  return FAIL(self->path, 0, "this archive is left out, because %s; copy or pack it again", what);
}

static bool read_pak_directory(archive *self) {
  SDL_RWops *file = self->pak;
  Sint64 size = SDL_RWsize(file), start = SDL_ReadLE32(file), length = SDL_ReadLE32(file);
  if (size < 12 || start + length > size || length % PAK_ENTRY_SIZE != 0) {
    return refuse_damage(self, "its directory is cut short or damaged");
  }
  SDL_RWseek(file, start, RW_SEEK_SET);
  for (Sint64 i = 0; i < length / PAK_ENTRY_SIZE; i++) {
    char name[PAK_NAME_SIZE + 1] = {0};
    SDL_RWread(file, name, PAK_NAME_SIZE, 1);
    Sint64 offset = SDL_ReadLE32(file), bytes = SDL_ReadLE32(file);
    if (offset + bytes > size) return refuse_damage(self, "an entry lies past its end");
    if (!add_entry(self, name, (uint64_t)bytes, (unz64_file_pos){(ZPOS64_T)offset, (ZPOS64_T)i}))
      return false;
  }
  return true;
}

static bool read_zip_directory(archive *self) {
  unz_global_info64 whole;
  self->zip = unzOpen64(self->path);
  if (!self->zip || unzGetGlobalInfo64(self->zip, &whole) != UNZ_OK) {
    return refuse_damage(self, "it is cut short, or neither a zip nor a PAK");
  }
  for (ZPOS64_T i = 0; i < whole.number_entry; i++) {
    char name[LONGEST_NAME + 1] = {0};
    unz_file_info64 info;
    unz64_file_pos place;
    bool read =
        (i == 0 ? unzGoToFirstFile(self->zip) : unzGoToNextFile(self->zip)) == UNZ_OK &&
        unzGetCurrentFileInfo64(self->zip, &info, name, LONGEST_NAME, NULL, 0, NULL, 0) == UNZ_OK &&
        unzGetFilePos64(self->zip, &place) == UNZ_OK;
    if (!read) return refuse_damage(self, "its directory is damaged");
    if (!add_entry(self, name, info.uncompressed_size, place)) return false;
  }
  return true;
}

// Of entries with one name, the last to be added comes first, and so wins.
static int by_name(const void *a, const void *b) {
  const entry *first = a, *second = b;
  int order = SDL_strcasecmp(first->name, second->name);
  return order != 0 ? order : first->place.num_of_file < second->place.num_of_file ? 1 : -1;
}

archive *archive_open(const char *path) {
  archive *self = allocate(1, sizeof *self);
  *self = (archive){.path = path_for_display(path), .pak = SDL_RWFromFile(path, "rb")};
  char magic[4] = {0};
  bool opened = self->pak || refuse_damage(self, "it cannot be opened");
  if (opened) SDL_RWread(self->pak, magic, sizeof magic, 1);
  if (opened) self->file_size = (uint64_t)SDL_RWsize(self->pak);
  bool is_empty_zip = memcmp(magic, "PK\5\6", sizeof magic) == 0; // which minizip refuses
  if (opened && memcmp(magic, "PACK", sizeof magic) != 0) {
    SDL_RWclose(self->pak);
    self->pak = NULL;
  }
  if (!opened ||
      !(self->pak ? read_pak_directory(self) : is_empty_zip || read_zip_directory(self))) {
    archive_close(self);
    return NULL;
  }
  if (self->count > 1) qsort(self->entries, (size_t)self->count, sizeof *self->entries, by_name);
  self->path = NULL;
  return self;
}

void archive_close(archive *self) {
  if (!self) return;
  if (self->pak) SDL_RWclose(self->pak);
  if (self->zip) unzClose(self->zip);
  for (int i = 0; i < self->count; i++) free(self->entries[i].name);
  free(self->entries);
  free(self);
}

// ---- Finding -----------------------------------------------------------------------------------

// The first entry that does not come before a name.
static int lower_bound(const archive *self, const char *name) {
  int low = 0, high = self->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (SDL_strcasecmp(self->entries[middle].name, name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static const entry *find_entry(const archive *self, const char *wanted) {
  char *name = text_copy(wanted);
  const entry *found = NULL;
  for (int i = tidy(name) ? lower_bound(self, name) : self->count; i < self->count; i++) {
    const entry *candidate = &self->entries[i];
    if (SDL_strcasecmp(candidate->name, name) != 0) break;
    bool exact = strcmp(candidate->name, name) == 0;
    if (exact || !found) found = candidate;
    if (exact) break;
  }
  free(name);
  return found;
}

// The entries in and below a folder.
typedef struct entry_range {
  int first, end;
  size_t prefix_length;
} entry_range;

static entry_range find_folder(const archive *self, const char *folder) {
  char *name = text_copy(folder);
  bool inside = tidy(name);
  char *prefix = text_format("%s%s", name, *name ? "/" : "");
  entry_range range = {lower_bound(self, prefix), 0, strlen(prefix)};
  range.end = range.first;
  while (inside && range.end < self->count &&
         text_starts_with(self->entries[range.end].name, prefix))
    range.end++;
  free(prefix);
  free(name);
  return range;
}

path_kind archive_kind(const archive *self, const char *name) {
  if (find_entry(self, name)) return PATH_FILE;
  entry_range range = find_folder(self, name);
  return range.end > range.first ? PATH_FOLDER : PATH_MISSING;
}

void archive_list(const archive *self, const char *folder, path_kind kind, name_set *names) {
  entry_range range = find_folder(self, folder);
  for (int i = range.first; i < range.end; i++) {
    const char *rest = self->entries[i].name + range.prefix_length;
    size_t length = strcspn(rest, "/");
    if ((rest[length] ? PATH_FOLDER : PATH_FILE) != kind) continue;
    // Folders whose names differ only in letter case are one.
    const char *before = i > range.first ? self->entries[i - 1].name + range.prefix_length : "";
    if (kind == PATH_FOLDER && SDL_strncasecmp(before, rest, length + 1) == 0) continue;
    char *name = text_slice(rest, length);
    name_set_append(names, name);
    free(name);
  }
  if (range.end > range.first) name_set_sort(names);
}

// ---- Reading -----------------------------------------------------------------------------------

static bool read_stored(const archive *self, const entry *from, char *bytes) {
  return SDL_RWseek(self->pak, (Sint64)from->place.pos_in_zip_directory, RW_SEEK_SET) >= 0 &&
         SDL_RWread(self->pak, bytes, 1, from->size) == from->size;
}

// It stops at the size that the directory claims, and the checksum then tells if that was false.
static bool inflate_entry(const archive *self, const entry *from, char *bytes) {
  if (unzGoToFilePos64(self->zip, &from->place) != UNZ_OK) return false;
  if (unzOpenCurrentFile(self->zip) != UNZ_OK) return false;
  int read = unzReadCurrentFile(self->zip, bytes, (unsigned)from->size);
  return unzCloseCurrentFile(self->zip) == UNZ_OK && read == (int)from->size;
}

input_file archive_read(const archive *self, const char *name) {
  const entry *from = find_entry(self, name);
  if (from->size > LARGEST_FILE) return (input_file){.problem = input_file_too_large};
  if (from->size / BEST_DEFLATE_RATIO > self->file_size) {
    return (input_file){
        .problem = "its entry claims more than the archive could hold; pack the archive again"};
  }
  char *bytes = allocate(from->size + 1, 1);
  if (self->pak ? read_stored(self, from, bytes) : inflate_entry(self, from, bytes)) {
    return (input_file){.bytes = bytes, .size = from->size};
  }
  free(bytes);
  return (input_file){.problem = "its entry is damaged, encrypted, or packed by a method other "
                                 "than deflate; pack the archive again"};
}
