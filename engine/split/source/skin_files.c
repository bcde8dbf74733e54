#include "split/source/skin_files.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/path.h"
#include "write/names.h"
#include "write/skin_format.h"
#include "write/skin_writer.h"

#include <stdlib.h>
#include <string.h>

// In the order that the plugin tries them.
static const char *const endings[] = {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".bmp"};

static int rank_of(const char *path) {
  int rank = 0;
  while (rank < COUNT_OF(endings) && !text_ends_with(path, endings[rank])) rank++;
  return rank;
}

bool skin_is_image(const char *path) {
  return rank_of(path) < COUNT_OF(endings);
}

char *skin_stem(const char *path) {
  const char *name = path_file_name(path);
  return text_slice(name, (size_t)name_stem_length(name));
}

char *skin_file_name(const char *path, const char *suffix) {
  if (!path) return NULL;
  char *stem = skin_stem(path);
  char *name = text_format("%s%s%s", stem, suffix, path_file_name(path) + strlen(stem));
  free(stem);
  return name;
}

// ---- One image ---------------------------------------------------------------------------------

static bool turn_into_tga(skin_copy *self, const char *path) {
  SDL_Surface *pixels = skin_decode(path, &self->contents);
  if (!pixels) return FAIL(path_for_display(path), 0, "cannot read it: %s", SDL_GetError());
  free(self->contents.bytes);
  *self = (skin_copy){".tga", skin_encode_tga(pixels, false)};
  SDL_FreeSurface(pixels);
  return true;
}

// A TGA of 32 bits is written anew, since DarkPlaces takes an unused fourth byte for clear glass.
bool skin_copy_read(skin_copy *self, const source_player *player, const char *path) {
  const char *ending = skin_is_image(path) ? endings[rank_of(path)] : "";
  *self = (skin_copy){.ending = strcmp(ending, ".jpeg") == 0 ? ".jpg" : ending};
  if (!source_read(player, path, &self->contents)) return false;
  skin_format format = skin_format_of(self->ending, &self->contents);
  return (format != SKIN_OTHER && format != SKIN_TGA_32) || turn_into_tga(self, path);
}

void skin_copy_add(const skin_copy *self, const char *stem, const char *suffix, bundle *files) {
  char *name = text_format("%s%s%s", stem, suffix, self->ending);
  buffer copy = {0};
  buffer_bytes(&copy, self->contents.bytes, self->contents.size);
  bundle_add(files, name, copy);
  free(name);
}

// ---- The body's skins --------------------------------------------------------------------------

static const char *first_choice(const source_player *player, const char *path) {
  char *stem = skin_stem(path);
  for (int i = 0; i < player->skins.count; i++) {
    const char *other = player->skins.names[i];
    char *other_stem = skin_stem(other);
    if (SDL_strcasecmp(stem, other_stem) == 0 && rank_of(other) < rank_of(path)) path = other;
    free(other_stem);
  }
  free(stem);
  return path;
}

bool skin_copy_read_body(skin_copy *self, const source_player *player, const char *path) {
  if (!skin_copy_read(self, player, path)) return false;
  const char *first = first_choice(player, path);
  if (first == path || text_ends_with(path, self->ending)) return true;
  free(self->contents.bytes);
  return skin_copy_read(self, player, first);
}

static bool copy_icons(const source_player *player, const char *stem, bundle *files) {
  char *start = text_format("%s_i.", stem);
  bool copied = true;
  for (int i = 0; copied && i < player->icons.count; i++) {
    const char *icon = player->icons.names[i], *name = path_file_name(icon);
    if (!text_starts_with(name, start)) continue;
    buffer copy = {0};
    copied = source_read(player, icon, &copy);
    bundle_add(files, name, copy);
  }
  free(start);
  return copied;
}

static bool copy_with_icons(const source_player *player, const char *path, bundle *files) {
  static const char *const suffixes[] = {"_l", "_u", "_h"};
  char *stem = skin_stem(path);
  skin_copy image;
  bool copied = skin_copy_read_body(&image, player, path);
  for (int i = 0; copied && i < COUNT_OF(suffixes); i++) {
    skin_copy_add(&image, stem, suffixes[i], files);
  }
  copied = copied && copy_icons(player, stem, files);
  free(image.contents.bytes);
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
