#include "edit/sidecar_set.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

static const char ending[] = ".framegroups";

// ---- Finding the files -------------------------------------------------------------------------

// MODEL.NAME, by which the files that add are ordered. The caller frees it.
static char *without_ending(const char *path) {
  return text_slice(path, strlen(path) - strlen(ending));
}

static int compare_stems(const char *a, const char *b) {
  char *first = without_ending(a), *second = without_ending(b);
  int order = text_compare(first, second);
  free(first);
  free(second);
  return order;
}

static void add_file(sidecar_set *self, const char *path) {
  int at = 0;
  while (at < self->count && compare_stems(self->files[at]->path, path) < 0) at++;
  if (at < self->count && text_compare(self->files[at]->path, path) == 0) return;
  self->files = grow_array(self->files, self->count, sizeof(sidecar_file *));
  for (int i = self->count++; i > at; i--) self->files[i] = self->files[i - 1];
  self->files[at] = sidecar_file_create(&self->model, path, at > 0);
}

// a.md3.md2.framegroups adds nothing to a.md3 if there is an a.md3.md2.
static bool adds_to(const char *model, const char *name, const name_set *beside) {
  size_t length = strlen(model);
  if (!text_starts_with(name, model) || name[length] != '.' || !text_ends_with(name, ending) ||
      strlen(name) <= length + 1 + strlen(ending))
    return false;
  char *stem = without_ending(name);
  bool is_anothers = name_set_find_folded(beside, stem) != NULL;
  free(stem);
  return !is_anothers;
}

static void find_additions(sidecar_set *self) {
  const char *model = path_file_name(self->model.path);
  char *folder = model == self->model.path ? text_copy("") : path_folder(self->model.path);
  name_set scratch = {0};
  const name_set *names = search_path_files(&self->model.owner->search, folder, &scratch);
  for (int i = 0; i < names->count; i++) {
    if (!adds_to(model, names->names[i], names)) continue;
    char *path =
        text_format("%.*s%s", (int)(model - self->model.path), self->model.path, names->names[i]);
    add_file(self, path);
    free(path);
  }
  name_set_clear(&scratch);
  free(folder);
}

// An MD2.5 part's, if the model has all of its poses.
static sidecar_reading read_stock(const edited_model *model, const md25_mesh *mesh) {
  const char *name = path_file_name(model->path);
  if (mesh->bone_count > 0 ||
      (text_compare(name, "l_tris.md2") != 0 && text_compare(name, "u_tris.md2") != 0))
    return (sidecar_reading){0};
  char *path = text_format("players/md25/%s%s", name, ending);
  input_file file = search_path_read(&model->owner->search, path);
  sidecar_text text = sidecar_text_create(file.bytes, file.bytes ? file.size : 0);
  sidecar_reading stock = sidecar_read(path, &text, INT32_MAX);
  for (int i = 0; i < stock.count; i++) {
    const md25_scene *scene = &stock.lines[i].values.scene.info;
    if (scene->count > mesh->pose_count - scene->first) sidecar_reading_free(&stock);
  }
  sidecar_text_free(&text);
  free(file.bytes);
  free(path);
  return stock;
}

void sidecar_set_open(sidecar_set *self, const host *owner, const char *model) {
  *self = (sidecar_set){.model = {.owner = owner, .path = text_copy(model)}};
  char *path = text_format("%s%s", model, ending);
  add_file(self, path);
  free(path);
}

void sidecar_set_close(sidecar_set *self) {
  for (int i = 0; i < self->count; i++) sidecar_file_free(self->files[i]);
  sidecar_reading_free(&self->stock);
  free(self->files);
  free(self->scenes.items);
  free(self->model.path);
}

char *sidecar_set_follow(sidecar_set *self, const md25_mesh *mesh) {
  if (mesh) {
    self->model.pose_count = mesh->pose_count;
    sidecar_reading_free(&self->stock);
    self->stock = read_stock(&self->model, mesh);
  }
  find_additions(self);
  char *message = NULL;
  for (int i = 0; i < self->count; i++) {
    char *conflict = sidecar_file_follow(self->files[i]);
    if (!conflict) continue;
    free(message);
    message = conflict;
  }
  sidecar_set_number(self);
  return message;
}

// ---- Scenes ------------------------------------------------------------------------------------

scene_order sidecar_set_try(const sidecar_set *self, int file, const sidecar_reading *reading) {
  sidecar_reading *readings = allocate((size_t)self->count, sizeof *readings);
  for (int i = 0; i < self->count; i++)
    readings[i] = i == file ? *reading : self->files[i]->reading;
  scene_order scenes = scene_order_create(readings, self->count, &self->stock);
  free(readings);
  return scenes;
}

void sidecar_set_number(sidecar_set *self) {
  free(self->scenes.items);
  self->scenes = sidecar_set_try(self, 0, &self->files[0]->reading);
}

int sidecar_set_home(const sidecar_set *self) {
  for (int i = self->count - 1; i > 0; i--) {
    const char *file = self->files[i]->place.file;
    if (file && !self->files[i]->hidden.bytes && system_path_kind(file) == PATH_FILE) return i;
  }
  return 0;
}

// ---- Loading -----------------------------------------------------------------------------------

static const md25_host *real_host(const void *user) {
  return &((const sidecar_set *)user)->model.owner->callbacks;
}

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  const sidecar_set *self = user;
  for (int i = 0; i < self->count; i++) {
    const sidecar_file *own = self->files[i];
    if (text_compare(own->path, path) != 0) continue;
    // The real host frees it.
    *file = (md25_file){memcpy(allocate(own->text.size + 1, 1), own->text.bytes, own->text.size),
                        own->text.size};
    return MD25_FILE_READ;
  }
  return real_host(user)->read_file(real_host(user)->user, path, file);
}

static void release_file(void *user, md25_file *file) {
  real_host(user)->release_file(real_host(user)->user, file);
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  const sidecar_set *self = user;
  real_host(user)->list_folder(real_host(user)->user, folder, add, list);
  for (int i = 0; i < self->count; i++) {
    const sidecar_file *own = self->files[i];
    char *path = path_join(folder, path_file_name(own->path));
    if (own->text.size > 0 && text_compare(path, own->path) == 0) add(list, path_file_name(path));
    free(path);
  }
}

// Warnings come when the files are saved and loaded.
static void report_error(void *user, const md25_message *message) {
  if (message->severity == MD25_ERROR) real_host(user)->report(real_host(user)->user, message);
}

md25_character *sidecar_set_load(const sidecar_set *self, const md25_character_options *options) {
  md25_host edited = {.size = sizeof edited,
                      .user = (void *)self,
                      .read_file = read_file,
                      .release_file = release_file,
                      .list_folder = list_folder,
                      .report = report_error};
  return self->model.owner->api->character_load(&edited, self->model.path, options);
}
