#include "play/gltf_models.h"

#include "base/text.h"
#include "gltf/model/convert.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/hash.h"
#include "plugins/md25/src/base/encoding.h"

#include <stdlib.h>
#include <string.h>

static void forget(converted_gltf *converted) {
  free(converted->path);
  free(converted->error);
  free((void *)converted->model.bytes);
  name_set_clear(&converted->sources);
  *converted = (converted_gltf){0};
}

void gltf_models_free(gltf_models *self) {
  for (int i = 0; i < GLTFS_KEPT; i++) forget(&self->kept[i]);
  name_set_clear(&self->sources);
  name_set_clear(&self->whole);
  name_set_clear(&self->warned);
  *self = (gltf_models){0};
}

bool gltf_models_takes(const char *path, md25_file file) {
  char head[32] = "";
  if (file.size > 0) memcpy(head, file.bytes, SDL_min(file.size, sizeof head - 1));
  if (file_type_by_signature(head) == FILE_MODEL) return strncmp(head, "glTF", 4) == 0;
  return file_is_gltf(path) && !mdi_failed_download(file);
}

// ---- A host that notes what is read ------------------------------------------------------------

typedef struct reading {
  gltf_models *models;
  const md25_host *files;
  name_set sources;
  uint64_t hash;
  bool warned;
  char *error;
  int error_line;
} reading;

// The hashes are summed, so that the order of reading does not count.
static md25_file_status read_source(void *user, const char *path, md25_file *file) {
  reading *self = user;
  md25_file_status status = self->files->read_file(self->files->user, path, file);
  uint64_t hash = hash_text(EMPTY_HASH + status, path);
  if (name_set_add(&self->sources, path))
    self->hash += status == MD25_FILE_READ ? hash_bytes(hash, file->bytes, file->size) : hash;
  return status;
}

static void release_source(void *user, md25_file *file) {
  const md25_host *files = ((const reading *)user)->files;
  files->release_file(files->user, file);
}

static void list_sources(void *user, const char *folder, md25_name_sink *add, void *list) {
  const md25_host *files = ((const reading *)user)->files;
  files->list_folder(files->user, folder, add, list);
}

// An error waits for the plugin to miss the file, which it may ask for twice, or in a silent load.
static void pass_on(void *user, const md25_message *message) {
  reading *self = user;
  if (message->severity == MD25_ERROR) {
    free(self->error);
    self->error = text_copy(message->text);
    self->error_line = message->line;
    return;
  }
  if (message->severity == MD25_WARNING) {
    self->warned = true;
    char *key = text_format("%s\n%s", message->file ? message->file : "", message->text);
    bool is_new = name_set_add(&self->models->warned, key);
    free(key);
    if (!is_new) return;
  }
  self->files->report(self->files->user, message);
}

// ---- Converting --------------------------------------------------------------------------------

// Reading the sources again also keeps them watched.
static bool is_current(const converted_gltf *converted, const md25_host *files) {
  reading again = {.files = files};
  for (int i = 0; i < converted->sources.count; i++) {
    md25_file file = {0};
    if (read_source(&again, converted->sources.names[i], &file) == MD25_FILE_READ)
      release_source(&again, &file);
  }
  name_set_clear(&again.sources);
  return again.hash == converted->hash;
}

// An image that could be decoded once, and now cannot, is in the middle of being saved.
static converted_gltf convert(gltf_models *self, const md25_host *files, const search_path *search,
                              const char *path) {
  reading noted = {.models = self, .files = files};
  md25_host noting = {.size = sizeof noting,
                      .user = &noted,
                      .read_file = read_source,
                      .release_file = release_source,
                      .list_folder = list_sources,
                      .report = pass_on};
  gltf file;
  buffer bytes = {0};
  if (gltf_read(&file, &noting, search, path))
    bytes = gltf_convert(&file, &noting, name_set_has(&self->whole, path));
  gltf_free(&file);
  for (int i = 0; i < noted.sources.count; i++)
    name_set_add(&self->sources, noted.sources.names[i]);
  if (bytes.bytes && !noted.warned) name_set_add(&self->whole, path);
  return (converted_gltf){text_copy(path),           noted.sources, noted.hash,
                          {bytes.bytes, bytes.size}, noted.error,   noted.error_line};
}

md25_file gltf_models_convert(gltf_models *self, const md25_host *files, const search_path *search,
                              const char *path) {
  converted_gltf *found = NULL;
  for (int i = 0; i < GLTFS_KEPT; i++) {
    if (self->kept[i].path && strcmp(self->kept[i].path, path) == 0) found = &self->kept[i];
  }
  if (!found) {
    found = &self->kept[self->next];
    self->next = (self->next + 1) % GLTFS_KEPT;
    forget(found);
  }
  if (!found->path || !is_current(found, files)) {
    forget(found);
    *found = convert(self, files, search, path);
  }
  buffer copy = {0};
  if (found->model.bytes) buffer_bytes(&copy, found->model.bytes, found->model.size);
  return (md25_file){copy.bytes, copy.size};
}

md25_message gltf_models_explain(const gltf_models *self, const md25_message *message) {
  md25_message explained = *message;
  for (const converted_gltf *kept = self->kept; kept < self->kept + GLTFS_KEPT; kept++) {
    if (!kept->error || !message->file || strcmp(message->file, kept->path) != 0 ||
        !text_starts_with(message->text, "cannot be read"))
      continue;
    explained.text = kept->error;
    explained.line = kept->error_line;
  }
  return explained;
}
