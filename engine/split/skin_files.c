#include "split/skin_files.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

static bool is_image(const char *name) {
  static const char *const types[] = {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".bmp"};
  for (int i = 0; i < COUNT_OF(types); i++) {
    if (text_ends_with(name, types[i])) return true;
  }
  return false;
}

static char *stem_of(const char *path) {
  const char *name = path_file_name(path), *dot = strrchr(name, '.');
  return text_slice(name, dot ? (size_t)(dot - name) : strlen(name));
}

char *images_name(const char *path, const char *suffix) {
  if (!path) return NULL;
  char *stem = stem_of(path);
  char *name = text_format("%s%s%s", stem, suffix, path_file_name(path) + strlen(stem));
  free(stem);
  return name;
}

bool images_copy(const source_player *player, const char *path, const char *name, bundle *files) {
  const md25_host *reader = &player->owner->callbacks;
  md25_file image;
  if (reader->read_file(reader->user, path, &image) != MD25_FILE_READ) {
    reader->report(reader->user,
                   &(md25_message){sizeof(md25_message), MD25_ERROR, path, 0, "cannot read it"});
    return false;
  }
  buffer copy = {0};
  buffer_bytes(&copy, image.bytes, image.size);
  bundle_add(files, name, copy);
  reader->release_file(reader->user, &image);
  return true;
}

static bool copy_icons(const source_player *player, const char *skin, bundle *files) {
  char *stem = stem_of(skin), *icon = text_format("%s_i.", stem);
  bool copied = true;
  for (int i = 0; copied && i < player->files.count; i++) {
    const char *name = player->files.names[i];
    if (!text_starts_with(name, icon) || !is_image(name)) continue;
    char *path = path_join(player->folder, name);
    copied = images_copy(player, path, name, files);
    free(path);
  }
  free(icon);
  free(stem);
  return copied;
}

static bool copy_skin(const source_player *player, const char *path, bundle *files) {
  static const char *const suffixes[] = {"_l", "_u", "_h"};
  bool copied = true;
  for (int i = 0; copied && i < COUNT_OF(suffixes); i++) {
    char *name = images_name(path, suffixes[i]);
    copied = images_copy(player, path, name, files);
    free(name);
  }
  return copied && copy_icons(player, path, files);
}

static bool is_worn_by_a_weapon(const source_player *player, const char *path) {
  for (int i = 0; i < player->weapon_count; i++) {
    const char *image = player->weapons[i].loaded.image;
    if (image && strcmp(image, path) == 0) return true;
  }
  return false;
}

static bool is_skin(const source_player *player, const char *path) {
  char *stem = stem_of(path);
  bool is_other = text_ends_with(stem, "_i") || text_starts_with(stem, "w_") ||
                  text_starts_with(stem, "a_") || SDL_strcasecmp(stem, "weapon") == 0;
  free(stem);
  return is_image(path) && !is_other && !is_worn_by_a_weapon(player, path);
}

// A tris.md2 has its folder to itself. Beside any other model, images may be anyone's.
bool images_copy_skins(const source_player *player, bundle *files) {
  bool copied = !player->body.image || copy_skin(player, player->body.image, files);
  bool owns_folder = SDL_strcasecmp(path_file_name(player->body.shape.mesh->path), "tris.md2") == 0;
  for (int i = 0; copied && owns_folder && i < player->files.count; i++) {
    char *path = path_join(player->folder, player->files.names[i]);
    copied = !is_skin(player, path) || copy_skin(player, path, files);
    free(path);
  }
  return copied;
}
