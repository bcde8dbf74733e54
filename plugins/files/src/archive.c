#include "archive.h"

#include "context.h"
#include "hash.h"
#include "memory.h"
#include "path.h"
#include "plugins/md25/src/base/encoding.h"
#include "plugins/md25/src/base/text.h"
#include "text.h"
#include "zip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 1 << 20, LONGEST_NAME = 1024 };
enum { PAK_HEADER_SIZE = 12, PAK_NAME_SIZE = 56, PAK_ENTRY_SIZE = 64 };
enum { HEAD_SIZE = 256 }; // enough to tell what a file is
enum { BEST_DEFLATE_RATIO = 1032, MOST_NESTED_BYTES = 1 << 30 };

// In seconds since a file was last written.
static const double settle_time = 0.05; // before this, it is taken to be still in the writing
static const double patience = 2;       // and before this too, if it seems damaged

typedef struct entry {
  char *name;       // with forward slashes
  int rank;         // of entries with one name, the highest wins
  zip_entry stored; // a PAK's has only a size, and the offset of its bytes
} entry;

struct archive {
  files_context *context;
  char *path;
  const archive *outer; // if it is an entry of another archive
  input_file memory;    // its bytes, if it is not on disk
  uint64_t size;        // of the file
  uint64_t stamp;       // of the version whose directory this is; 0 for none
  uint64_t tried;       // the stamp of the last version that was loaded or refused
  bool is_pak;
  bool has_preamble; // a zip that starts part way into its file
  entry *entries;    // by name, in any letter case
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
  bool has_drive = is_letter(name[0]) && name[1] == ':' && name[2] != ' ';
  return inside && !has_drive;
}

// On failure, errno says why.
static bool open_source(const archive *self, byte_source *source) {
  *source = (byte_source){.bytes = self->memory.bytes, .size = self->memory.size};
  return source->bytes || byte_source_open(source, self->path);
}

// ---- The directory -----------------------------------------------------------------------------

static void report_stray(archive *self, const char *name) {
  if (self->reported_stray) return;
  self->reported_stray = true;
  context_report(self->context, MD25_ERROR, path_for_display(self->path), 0,
                 "the name \"%s\" leads outside the archive, so it and any like it are left out; "
                 "pack it again with names that start at the game's folder",
                 name);
}

static bool add_entry(archive *self, const char *name, zip_entry stored) {
  const char *file = path_for_display(self->path);
  if (self->count == MOST_ENTRIES) {
    return REFUSE(self->context, file, 0, "it has more entries than the limit of %d; split it",
                  MOST_ENTRIES);
  }
  if (strlen(name) > LONGEST_NAME) {
    return REFUSE(self->context, file, 0,
                  "the name \"%.40s...\" is longer than the limit of %d bytes; shorten it", name,
                  LONGEST_NAME);
  }
  if (!*name || strchr("/\\", name[strlen(name) - 1])) return true; // a folder
  entry *entries = checked(self->context, grow_array(self->entries, self->count, sizeof *entries));
  if (!entries) return false;
  self->entries = entries;
  char *copy = checked(self->context, text_copy(name));
  if (!copy) return false;
  if (normalize(copy)) {
    // Quake takes the first of a name in a PAK, and unzipping leaves the last in a zip.
    entries[self->count] = (entry){copy, self->is_pak ? -self->count : self->count, stored};
    self->count++;
  } else {
    free(copy);
    report_stray(self, name);
  }
  return true;
}

static bool refuse_damage(const archive *self, const char *what) {
  return REFUSE(self->context, path_for_display(self->path), 0,
                "this archive is left out, because %s; copy or pack it again", what);
}

// Until a packer has written the directory, the header may say that it is at 0.
static bool read_pak_directory(archive *self, byte_source *file,
                               const uint8_t header[PAK_HEADER_SIZE]) {
  uint64_t size = self->size, start = little_endian(header + 4, 4),
           length = little_endian(header + 8, 4);
  if (size < PAK_HEADER_SIZE || (start == 0 && size > PAK_HEADER_SIZE) || start + length > size ||
      length % PAK_ENTRY_SIZE != 0 || !byte_source_seek(file, start)) {
    return refuse_damage(self, "its directory is cut short or damaged");
  }
  for (uint64_t i = 0; i < length / PAK_ENTRY_SIZE; i++) {
    uint8_t row[PAK_ENTRY_SIZE];
    if (!byte_source_read(file, row, sizeof row)) return refuse_damage(self, "it is cut short");
    zip_entry stored = {.offset = little_endian(row + PAK_NAME_SIZE, 4),
                        .size = little_endian(row + PAK_NAME_SIZE + 4, 4)};
    if (stored.offset + stored.size > size)
      return refuse_damage(self, "an entry lies past its end");
    row[PAK_NAME_SIZE] = '\0';
    if (!add_entry(self, (const char *)row, stored)) return false;
  }
  return true;
}

static bool read_zip_directory(archive *self, byte_source *file, md25_file start) {
  zip_directory directory;
  if (!zip_find_directory(file, &directory)) {
    const char *problem = mdi_failed_download(start);
    if (problem)
      return REFUSE(self->context, path_for_display(self->path), 0,
                    "this archive is left out, because %s", problem);
    return refuse_damage(self, "it is cut short, or neither a zip nor a PAK");
  }
  self->has_preamble = directory.origin != 0;
  for (zip_entry stored; directory.remaining > 0;) {
    if (!zip_next_entry(file, &directory, &stored)) {
      return refuse_damage(self, "its directory is damaged");
    }
    if (!add_entry(self, directory.name, stored)) return false;
  }
  return true;
}

// Of entries with one name, the one that wins comes first.
static int by_name(const void *a, const void *b) {
  const entry *first = a, *second = b;
  int order = text_compare(first->name, second->name);
  return order != 0 ? order : second->rank - first->rank;
}

static bool refuse_unreadable(const archive *self, const char *problem) {
  if (problem == input_file_no_memory) self->context->out_of_memory = true;
  return REFUSE(self->context, path_for_display(self->path), 0,
                "this archive is left out, because it cannot be opened: %s", problem);
}

static bool read_directory(archive *self) {
  if (self->memory.problem) return refuse_unreadable(self, self->memory.problem);
  if (self->memory.bytes && self->memory.size == 0) return refuse_damage(self, "it is empty");
  byte_source file;
  if (!open_source(self, &file)) return refuse_unreadable(self, input_file_problem());
  self->size = file.size;
  uint8_t head[HEAD_SIZE] = {0};
  md25_file start = {head, byte_source_read_some(&file, head, sizeof head)};
  self->is_pak = memcmp(head, "PACK", 4) == 0;
  bool read =
      self->is_pak ? read_pak_directory(self, &file, head) : read_zip_directory(self, &file, start);
  byte_source_close(&file);
  if (self->count > 1) qsort(self->entries, (size_t)self->count, sizeof *self->entries, by_name);
  return read;
}

// ---- Opening -----------------------------------------------------------------------------------

static archive emptied(const archive *self) {
  return (archive){.context = self->context, .path = self->path, .outer = self->outer};
}

static void clear(archive *self) {
  for (int i = 0; i < self->count; i++) free(self->entries[i].name);
  free(self->entries);
  if (self->outer) self->context->nested_bytes -= self->memory.size;
  free(self->memory.bytes);
  *self = emptied(self);
}

// The stamp of the file as it is now, or 0 if it has gone. `age` is in seconds.
static uint64_t current_stamp(const archive *self, double *age) {
  *age = INFINITY;
  if (self->outer) return self->outer->stamp;
  if (self->memory.bytes) return self->stamp;
  file_status status;
  if (!system_file_status(self->path, &status)) return 0;
  *age = fabs(status.age);
  return hash_bytes(EMPTY_HASH, status.version, sizeof status.version);
}

static input_file read_nested(const archive *self) {
  if (self->context->nested_bytes >= MOST_NESTED_BYTES) {
    return (input_file){.problem = "archives inside others have reached the limit of 1 GiB in all"};
  }
  input_file file = archive_read(self->outer, path_below(self->outer->path, self->path));
  self->context->nested_bytes += file.size;
  return file;
}

// Reads the file as it is now into `fresh`, which the caller clears either way.
static bool read_again(const archive *self, archive *fresh, bool quietly) {
  double age = 0;
  files_context quiet = {0};
  *fresh = emptied(self);
  fresh->stamp = current_stamp(self, &age);
  if (self->outer) fresh->memory = read_nested(self);
  if (quietly) fresh->context = &quiet;
  bool read = read_directory(fresh);
  fresh->context = self->context;
  self->context->out_of_memory |= quiet.out_of_memory;
  return read;
}

bool archive_load(archive *self) {
  archive fresh;
  bool read = read_again(self, &fresh, false);
  uint64_t stamp = fresh.stamp;
  clear(read ? self : &fresh);
  if (read) *self = fresh;
  if (read || !self->context->out_of_memory) self->tried = stamp;
  return read;
}

// A zip that is cut short may end with another that is stored in it, which has a preamble.
static bool seems_whole(const archive *self) {
  archive trial;
  bool whole = read_again(self, &trial, true) && trial.count > 0 && !trial.has_preamble;
  clear(&trial);
  return whole;
}

bool archive_refresh(archive *self) {
  double age = 0;
  uint64_t stamp = current_stamp(self, &age);
  if (stamp == self->tried) return false;
  if (stamp == 0) {
    clear(self);
    return true;
  }
  return age >= settle_time && (age >= patience || seems_whole(self)) && archive_load(self);
}

archive *archive_create(files_context *context, const char *path, const archive *outer) {
  archive *self = checked(context, allocate(1, sizeof *self));
  if (!self) return NULL;
  *self =
      (archive){.context = context, .path = checked(context, path_on_disk(path)), .outer = outer};
  if (self->path) return self;
  free(self);
  return NULL;
}

archive *archive_open(files_context *context, const char *path) {
  archive *self = archive_create(context, path, NULL);
  if (self && archive_load(self)) return self;
  archive_close(self);
  return NULL;
}

archive *archive_open_bytes(files_context *context, const char *name, input_file contents) {
  archive *self = archive_create(context, name, NULL);
  if (!self) {
    free(contents.bytes);
    return NULL;
  }
  self->memory = contents;
  if (read_directory(self)) return self;
  archive_close(self);
  return NULL;
}

void archive_close(archive *self) {
  if (!self) return;
  clear(self);
  free(self->path);
  free(self);
}

const char *archive_path(const archive *self) {
  return self->path;
}

uint64_t archive_stamp(const archive *self) {
  return hash_text(self->stamp, self->path);
}

// ---- Finding -----------------------------------------------------------------------------------

// The first entry that does not come before a name.
static int lower_bound(const archive *self, const char *name) {
  int low = 0, high = self->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (text_compare(self->entries[middle].name, name) < 0) {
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
  size_t length = strlen(name);
  return length <= LONGEST_NAME && normalize(memcpy(key, name, length + 1));
}

static const entry *find_entry(const archive *self, const char *name) {
  search_key key;
  const entry *found = NULL;
  for (int i = make_key(key, name) ? lower_bound(self, key) : self->count; i < self->count; i++) {
    const entry *candidate = &self->entries[i];
    if (text_compare(candidate->name, key) != 0) break;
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
    search_key path;
    memcpy(path, whole_name, length);
    path[length] = '\0';
    if (found == kind) name_set_append(names, path + range.prefix_length);
    int next = found == PATH_FOLDER ? find_folder(self, path).end : 0;
    i = next > i ? next : i + 1;
  }
  if (range.end > range.first) name_set_sort(names);
}

// ---- Reading -----------------------------------------------------------------------------------

static const char *read_pak_entry(byte_source *file, const zip_entry *stored, char *bytes) {
  bool read =
      byte_source_seek(file, stored->offset) && byte_source_read(file, bytes, (size_t)stored->size);
  return read ? NULL : "its archive is cut short; copy or pack it again";
}

static input_file read_entry(const archive *self, const zip_entry *stored) {
  if (stored->size > LARGEST_FILE) return (input_file){.problem = input_file_too_large};
  if (stored->size / BEST_DEFLATE_RATIO > self->size) {
    return (input_file){
        .problem = "its entry claims more than the archive could hold; pack the archive again"};
  }
  byte_source file;
  if (!open_source(self, &file)) return (input_file){.problem = input_file_problem()};
  char *bytes = allocate((size_t)stored->size + 1, 1);
  const char *problem = input_file_no_memory;
  if (bytes) problem = (self->is_pak ? read_pak_entry : zip_unpack)(&file, stored, bytes);
  byte_source_close(&file);
  if (!problem) return (input_file){.bytes = bytes, .size = (size_t)stored->size};
  free(bytes);
  return (input_file){.problem = problem};
}

static input_file read_named(const archive *self, const char *name) {
  const entry *from = find_entry(self, name);
  return from ? read_entry(self, &from->stored) : (input_file){.problem = "there is no such file"};
}

// If the archive has been packed again, the offsets that were noted no longer hold.
input_file archive_read(const archive *self, const char *name) {
  double age = 0;
  uint64_t stamp = self->memory.bytes ? 0 : current_stamp(self, &age);
  if (stamp == 0 || stamp == self->stamp) return read_named(self, name);
  archive current;
  input_file file = {.problem = "its archive is damaged, or is still being written"};
  if (read_again(self, &current, true)) file = read_named(&current, name);
  clear(&current);
  return file;
}
