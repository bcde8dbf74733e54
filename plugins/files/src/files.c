// The public interface.
#include <md25/files.h>

#include "file_host.h"
#include "memory.h"
#include "mod_layers.h"
#include "path.h"
#include "plugins/md25/src/base/text.h"

#include <stdlib.h>
#include <string.h>

static const double poll_interval = 0.1; // seconds

// What one call of md25_files_add gave.
typedef struct layer {
  char *path;
  mod mod; // zeroed unless it is one
} layer;

struct md25_files {
  md25_files_options options;
  files_context context;
  layer *layers;
  int layer_count;
  search_path search; // of the layers
  bool is_stale;      // the search path is empty, and must be built from them again
  watch watch;
  bool burst_is_due; // the watch has found one, which the host has not been told of
  file_host host;
  md25_host callbacks;
  name_set names; // each character and rules that a mod has named, kept for the host to point to
  char *place;
};

void memory_ran_out(void) {
}

// ---- Messages ----------------------------------------------------------------------------------

static void print_message(void *user, const md25_message *message) {
  static const char *const labels[] = {
      [MD25_ERROR] = "error", [MD25_WARNING] = "warning", [MD25_PRINT] = "print"};
  (void)user;
  char line[16] = "";
  if (message->line > 0) snprintf(line, sizeof line, ":%d", message->line);
  fprintf(stderr, "%s%s: %s: %s\n", *message->file ? message->file : "md25", line,
          labels[message->severity], message->text);
}

// A stranger's names could steer a terminal. This allocates nothing, as memory may have run out.
static void report_printable(void *user, const md25_message *message) {
  const md25_files_options *options = user;
  path_buffer file, text;
  snprintf(file, sizeof file, "%s", message->file);
  snprintf(text, sizeof text, "%s", message->text);
  mdi_make_printable(file);
  mdi_make_printable(text);
  options->report(options->user,
                  &(md25_message){sizeof *message, message->severity, file, message->line, text});
}

// ---- Layers ------------------------------------------------------------------------------------

static void free_layer(layer *self) {
  mod_free(&self->mod);
  free(self->path);
}

static bool check_path(files_context *context, const char *path) {
  path_kind kind = system_path_kind(path);
  const char *shown = path_for_display(path);
  if (kind == PATH_MISSING) return REFUSE(context, shown, 0, "there is no such folder or archive");
  if (kind == PATH_FILE && file_type_by_name(path) == FILE_ARCHIVE) return true;
  if (kind != PATH_FOLDER)
    return REFUSE(context, shown, 0, "this is not a folder, a .pak or a .pk3");
  char *mark = checked(context, path_join(path, UNFINISHED_MARK));
  bool finished = mark && system_path_kind(mark) != PATH_FOLDER;
  free(mark);
  return finished ||
         REFUSE(context, shown, 0,
                "md25 was cut short while it wrote this folder; run that command again");
}

static void watch_manifest(md25_files *files, const char *folder) {
  char *file = checked(&files->context, path_join(folder, MANIFEST_NAME));
  if (file) watch_file(&files->watch, file);
  free(file);
}

// Returns false after reporting an error. Free the layer either way.
static bool open_layer(files_context *context, layer *self, const char *path) {
  *self = (layer){.path = checked(context, path_on_disk(path))};
  return self->path && check_path(context, self->path) &&
         (!mod_exists(context, self->path) || mod_open(context, &self->mod, self->path)) &&
         !context->out_of_memory;
}

// Returns false after reporting that an archive cannot be used.
static bool lay(search_path *search, const layer *self) {
  if (!self->mod.root) {
    return search_path_add_game(search, self->path,
                                search_path_boundary(search, self->path, BOUNDARY_GAME));
  }
  bool whole = mod_add_games(&self->mod, search);
  mod_add_layers(&self->mod, search);
  return whole;
}

static void discard_search_path(md25_files *files) {
  search_path_free(&files->search);
  files->is_stale = true;
}

// If memory runs out, the context says so, and so the work that follows fails.
static void restore_search_path(md25_files *files) {
  if (!files->is_stale) return;
  files->is_stale = false;
  for (int i = 0; i < files->layer_count; i++) lay(&files->search, &files->layers[i]);
  if (files->context.out_of_memory) discard_search_path(files);
}

// Rules that are inside a mod go by their name on the search path, so that a later layer can cover
// them.
static const char *rules_of(const mod *self) {
  const char *written = self->written.rules;
  bool inside = written && !path_is_absolute(written) && !path_climbs(written);
  return inside ? path_for_display(written) : self->placed.rules;
}

// Returns false if memory ran out.
static bool keep_names(md25_files *files, const mod *self) {
  if (!self->root) return true;
  const char *rules = rules_of(self);
  bool kept = name_set_keep(&files->names, self->placed.character) &&
              (!rules || name_set_keep(&files->names, rules));
  files->context.out_of_memory |= !kept;
  return kept;
}

static const mod *last_mod(const md25_files *files) {
  if (!files) return NULL;
  for (int i = files->layer_count - 1; i >= 0; i--) {
    if (files->layers[i].mod.root) return &files->layers[i].mod;
  }
  return NULL;
}

static const char *kept_name(const md25_files *files, const char *name) {
  return name ? files->names.names[name_set_index(&files->names, name)] : NULL;
}

const char *md25_files_character(const md25_files *files) {
  const mod *last = last_mod(files);
  return last ? kept_name(files, last->placed.character) : NULL;
}

const char *md25_files_rules(const md25_files *files) {
  const mod *last = last_mod(files);
  return last ? kept_name(files, rules_of(last)) : NULL;
}

// Takes over the layer if it succeeds.
static bool append_layer(md25_files *files, const layer *added) {
  layer *layers =
      checked(&files->context, grow_array(files->layers, files->layer_count, sizeof *layers));
  if (!layers) return false;
  files->layers = layers;
  bool laid = lay(&files->search, added);
  if (added->mod.packed) watch_manifest(files, added->mod.root);
  if (!laid || files->context.out_of_memory) {
    discard_search_path(files);
    return false;
  }
  layers[files->layer_count++] = *added;
  return true;
}

// A folder's manifest is watched even if it is broken or missing, so that its mending is a change.
bool md25_files_add(md25_files *files, const char *path) {
  if (!files) return false;
  files_context *context = &files->context;
  if (!path || !*path)
    return REFUSE(context, "", 0, "the path to add is empty; give \".\" for this folder");
  restore_search_path(files);
  char *folder = checked(context, path_on_disk(path));
  if (folder && system_path_kind(folder) == PATH_FOLDER) watch_manifest(files, folder);
  free(folder);
  layer added;
  bool done = open_layer(context, &added, path) && keep_names(files, &added.mod) &&
              append_layer(files, &added);
  if (!done) free_layer(&added);
  context_finish(context, path);
  return done;
}

// ---- Changes -----------------------------------------------------------------------------------

static bool manifest_changed(const md25_files *files, const layer *self) {
  for (int i = 0; i < files->watch.count; i++) {
    const watched *item = &files->watch.items[i];
    const char *name = path_below(self->mod.root ? self->mod.root : self->path, item->path);
    if (item->changed && name && strcmp(name, MANIFEST_NAME) == 0) return true;
  }
  return false;
}

// After an error the layer stays as it was.
static void reopen_layer(md25_files *files, layer *self) {
  layer fresh;
  if (open_layer(&files->context, &fresh, self->path) && keep_names(files, &fresh.mod)) {
    discard_search_path(files);
    free_layer(self);
    *self = fresh;
  } else {
    free_layer(&fresh);
  }
}

// Returns whether any had changed.
static bool read_manifests_again(md25_files *files) {
  bool any = false;
  for (int i = 0; i < files->layer_count; i++) {
    if (!manifest_changed(files, &files->layers[i])) continue;
    reopen_layer(files, &files->layers[i]);
    any = true;
  }
  restore_search_path(files);
  for (int i = 0; any && i < files->layer_count; i++) {
    if (files->layers[i].mod.packed) watch_manifest(files, files->layers[i].mod.root);
  }
  return any;
}

// A burst that could not be dealt with is kept for the next call.
bool md25_files_changed(md25_files *files) {
  if (!files) return false;
  restore_search_path(files);
  if (!files->burst_is_due) {
    search_path_refresh(&files->search);
    files->burst_is_due = watch_poll(&files->watch);
  }
  if (files->burst_is_due && read_manifests_again(files)) watch_catch_up(&files->watch);
  if (!context_finish(&files->context, "") || !files->burst_is_due) return false;
  files->burst_is_due = false;
  return true;
}

const char *md25_files_changed_path(const md25_files *files, int index) {
  for (int i = 0; files && i < files->watch.count; i++) {
    if (files->watch.items[i].changed && index-- == 0) return files->watch.items[i].path;
  }
  return NULL;
}

// ---- The host ----------------------------------------------------------------------------------

const md25_host *md25_files_host(const md25_files *files) {
  return files ? &files->callbacks : NULL;
}

const char *md25_files_place(md25_files *files, const char *path) {
  if (!files || !path) return "";
  restore_search_path(files);
  char *place = search_path_describe(&files->search, path);
  free(files->place); // only now, as `path` may be the last result
  files->place = place;
  return context_finish(&files->context, "") ? place : "";
}

static void prepare(void *user) {
  restore_search_path(user);
}

md25_files *md25_files_create(const md25_files_options *options) {
  md25_files_options given = options ? *options : (md25_files_options){.size = sizeof given};
  if (!given.report) given.report = print_message;
  files_context early = {.report = report_printable, .user = &given};
  if (given.size < sizeof given) {
    context_report(&early, MD25_ERROR, "md25_files_options", 0,
                   "set .size to sizeof(md25_files_options)");
    return NULL;
  }
  md25_files *files = checked(&early, allocate(1, sizeof *files));
  if (!context_finish(&early, "")) return NULL;
  *files = (md25_files){
      .options = given,
      .context = {.report = report_printable, .user = &files->options},
      .search = {.context = &files->context},
      .watch = {.search = &files->search, .interval = poll_interval},
      .host = {.search = &files->search, .watch = &files->watch, .prepare = prepare, .user = files},
      .callbacks = file_host_callbacks(&files->host)};
  return files;
}

void md25_files_destroy(md25_files *files) {
  if (!files) return;
  file_host_free(&files->host);
  watch_free(&files->watch);
  search_path_free(&files->search);
  for (int i = 0; i < files->layer_count; i++) free_layer(&files->layers[i]);
  free(files->layers);
  name_set_clear(&files->names);
  free(files->place);
  free(files);
}
