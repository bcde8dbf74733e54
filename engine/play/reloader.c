#include "play/reloader.h"

#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/hash.h"
#include "plugins/files/src/path.h"

#include <math.h>
#include <stdlib.h>

static const double longest_wait = 0.02; // seconds

static uint64_t hash_file(const search_path *search, const char *path) {
  input_file file = search_path_read(search, path);
  uint64_t hash = hash_bytes(EMPTY_HASH, file.bytes, file.size);
  free(file.bytes);
  return hash;
}

static void watch_manifest(reloader *self) {
  char *path = path_join(self->owner->mod_root, MANIFEST_NAME);
  watch_file(&self->manifest_file, path);
  self->manifest_hash = hash_file(&self->owner->search, path);
  free(path);
}

// The command's options came from the manifest, so a new one cannot be taken up. Its bytes are
// compared, since it counts as saved whenever its archive is.
static void warn_of_new_manifest(reloader *self) {
  if (!watch_poll(&self->manifest_file)) return;
  const char *path = self->manifest_file.items[0].path;
  uint64_t hash = hash_file(&self->owner->search, path);
  if (hash != self->manifest_hash) {
    report(MD25_WARNING, path_for_display(path), 0, "it has changed; start md25 again to use it");
  }
  self->manifest_hash = hash;
}

void reloader_open(reloader *self, host *owner, const simulation_setup *setup) {
  *self = (reloader){.owner = owner,
                     .setup = *setup,
                     .files = {.search = &owner->search},
                     .scenario_file = {.search = &owner->search},
                     .manifest_file = {.search = &owner->search}};
  if (owner->mod_root) watch_manifest(self);
  owner->files.watch = &self->files;
  char *path = setup->scenario ? search_path_interpret(&owner->search, setup->scenario) : NULL;
  if (path) watch_file(&self->scenario_file, path);
  free(path);
}

void reloader_close(reloader *self) {
  self->owner->files.watch = NULL;
  watch_free(&self->files);
  watch_free(&self->scenario_file);
  watch_free(&self->manifest_file);
  free(self->fault);
  free(self->scenario_fault);
}

// Waits for a burst that is ending, since the next call may be a whole slow frame away.
static bool poll_patiently(watch *files) {
  if (watch_poll(files)) return true;
  double wait = files->settles_at - system_seconds();
  if (wait <= 0 || wait > longest_wait) return false;
  SDL_Delay((Uint32)ceil(1000 * wait));
  return watch_poll(files);
}

static bool poll(reloader *self, watch *files) {
  search_path_refresh(&self->owner->search);
  if (!poll_patiently(files)) return false;
  const watched *named =
      NULL; // for the message, in which a file's name is better than its folder's
  for (const watched *item = files->items; item < files->items + files->count; item++) {
    if (item->changed && (!named || named->is_folder)) named = item;
  }
  const char *name = named && !named->is_folder ? path_file_name(named->path) : "the folder";
  SDL_utf8strlcpy(self->saved, name, sizeof self->saved);
  text_sanitize(self->saved);
  return true;
}

static void note_outcome(char **fault, bool loaded) {
  free(*fault);
  *fault = loaded ? NULL : text_copy(report_latest(MD25_ERROR));
}

bool reloader_begin(reloader *self) {
  warn_of_new_manifest(self);
  if (!poll(self, &self->files)) return false;
  watch_mark_unwanted(&self->files);
  return true;
}

// A load that failed stopped part way, so the files that it did not reach stay watched.
void reloader_end(reloader *self, bool loaded) {
  if (loaded) watch_drop_unwanted(&self->files);
  note_outcome(&self->fault, loaded);
}

md25_character *reloader_reload_world(const reloader *self, md25_world *world,
                                      md25_character **character) {
  const md25_api *api = self->owner->api;
  md25_character *old = *character;
  md25_character *fresh = simulation_load_character(self->owner, &self->setup);
  api->world_override(world, self->setup.tried.items, self->setup.tried.count);
  if (!api->world_reload(world, old, fresh)) {
    api->character_free(fresh);
    return NULL;
  }
  *character = fresh;
  return old;
}

static bool suits(const scenario *candidate, inputs *declared) {
  playback trial;
  bool matched = playback_init(&trial, candidate, declared);
  playback_free(&trial);
  return matched;
}

bool reloader_load_scenario(reloader *self, scenario *current, inputs *declared) {
  if (!poll(self, &self->scenario_file)) return false;
  scenario fresh = {0};
  bool loaded = host_load_scenario(self->owner, self->setup.scenario, &fresh) &&
                (!declared || suits(&fresh, declared));
  note_outcome(&self->scenario_fault, loaded);
  scenario_free(loaded ? current : &fresh);
  if (loaded) *current = fresh;
  return loaded;
}

const char *reloader_fault(const reloader *self) {
  return self->fault ? self->fault : self->scenario_fault;
}
