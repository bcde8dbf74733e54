#include "file_host.h"

#include "path.h"

#include <stdlib.h>
#include <string.h>

void file_host_free(file_host *self) {
  free(self->unreadable);
  free(self->unreadable_reason);
  self->unreadable = self->unreadable_reason = NULL;
}

static void remember_unreadable(file_host *self, const char *path, const char *reason) {
  file_host_free(self);
  self->unreadable = text_copy(path);
  self->unreadable_reason = text_copy(reason);
  if (!self->unreadable || !self->unreadable_reason) file_host_free(self);
}

md25_file_status file_host_read(void *user, const char *path, md25_file *file) {
  file_host *self = user;
  files_context *context = self->search->context;
  if (self->prepare) self->prepare(self->user);
  if (self->watch) watch_file(self->watch, path);
  path_kind kind = search_path_kind(self->search, path);
  bool is_missing = kind == PATH_MISSING || kind == PATH_FOLDER;
  if (is_missing && !context->out_of_memory) return MD25_FILE_MISSING;
  input_file contents = search_path_read(self->search, path);
  if (contents.bytes) {
    *file = (md25_file){contents.bytes, contents.size};
    return MD25_FILE_READ;
  }
  context_finish(context, path);
  remember_unreadable(self, path, contents.problem);
  return MD25_FILE_UNREADABLE;
}

static void release_file(void *user, md25_file *file) {
  (void)user;
  free((void *)file->bytes);
}

static void list_folder(void *user, const char *folder, md25_name_sink *add, void *list) {
  const file_host *self = user;
  if (self->prepare) self->prepare(self->user);
  if (self->watch) watch_folder(self->watch, folder);
  name_set scratch = {0};
  const name_set *files = search_path_files(self->search, folder, &scratch);
  bool whole = context_finish(self->search->context, folder);
  for (int i = 0; whole && i < files->count; i++) add(list, files->names[i]);
  name_set_clear(&scratch);
}

// The plugin knows that a file is unreadable, but only the host knows why. Returns the text for a
// message about that, for the caller to free; or NULL.
static char *explain(file_host *self, const char *path, const char *text) {
  if (!self->unreadable) return NULL;
  bool is_about_it = strcmp(self->unreadable, path) == 0;
  if (!is_about_it && !strstr(text, self->unreadable)) return NULL; // which it is after a `require`
  char *reason =
      text_format("cannot read %s: %s", is_about_it ? "it" : path_for_display(self->unreadable),
                  self->unreadable_reason);
  file_host_free(self);
  return reason;
}

// If memory runs out, the message goes on as it came.
static void report_message(void *user, const md25_message *message) {
  file_host *self = user;
  files_context *context = self->search->context;
  if (self->prepare) self->prepare(self->user);
  const char *path = message->file ? message->file : "";
  char *file = search_path_describe(self->search, path), *text = explain(self, path, message->text);
  if (file && !context->out_of_memory) path = file;
  context->out_of_memory = false;
  context->report(context->user, &(md25_message){sizeof *message, message->severity, path,
                                                 message->line, text ? text : message->text});
  free(text);
  free(file);
}

static double processor_time(void *user) {
  (void)user;
  return system_thread_seconds();
}

md25_host file_host_callbacks(file_host *self) {
  return (md25_host){.size = sizeof(md25_host),
                     .user = self,
                     .read_file = file_host_read,
                     .release_file = release_file,
                     .list_folder = list_folder,
                     .report = report_message,
                     .processor_time = processor_time};
}
