#include "mod/loaded_character.h"

#include "base/text.h"
#include "plugins/files/src/file_type.h"

#include <stdlib.h>

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  loaded_character *self = user;
  const md25_host *real = &self->owner->callbacks;
  md25_file_status status = real->read_file(real->user, path, file);
  if (!self->world) return status; // the character is loading
  if (!self->first_lua) self->first_lua = text_copy(path);
  if (status == MD25_FILE_READ) name_set_add(&self->lua_read, path);
  return status;
}

static void release_file(void *user, md25_file *file) {
  const md25_host *real = &((loaded_character *)user)->owner->callbacks;
  real->release_file(real->user, file);
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  const md25_host *real = &((loaded_character *)user)->owner->callbacks;
  real->list_folder(real->user, folder, add, list);
}

typedef struct listing {
  md25_name_sink *add;
  void *list;
} listing;

static void add_if_plain(void *user, const char *name) {
  const listing *to = user;
  if (file_added_model_length(name) == 0) to->add(to->list, name);
}

static void list_plain_files(void *user, const char *folder, md25_name_sink *add, void *list) {
  list_folder(user, folder, add_if_plain, &(listing){add, list});
}

static void report_error(void *user, const md25_message *message) {
  const loaded_character *self = user;
  const md25_host *real = &self->owner->callbacks;
  if (message->severity == MD25_ERROR) real->report(real->user, message);
}

static bool load(loaded_character *self, const host *owner, const char *character, bool plain) {
  *self = (loaded_character){.owner = owner, .api = owner->api, .recorder = *owner};
  self->recorder.callbacks = (md25_host){.size = sizeof(md25_host),
                                         .user = self,
                                         .read_file = read_file,
                                         .release_file = release_file,
                                         .list_folder = plain ? list_plain_files : list_folder,
                                         .report = report_error,
                                         .processor_time = owner->callbacks.processor_time};
  if (owner->lacks_a_game) return false; // which is reported, and may have held sidecars or rules
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  self->character = host_load_character(&self->recorder, character, &options);
  return self->character != NULL;
}

bool loaded_character_open(loaded_character *self, const host *owner, const char *character) {
  return load(self, owner, character, false);
}

bool loaded_character_open_plain(loaded_character *self, const host *owner, const char *character) {
  return load(self, owner, character, true);
}

bool loaded_character_add_rules(loaded_character *self, const char *rules) {
  self->world = self->api->world_create(&self->recorder.callbacks);
  if (self->world)
    self->rules = host_load_rules(&self->recorder, self->world, self->character, rules);
  return self->rules != NULL;
}

void loaded_character_close(loaded_character *self) {
  self->api->world_destroy(self->world);
  self->api->character_free(self->character);
  name_set_clear(&self->lua_read);
  free(self->first_lua);
}
