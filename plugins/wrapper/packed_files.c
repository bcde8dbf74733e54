#include "packed_files.h"

#include "base/path.h"
#include "base/text.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>

#define MANIFEST "md25-mod.txt"
#define UNMERGED ".unmerged" // after the name of a sidecar as it was before pack merged it

// A file whose packed copy was saved after the source's.
typedef struct newer_copy {
  struct newer_copy *next;
  char path[];
} newer_copy;

struct packed_files {
  md25_host host;
  md25_files *packed, *source; // the second may be NULL
  const char *table;
  newer_copy *newer_copies;
};

static bool is_description(const char *path) {
  return mdi_starts_with(mdi_file_name(path), "character.") && mdi_ends_with(path, ".lua");
}

// Whether pack copies a file as it is, so that the source's can stand in for it.
static bool is_copied(const packed_files *self, const char *path) {
  if (is_description(path)) return false; // it may name models that must be converted
  return mdi_ends_with(path, ".lua") || mdi_ends_with(path, ".framegroups") ||
         mdi_same_name(path, self->table);
}

// ---- Which copy is in use ----------------------------------------------------------------------

static bool packed_copy_is_newer(const packed_files *self, const char *path) {
  const newer_copy *copy = self->newer_copies;
  while (copy && !mdi_same_name(copy->path, path)) copy = copy->next;
  return copy != NULL;
}

static void prefer_packed_copy(packed_files *self, const char *path) {
  size_t size = strlen(path) + 1;
  newer_copy *copy = packed_copy_is_newer(self, path) ? NULL : malloc(sizeof *copy + size);
  if (!copy) return;
  memcpy(copy->path, path, size);
  copy->next = self->newer_copies;
  self->newer_copies = copy;
}

static void prefer_source(packed_files *self, const char *path) {
  newer_copy **link = &self->newer_copies;
  while (*link && !mdi_same_name((*link)->path, path)) link = &(*link)->next;
  newer_copy *copy = *link;
  if (copy) *link = copy->next;
  free(copy);
}

// Returns whether there is such a file. Asking for it is also what has it watched.
static bool look_for(md25_files *files, const char *path) {
  const md25_host *host = md25_files_host(files);
  md25_file file = {0};
  md25_file_status status = host->read_file(host->user, path, &file);
  if (status == MD25_FILE_READ) host->release_file(host->user, &file);
  return status != MD25_FILE_MISSING;
}

static bool has_source(const packed_files *self) {
  return self->source && md25_files_character(self->source);
}

// A merged sidecar holds the source's additions as they once were, so it will not do while the
// source is there. Returns whether the packed folder has one to use instead, and gives its path.
static bool find_unmerged(const packed_files *self, const char *path, char found[PATH_SIZE]) {
  return has_source(self) && mdi_ends_with(path, ".framegroups") &&
         snprintf(found, PATH_SIZE, "%s" UNMERGED, path) < PATH_SIZE &&
         look_for(self->packed, found);
}

typedef struct file_copy {
  md25_files *files;
  const char *path;
} file_copy;

// The result may point to `room`.
static file_copy copy_in_use(const packed_files *self, const char *path, char room[PATH_SIZE]) {
  bool merged = find_unmerged(self, path, room);
  bool from_source = self->source && look_for(self->source, path) && is_copied(self, path) &&
                     (merged || !packed_copy_is_newer(self, path));
  if (!from_source) return (file_copy){self->packed, merged ? room : path};
  look_for(self->packed, path);
  return (file_copy){self->source, path};
}

static void ask_for_repack(const packed_files *self, const char *path) {
  const md25_host *host = md25_files_host(self->source);
  md25_message message = {sizeof message, MD25_WARNING, path, 0,
                          "it has changed; run \"md25 pack\" again to see that in the game"};
  host->report(host->user, &message);
}

// ---- The host ----------------------------------------------------------------------------------

// The bytes are copied, since release_file is not told which of the two they came from.
static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  char room[PATH_SIZE];
  file_copy copy = copy_in_use(user, path, room);
  const md25_host *host = md25_files_host(copy.files);
  md25_file lent = {0};
  md25_file_status status = host->read_file(host->user, copy.path, &lent);
  if (status != MD25_FILE_READ) return status;
  void *bytes = malloc(lent.size + 1);
  if (bytes) *file = (md25_file){memcpy(bytes, lent.bytes, lent.size), lent.size};
  host->release_file(host->user, &lent);
  return bytes ? MD25_FILE_READ : MD25_FILE_UNREADABLE;
}

static void release_file(void *user, md25_file *file) {
  (void)user;
  free((void *)file->bytes);
}

typedef struct listing {
  const packed_files *files;
  const char *folder;
  md25_name_sink *add;
  void *list;
} listing;

static void add_from_packed(void *user, const char *name) {
  const listing *to = user;
  char original[PATH_SIZE];
  if (has_source(to->files) && mdi_ends_with(name, ".framegroups" UNMERGED)) {
    snprintf(original, sizeof original, "%.*s", (int)(strlen(name) - strlen(UNMERGED)), name);
    name = original;
  }
  to->add(to->list, name);
}

static void add_from_source(void *user, const char *name) {
  const listing *to = user;
  if (is_copied(to->files, name)) to->add(to->list, name);
  if (!is_description(name)) return;
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "%s%s%s", to->folder, *to->folder ? "/" : "", name);
  if (!look_for(to->files->packed, path)) ask_for_repack(to->files, path);
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  const packed_files *self = user;
  const md25_host *host = md25_files_host(self->packed);
  listing to = {self, folder, add, list};
  host->list_folder(host->user, folder, add_from_packed, &to);
  if (!self->source) return;
  host = md25_files_host(self->source);
  host->list_folder(host->user, folder, add_from_source, &to);
}

static void report(void *user, const md25_message *message) {
  char room[PATH_SIZE];
  file_copy copy = copy_in_use(user, message->file ? message->file : "", room);
  md25_message placed = *message;
  placed.file = copy.path;
  const md25_host *host = md25_files_host(copy.files);
  host->report(host->user, &placed);
}

static double processor_time(void *user) {
  const md25_host *host = md25_files_host(((const packed_files *)user)->packed);
  return host->processor_time(host->user);
}

// ---- Opening and polling -----------------------------------------------------------------------

// The manifest is watched by its place on disk, as a folder that was refused is on no search path.
static md25_files *open_mod(const char *folder, const md25_files_options *options) {
  md25_files *files = md25_files_create(options);
  if (!files) return NULL;
  char manifest[PATH_SIZE];
  snprintf(manifest, sizeof manifest, "%s%s/" MANIFEST, system_is_absolute(folder) ? "" : "./",
           folder);
  look_for(files, manifest);
  if (md25_files_add(files, folder) && !md25_files_character(files)) {
    md25_message message = {sizeof message, MD25_ERROR, folder, 0,
                            "it has no " MANIFEST ", so it is not a mod"};
    options->report(options->user, &message);
  }
  return files;
}

packed_files *packed_files_open(const char *folder, const char *source, const char *table,
                                const md25_files_options *options) {
  packed_files *self = malloc(sizeof *self);
  if (!self) return NULL;
  *self = (packed_files){.host = {.size = sizeof(md25_host),
                                  .user = self,
                                  .read_file = read_file,
                                  .release_file = release_file,
                                  .list_folder = list_folder,
                                  .report = report,
                                  .processor_time = processor_time},
                         .packed = open_mod(folder, options),
                         .source = source ? open_mod(source, options) : NULL,
                         .table = table};
  if (self->packed) return self;
  packed_files_close(self);
  return NULL;
}

void packed_files_close(packed_files *self) {
  if (!self) return;
  while (self->newer_copies) prefer_source(self, self->newer_copies->path);
  md25_files_destroy(self->source);
  md25_files_destroy(self->packed);
  free(self);
}

const md25_host *packed_files_host(const packed_files *self) {
  return &self->host;
}

const char *packed_files_character(const packed_files *self) {
  return md25_files_character(self->packed);
}

const char *packed_files_rules(const packed_files *self) {
  return md25_files_rules(self->packed);
}

const char *packed_files_place(const packed_files *self, const char *path) {
  char room[PATH_SIZE];
  file_copy copy = copy_in_use(self, path, room);
  return md25_files_place(copy.files, copy.path);
}

static bool is_manifest(const char *path) {
  return mdi_same_name(mdi_file_name(path), MANIFEST);
}

static packed_change poll_packed(packed_files *self) {
  if (!md25_files_changed(self->packed)) return PACKED_UNCHANGED;
  const char *path = NULL;
  for (int i = 0; (path = md25_files_changed_path(self->packed, i)) != NULL; i++) {
    if (is_manifest(path)) return PACKED_REPACKED;
    if (is_copied(self, path)) prefer_packed_copy(self, path);
  }
  return PACKED_SAVED;
}

static packed_change poll_source(packed_files *self) {
  if (!self->source || !md25_files_changed(self->source)) return PACKED_UNCHANGED;
  const char *path = NULL;
  for (int i = 0; (path = md25_files_changed_path(self->source, i)) != NULL; i++) {
    if (is_manifest(path)) {
      ask_for_repack(self, path); // the packed one names the character and the rules
      return PACKED_REPACKED;
    }
    if (is_copied(self, path)) {
      prefer_source(self, path);
    } else if (look_for(self->source, path)) { // and so is no folder
      ask_for_repack(self, path);
    }
  }
  return PACKED_SAVED;
}

packed_change packed_files_poll(packed_files *self) {
  packed_change change = poll_packed(self);
  return change != PACKED_UNCHANGED ? change : poll_source(self);
}
