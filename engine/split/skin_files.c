#include "split/skin_files.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

bool skin_is_image(const char *path) {
  static const char *const types[] = {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".bmp"};
  for (int i = 0; i < COUNT_OF(types); i++) {
    if (text_ends_with(path, types[i])) return true;
  }
  return false;
}

char *skin_stem(const char *path) {
  const char *name = path_file_name(path), *dot = strrchr(name, '.');
  return text_slice(name, dot ? (size_t)(dot - name) : strlen(name));
}

char *skin_file_name(const char *path, const char *suffix) {
  if (!path) return NULL;
  char *stem = skin_stem(path);
  char *name = text_format("%s%s%s", stem, suffix, path_file_name(path) + strlen(stem));
  free(stem);
  return name;
}

bool skin_copy(const source_player *player, const char *path, const char *name, bundle *files) {
  buffer copy = {0};
  if (!source_read(player, path, &copy)) return false;
  bundle_add(files, name, copy);
  return true;
}

static bool copy_with_icons(const source_player *player, const char *path, bundle *files) {
  static const char *const suffixes[] = {"_l", "_u", "_h"};
  bool copied = true;
  for (int i = 0; copied && i < COUNT_OF(suffixes); i++) {
    char *name = skin_file_name(path, suffixes[i]);
    copied = skin_copy(player, path, name, files);
    free(name);
  }
  char *stem = skin_stem(path), *start = text_format("%s_i.", stem);
  for (int i = 0; copied && i < player->icons.count; i++) {
    const char *icon = player->icons.names[i], *name = path_file_name(icon);
    if (text_starts_with(name, start)) copied = skin_copy(player, icon, name, files);
  }
  free(start);
  free(stem);
  return copied;
}

bool skin_copy_all(const source_player *player, bundle *files) {
  bool copied = !player->body.image || copy_with_icons(player, player->body.image, files);
  for (int i = 0; copied && i < player->skins.count; i++) {
    copied = copy_with_icons(player, player->skins.names[i], files);
  }
  return copied;
}
