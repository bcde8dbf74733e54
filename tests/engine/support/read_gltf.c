#include "read_gltf.h"

#include "plugins/files/src/file_host.h"
#include "plugins/files/src/path.h"
#include "test.h"

static void note_message(void *user, const md25_message *message) {
  gltf_reading *reading = user;
  reading->errors += message->severity == MD25_ERROR;
  reading->warnings += message->severity == MD25_WARNING;
  SDL_strlcat(reading->said, FORMAT("%s:%d: %s\n", message->file, message->line, message->text),
              sizeof reading->said);
}

gltf_reading *try_gltf(const char *path) {
  gltf_reading *reading = keep(allocate(1, sizeof *reading));
  files_context context = {.report = note_message, .user = reading};
  search_path search = {.context = &context};
  file_host files = {.search = &search};
  md25_host host = file_host_callbacks(&files);
  bool read = gltf_read(&reading->file, &host, &search, keep(path_on_disk(path)));
  if (!read) gltf_free(&reading->file);
  file_host_free(&files);
  search_path_free(&search);
  assert_int_equal(reading->errors, !read);
  return reading;
}

gltf read_clean_gltf(const char *path) {
  gltf_reading *reading = try_gltf(path);
  assert_string_equal(reading->said, "");
  return reading->file;
}
