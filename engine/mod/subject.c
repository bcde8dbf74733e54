#include "mod/subject.h"

#include "base/text.h"

#include <stdlib.h>

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  subject *self = user;
  const md25_host *real = &self->owner->callbacks;
  md25_file_status status = real->read_file(real->user, path, file);
  if (!self->world) return status; // the character is loading
  if (!self->first_lua) self->first_lua = text_copy(path);
  if (status == MD25_FILE_READ) name_set_add(&self->lua_read, path);
  return status;
}

static void release_file(void *user, md25_file *file) {
  const md25_host *real = &((subject *)user)->owner->callbacks;
  real->release_file(real->user, file);
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  const md25_host *real = &((subject *)user)->owner->callbacks;
  real->list_folder(real->user, folder, add, list);
}

static void report_error(void *user, const md25_message *message) {
  const subject *self = user;
  const md25_host *real = &self->owner->callbacks;
  if (message->severity == MD25_ERROR) real->report(real->user, message);
}

bool subject_open(subject *self, const host *owner, const char *character) {
  *self = (subject){.owner = owner, .api = owner->api, .lender = *owner};
  self->lender.callbacks = (md25_host){.size = sizeof(md25_host),
                                       .user = self,
                                       .read_file = read_file,
                                       .release_file = release_file,
                                       .list_folder = list_folder,
                                       .report = report_error,
                                       .processor_time = owner->callbacks.processor_time};
  if (owner->lacks_a_game) return false; // which is reported, and may have held sidecars or rules
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  self->character = host_load_character(&self->lender, character, &options);
  return self->character != NULL;
}

bool subject_load_rules(subject *self, const char *rules) {
  self->world = self->api->world_create(&self->lender.callbacks);
  if (self->world)
    self->rules = host_load_rules(&self->lender, self->world, self->character, rules);
  return self->rules != NULL;
}

void subject_close(subject *self) {
  self->api->world_destroy(self->world);
  self->api->character_free(self->character);
  name_set_clear(&self->lua_read);
  free(self->first_lua);
}
