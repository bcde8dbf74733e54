#include "gltf/reader/uri.h"

#include "plugins/files/src/path.h"
#include "plugins/files/src/search_path.h"
#include "plugins/files/src/system.h"
#include "plugins/md25/src/base/encoding.h"

#include <stdlib.h>
#include <string.h>

// Decodes each %XX in place, and returns the new length. Any other '%' stands for itself.
static size_t decode_percents(char *text) {
  char *to = text;
  for (const char *from = text; *from; from++) {
    if (from[0] == '%' && SDL_isxdigit((uint8_t)from[1]) && SDL_isxdigit((uint8_t)from[2])) {
      *to++ = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
      from += 2;
    } else {
      *to++ = *from;
    }
  }
  *to = 0;
  return (size_t)(to - text);
}

// Decodes in place, and changes `size` to match. Returns false if the text is not base64.
static bool decode_base64(char *text, size_t *size) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  size_t length = *size;
  while (length && text[length - 1] == '=') length--;
  unsigned bits = 0, held = 0;
  *size = 0;
  for (size_t i = 0; i < length; i++) {
    const char *digit = text[i] ? strchr(digits, text[i]) : NULL;
    if (!digit) return false;
    bits = (bits & 0xff) << 6 | (unsigned)(digit - digits);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    text[(*size)++] = (char)(bits >> held);
  }
  return true;
}

static char *read_data(const char *uri, buffer *contents) {
  const char *comma = strchr(uri, ',');
  if (!comma) return text_copy("its data: URI holds no data; export the file again");
  char *type = text_slice(uri, (size_t)(comma - uri)), *data = text_copy(comma + 1);
  size_t size = decode_percents(data);
  bool decoded = !text_ends_with(type, ";base64") || decode_base64(data, &size);
  if (decoded && size) buffer_bytes(contents, data, size);
  free(type);
  free(data);
  return decoded ? NULL : text_copy("its data: URI is not valid base64; export the file again");
}

// Turns "./a//./b" into "a/b", so that each slash left is a step down into a folder.
static void drop_idle_steps(char *name) {
  char *to = name;
  for (const char *from = name; *from; from++) {
    bool starts_step = from == name || from[-1] == '/';
    if (starts_step && from[0] == '.' && from[1] == '/')
      from++;
    else if (!starts_step || *from != '/' || from == name)
      *to++ = *from;
  }
  *to = 0;
}

char *gltf_uri_name(const char *uri) {
  if (text_starts_with(uri, "data:")) return NULL;
  char *name = text_copy(uri);
  size_t length = decode_percents(name);
  for (size_t i = 0; i < length; i++) {
    if (name[i] == '\\') name[i] = '/';
    if (name[i] == 0) name[i] = '?'; // or the name would be cut short there
  }
  drop_idle_steps(name);
  return name;
}

// A colon in the first name marks a scheme or a drive.
static bool is_spelt_outside(const char *name) {
  return name[0] == '/' || name[strcspn(name, ":/")] == ':' || path_climbs(name);
}

// A host may let links reach further than the glTF's own folder, such as all over a mod. `path`
// ends in `name`, and the folder is the one above that name in whichever game or mod has the file.
static bool is_linked_outside(const search_path *search, const char *path, const char *name) {
  location found = search ? search_path_locate(search, path) : (location){0};
  path_buffer real_folder, real;
  bool outside = false;
  if (found.path && !found.packed && system_resolve(found.path, real)) {
    char *folder = path_folder(found.path);
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
      char *above = path_folder(folder);
      free(folder);
      folder = above;
    }
    outside = system_resolve(folder, real_folder) && !path_below(real_folder, real);
    free(folder);
  }
  free(found.path);
  return outside;
}

static char *read_file(const md25_host *host, const char *path, const char *name,
                       buffer *contents) {
  md25_file file = {0};
  md25_file_status status = host->read_file(host->user, path, &file);
  if (status == MD25_FILE_MISSING)
    return text_format("\"%.200s\" is missing; put it beside this file, or export one .glb", name);
  if (status != MD25_FILE_READ) return text_format("cannot read %.400s", path);
  const char *stand_in = mdi_failed_download(file);
  if (!stand_in && file.size) buffer_bytes(contents, file.bytes, file.size);
  if (host->release_file) host->release_file(host->user, &file);
  return stand_in ? text_format("cannot use \"%.200s\": %s", name, stand_in) : NULL;
}

char *gltf_uri_read(const gltf_document *document, const char *uri, buffer *contents) {
  char *name = gltf_uri_name(uri);
  if (!name) return read_data(uri, contents);
  char *folder =
      text_slice(document->path, (size_t)(path_file_name(document->path) - document->path));
  char *path = text_format("%s%s", folder, name), *problem;
  if (is_spelt_outside(name) || is_linked_outside(document->search, path, name))
    problem = text_format("\"%.200s\" leads outside this file's folder, so it is not read; copy it "
                          "here and name it by a relative path, or export one .glb",
                          name);
  else
    problem = read_file(document->host, path, name, contents);
  free(path);
  free(folder);
  free(name);
  return problem;
}
