#include "pack/package.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// ---- Files -------------------------------------------------------------------------------------

static bundled_file *find_file(const package *self, const char *name) {
  for (int i = 0; i < self->files.count; i++) {
    if (SDL_strcasecmp(self->files.files[i].name, name) == 0) return &self->files.files[i];
  }
  return NULL;
}

buffer *package_file(const package *self, const char *name) {
  bundled_file *found = find_file(self, name);
  return found ? &found->contents : NULL;
}

// On disk, names that differ in letter case would make two folders, of which only one is searched.
static void respell_folders(const package *self, char *name) {
  for (char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
    size_t length = (size_t)(slash + 1 - name);
    const bundled_file *file = self->files.files, *end = file + self->files.count;
    while (file < end && SDL_strncasecmp(file->name, name, length) != 0) file++;
    if (file < end) memcpy(name, file->name, length);
  }
}

const char *package_put(package *self, const char *name, buffer contents) {
  bundled_file *old = find_file(self, name);
  if (old) {
    free(old->contents.bytes);
    old->contents = contents;
    return old->name;
  }
  char *spelt = text_copy(name);
  if (self->files.count > 0) respell_folders(self, spelt);
  bundle_add(&self->files, spelt, contents);
  free(spelt);
  return self->files.files[self->files.count - 1].name;
}

void package_remove(package *self, const char *name) {
  bundled_file *found = find_file(self, name);
  if (!found) return;
  free(found->name);
  free(found->contents.bytes);
  const bundled_file *last = &self->files.files[--self->files.count];
  memmove(found, found + 1, (size_t)(last - found) * sizeof *found);
}

void package_offer(package *self, const char *name, const char *text) {
  buffer contents = {0};
  buffer_bytes(&contents, text, strlen(text));
  bundle_add(&self->files, name, contents);
}

// ---- Messages ----------------------------------------------------------------------------------

// Where a file came from, for the caller to free.
static char *describe(const package *self, const char *name) {
  const char *source = path_map_find(&self->sources, name);
  return source ? search_path_describe(&self->owner->search, source) : text_copy(name);
}

// MD25_PRINT goes to standard output.
static void say(const package *self, md25_severity severity, const char *name, const char *format,
                va_list arguments) {
  char *file = describe(self, name), *text = text_format_list(format, arguments);
  if (severity == MD25_PRINT) {
    text_sanitize(file);
    text_sanitize(text);
    printf("%s: %s\n", file, text);
  } else {
    report(severity, file, 0, "%s", text);
  }
  free(text);
  free(file);
}

void package_converts(const package *self, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(self, self->only_checked ? MD25_WARNING : MD25_PRINT, name, format, arguments);
  va_end(arguments);
}

void package_warn(const package *self, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(self, MD25_WARNING, name, format, arguments);
  va_end(arguments);
}

bool package_refuse(const package *self, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(self, MD25_ERROR, name, format, arguments);
  va_end(arguments);
  return false;
}

// ---- As a host ---------------------------------------------------------------------------------

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  const buffer *found = package_file(user, path);
  if (!found) return MD25_FILE_MISSING;
  *file = (md25_file){found->size > 0 ? found->bytes : (const void *)"", found->size};
  return MD25_FILE_READ;
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  const bundle *files = &((const package *)user)->files;
  size_t length = strlen(folder) + (*folder != '\0');
  for (int i = 0; i < files->count; i++) {
    const char *name = files->files[i].name;
    if (path_file_name(name) == name + length && text_starts_with(name, folder))
      add(list, name + length);
  }
}

static void report_error(void *user, const md25_message *message) {
  if (message->severity != MD25_ERROR) return;
  char *file = describe(user, message->file ? message->file : "");
  report(MD25_ERROR, file, message->line, "once it is packed: %s", message->text);
  free(file);
}

void package_init(package *self, const host *owner) {
  *self = (package){.owner = owner,
                    .api = owner->api,
                    .callbacks = {.size = sizeof(md25_host),
                                  .user = self,
                                  .read_file = read_file,
                                  .list_folder = list_folder,
                                  .report = report_error,
                                  .processor_time = owner->callbacks.processor_time}};
}

// ---- The character -----------------------------------------------------------------------------

static void unload(package *self) {
  for (int i = 0; i < self->model_count; i++) free(self->models[i].skins);
  free(self->models);
  free(self->skin_names);
  self->api->character_free(self->character);
  self->models = NULL;
  self->skin_names = NULL;
  self->model_count = self->skin_count = 0;
}

static void add_model(package *self, int part, int number, const md25_mesh *mesh) {
  for (int i = 0; i < self->model_count; i++) {
    if (strcmp(self->models[i].mesh->path, mesh->path) == 0) return;
  }
  const md25_skin **skins = allocate((size_t)self->skin_count, sizeof(const md25_skin *));
  md25_model_info info = {.size = sizeof info};
  for (int i = 0; self->api->character_model(self->character, part, number, i, &info); i++) {
    skins[i] = info.skins;
  }
  self->models = grow_array(self->models, self->model_count, sizeof *self->models);
  self->models[self->model_count++] = (package_model){mesh, part, skins};
}

bool package_load(package *self) {
  const md25_api *api = self->api;
  unload(self);
  self->character = api->character_load(&self->callbacks, self->names.character, NULL);
  if (!self->character) return false;
  md25_model_info info = {.size = sizeof info};
  while (self->api->character_model(self->character, 0, 0, self->skin_count, &info)) {
    self->skin_names = grow_array(self->skin_names, self->skin_count, sizeof *self->skin_names);
    self->skin_names[self->skin_count++] = info.skin_name;
  }
  for (int part = 0; api->character_part(self->character, part); part++) {
    for (int i = 0; self->api->character_model(self->character, part, i, 0, &info); i++) {
      if (info.mesh) add_model(self, part, i, info.mesh);
    }
  }
  return true;
}

void package_free(package *self) {
  unload(self);
  bundle_free(&self->files);
  manifest_free(&self->names);
  path_map_clear(&self->sources, free);
  free(self->source_mod);
}
