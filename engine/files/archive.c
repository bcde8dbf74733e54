#include "files/archive.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/path.h"
#include "files/zip.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 1 << 20, LONGEST_NAME = 1024, PAK_NAME_SIZE = 56, PAK_ENTRY_SIZE = 64 };
enum { BEST_DEFLATE_RATIO = 1032 };

typedef struct entry {
  char *name;       // with forward slashes
  int number;       // its place in the file's directory, or in the entries of `whole`
  zip_entry stored; // a PAK's has only a size, and the offset of its bytes
} entry;

struct archive {
  char *path;
  input_file memory;    // its bytes, if it is not on disk
  file_status status;   // of the file, when its directory was read
  const archive *whole; // if it is one folder of another archive
  bool is_pak;
  entry *entries; // by name, in any letter case
  int count;
  bool reported_stray; // an entry whose name leads outside
};

// Gives a name forward slashes, and drops empty and "." steps. Returns false if it leads outside:
// it has a ".." step, or starts with a slash or a drive, as "C:/a" and "C:a" do and "Q: a" does
// not.
static bool normalize(char *name) {
  bool inside = strspn(name, "/\\") == 0;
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
  bool has_drive = SDL_isalpha((unsigned char)name[0]) && name[1] == ':' && name[2] != ' ';
  return inside && !has_drive;
}

// On failure, errno says why.
static SDL_RWops *open_file(const archive *self) {
  if (self->memory.bytes) return SDL_RWFromConstMem(self->memory.bytes, (int)self->memory.size);
  return SDL_RWFromFile(self->path, "rb");
}

// ---- Opening -----------------------------------------------------------------------------------

static void append_entry(archive *self, entry added) {
  self->entries = grow_array(self->entries, self->count, sizeof added);
  self->entries[self->count++] = added;
}

static bool add_entry(archive *self, const char *name, zip_entry stored) {
  const char *file = path_for_display(self->path);
  if (self->count == MOST_ENTRIES) {
    return FAIL(file, 0, "it has more entries than the limit of %d; split it", MOST_ENTRIES);
  }
  if (strlen(name) > LONGEST_NAME) {
    return FAIL(file, 0, "the name \"%.40s...\" is longer than the limit of %d bytes; shorten it",
                name, LONGEST_NAME);
  }
  if (!*name || strchr("/\\", name[strlen(name) - 1])) return true; // a folder
  entry added = {text_copy(name), self->count, stored};
  if (normalize(added.name)) {
    append_entry(self, added);
    return true;
  }
  free(added.name);
  if (!self->reported_stray) {
    report(MD25_ERROR, file, 0,
           "the name \"%s\" leads outside the archive, so it and any like it are left out; pack it "
           "again with names that start at the game's folder",
           name);
  }
  self->reported_stray = true;
  return true;
}

static bool refuse_damage(const archive *self, const char *what) {
  return FAIL(path_for_display(self->path), 0,
              "this archive is left out, because %s; copy or pack it again", what);
}

static bool read_pak_directory(archive *self, SDL_RWops *file) {
  Sint64 size = self->status.size, start = SDL_ReadLE32(file), length = SDL_ReadLE32(file);
  if (size < 12 || start + length > size || length % PAK_ENTRY_SIZE != 0) {
    return refuse_damage(self, "its directory is cut short or damaged");
  }
  SDL_RWseek(file, start, RW_SEEK_SET);
  for (Sint64 i = 0; i < length / PAK_ENTRY_SIZE; i++) {
    char name[PAK_NAME_SIZE + 1] = {0};
    SDL_RWread(file, name, PAK_NAME_SIZE, 1);
    uint64_t offset = SDL_ReadLE32(file), bytes = SDL_ReadLE32(file);
    if (offset + bytes > (uint64_t)size) return refuse_damage(self, "an entry lies past its end");
    if (!add_entry(self, name, (zip_entry){.offset = offset, .size = bytes})) return false;
  }
  return true;
}

static bool read_zip_directory(archive *self, SDL_RWops *file) {
  zip_directory directory;
  if (!zip_find_directory(file, &directory)) {
    return refuse_damage(self, "it is cut short, or neither a zip nor a PAK");
  }
  for (zip_entry stored; directory.remaining > 0;) {
    if (!zip_next_entry(file, &directory, &stored)) {
      return refuse_damage(self, "its directory is damaged");
    }
    if (!add_entry(self, directory.name, stored)) return false;
  }
  return true;
}

// Of entries with one name, the last in the directory comes first, and so wins.
static int by_name(const void *a, const void *b) {
  const entry *first = a, *second = b;
  int order = SDL_strcasecmp(first->name, second->name);
  return order != 0 ? order : second->number - first->number;
}

static void report_unreadable(const char *path, const char *reason) {
  report(MD25_ERROR, path_for_display(path), 0,
         "this archive is left out, because it cannot be opened: %s", reason);
}

static bool read_directory(archive *self) {
  if (self->memory.bytes && self->memory.size == 0) return refuse_damage(self, "it is empty");
  SDL_RWops *file = open_file(self);
  if (!file) {
    report_unreadable(self->path, strerror(errno));
    return false;
  }
  if (!self->memory.bytes) system_file_status(self->path, &self->status);
  self->status.size = SDL_RWsize(file);
  char magic[4] = {0};
  SDL_RWread(file, magic, sizeof magic, 1);
  self->is_pak = memcmp(magic, "PACK", sizeof magic) == 0;
  bool read = self->is_pak ? read_pak_directory(self, file) : read_zip_directory(self, file);
  SDL_RWclose(file);
  if (self->count > 1) qsort(self->entries, (size_t)self->count, sizeof *self->entries, by_name);
  return read;
}

// `memory` is empty for an archive on disk.
static archive *open_archive(const char *path, input_file memory) {
  archive *self = allocate(1, sizeof *self);
  *self = (archive){.path = text_copy(path), .memory = memory};
  if (read_directory(self)) return self;
  archive_close(self);
  return NULL;
}

archive *archive_open(const char *path) {
  return open_archive(path, (input_file){0});
}

archive *archive_open_bytes(const char *name, input_file contents) {
  if (contents.bytes) return open_archive(name, contents);
  report_unreadable(name, contents.problem);
  return NULL;
}

void archive_close(archive *self) {
  if (!self) return;
  for (int i = 0; i < self->count; i++) free(self->entries[i].name);
  free(self->entries);
  free(self->memory.bytes);
  free(self->path);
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

// A name that is looked for, with room for one more character. A search path may ask a thousand
// archives for each, so it takes no allocation.
typedef char search_key[LONGEST_NAME + 2];

// Returns false if no entry could have the name.
static bool make_key(search_key key, const char *name) {
  return SDL_strlcpy(key, name, LONGEST_NAME + 1) <= LONGEST_NAME && normalize(key);
}

static const entry *find_entry(const archive *self, const char *name) {
  search_key key;
  const entry *found = NULL;
  for (int i = make_key(key, name) ? lower_bound(self, key) : self->count; i < self->count; i++) {
    const entry *candidate = &self->entries[i];
    if (SDL_strcasecmp(candidate->name, key) != 0) break;
    if (strcmp(candidate->name, key) == 0) return candidate;
    if (!found) found = candidate;
  }
  return found;
}

// The entries in and below a folder.
typedef struct entry_range {
  int first, end;
  size_t prefix_length; // of the folder's name and its slash
} entry_range;

// Its entries sort from "folder/" up to "folder0", since '0' follows '/'.
static entry_range find_folder(const archive *self, const char *folder) {
  search_key key;
  if (!make_key(key, folder)) return (entry_range){0};
  size_t length = strlen(key);
  if (length == 0) return (entry_range){.end = self->count};
  memcpy(key + length, "/", 2);
  int first = lower_bound(self, key);
  key[length] = '0';
  return (entry_range){first, lower_bound(self, key), length + 1};
}

path_kind archive_kind(const archive *self, const char *name) {
  if (find_entry(self, name)) return PATH_FILE;
  entry_range range = find_folder(self, name);
  return range.end > range.first ? PATH_FOLDER : PATH_MISSING;
}

// Folders whose names differ only in letter case are one.
void archive_list(const archive *self, const char *folder, path_kind kind, name_set *names) {
  entry_range range = find_folder(self, folder);
  for (int i = range.first; i < range.end;) {
    const char *whole_name = self->entries[i].name;
    size_t length = range.prefix_length + strcspn(whole_name + range.prefix_length, "/");
    path_kind found = whole_name[length] ? PATH_FOLDER : PATH_FILE;
    char *path = text_slice(whole_name, length);
    if (found == kind) name_set_append(names, path + range.prefix_length);
    int next = found == PATH_FOLDER ? find_folder(self, path).end : 0;
    i = SDL_max(i + 1, next);
    free(path);
  }
  if (range.end > range.first) name_set_sort(names);
}

archive *archive_open_folder(const archive *whole, const char *folder, const char *mount) {
  archive *self = allocate(1, sizeof *self);
  self->whole = whole;
  entry_range range = find_folder(whole, folder);
  for (int i = range.first; i < range.end; i++) {
    const char *name = whole->entries[i].name + range.prefix_length;
    append_entry(self, (entry){.name = path_join(mount, name), .number = i});
  }
  return self;
}

// ---- Reading -----------------------------------------------------------------------------------

static const char *read_pak_entry(SDL_RWops *file, const zip_entry *stored, char *bytes) {
  bool read = SDL_RWseek(file, (Sint64)stored->offset, RW_SEEK_SET) >= 0 &&
              SDL_RWread(file, bytes, 1, stored->size) == stored->size;
  return read ? NULL : "its archive is cut short; copy or pack it again";
}

static input_file read_entry(const archive *self, const zip_entry *stored) {
  if (stored->size > LARGEST_FILE) return (input_file){.problem = input_file_too_large};
  if (stored->size / BEST_DEFLATE_RATIO > (uint64_t)self->status.size) {
    return (input_file){
        .problem = "its entry claims more than the archive could hold; pack the archive again"};
  }
  SDL_RWops *file = open_file(self);
  if (!file) return (input_file){.problem = strerror(errno)};
  char *bytes = allocate(stored->size + 1, 1);
  const char *problem = (self->is_pak ? read_pak_entry : zip_unpack)(file, stored, bytes);
  SDL_RWclose(file);
  if (!problem) return (input_file){.bytes = bytes, .size = stored->size};
  free(bytes);
  return (input_file){.problem = problem};
}

static bool has_changed_on_disk(const archive *self) {
  file_status now;
  return !self->memory.bytes && system_file_status(self->path, &now) &&
         memcmp(now.version, self->status.version, sizeof now.version) != 0;
}

static const input_file missing = {.problem = "there is no such file"};

// If the archive has been packed again, the offsets that were noted no longer hold.
static input_file read_from_new_version(const archive *self, const char *name) {
  archive *current = archive_open(self->path);
  const entry *from = current ? find_entry(current, name) : NULL;
  input_file file = from ? read_entry(current, &from->stored) : missing;
  archive_close(current);
  return file;
}

input_file archive_read(const archive *self, const char *name) {
  const entry *from = find_entry(self, name);
  if (!from) return missing;
  for (; self->whole; self = self->whole) from = &self->whole->entries[from->number];
  return has_changed_on_disk(self) ? read_from_new_version(self, from->name)
                                   : read_entry(self, &from->stored);
}
