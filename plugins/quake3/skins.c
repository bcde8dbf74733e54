#include "skins.h"

#include "engine.h"
#include "game_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 64, TGA_HEADER = 18, TGA_PLAIN = 2, TGA_RUNS = 10, TGA_REVERSED = 0x30 };

static const char *const shader_endings[] = {SHADER_ENDINGS};

// ---- Images that pack has not converted --------------------------------------------------------

// The engine ends the game at most other TGAs, and turns the rest upside down.
static bool is_usable_tga(const uint8_t *bytes, size_t size) {
  if (size < TGA_HEADER || bytes[1] != 0 || bytes[17] & TGA_REVERSED) return false;
  size_t width = bytes[12] + 256U * bytes[13], height = bytes[14] + 256U * bytes[15];
  if (width < 1 || width > MAX_IMAGE_SIZE || height < 1 || height > MAX_IMAGE_SIZE) return false;
  if ((bytes[2] != TGA_PLAIN && bytes[2] != TGA_RUNS) || (bytes[16] != 24 && bytes[16] != 32))
    return false;
  size_t texel_size = bytes[16] / 8U, end = TGA_HEADER + (size_t)bytes[0];
  if (bytes[2] == TGA_PLAIN) return end + width * height * texel_size <= size;
  for (size_t texels = 0; texels < width * height;) {
    if (end >= size) return false;
    size_t run = (bytes[end] & 127U) + 1;
    end += 1 + texel_size * (bytes[end] & 128 ? 1 : run);
    texels += run;
  }
  return end <= size;
}

static bool is_usable_png(const uint8_t *bytes, size_t size) {
  if (size < 24 || memcmp(bytes, "\x89PNG", 4) != 0) return false;
  for (const uint8_t *side = bytes + 16; side < bytes + 24; side += 4) {
    if (side[0] || side[1] || side[2] * 256 + side[3] > MAX_IMAGE_SIZE) return false;
  }
  return true;
}

// An image's bytes, and what the engine must be told of their kind.
typedef struct image {
  const void *bytes;
  size_t size;
  const char *ending;
} image;

// The caller frees the bytes, which are NULL if memory runs out. Only as many texels are taken as
// the engine allows.
static image tga_of_pixels(const md25_pixels *pixels) {
  int width = pixels->width < MAX_IMAGE_SIZE ? pixels->width : MAX_IMAGE_SIZE;
  int height = pixels->height < MAX_IMAGE_SIZE ? pixels->height : MAX_IMAGE_SIZE;
  size_t size = TGA_HEADER + 4 * (size_t)width * (size_t)height;
  uint8_t *bytes = malloc(size);
  if (!bytes) return (image){0};
  uint8_t header[TGA_HEADER] = {[2] = TGA_PLAIN,
                                [12] = (uint8_t)width,
                                (uint8_t)(width >> 8),
                                (uint8_t)height,
                                (uint8_t)(height >> 8),
                                32,
                                8};
  uint8_t *out = (uint8_t *)memcpy(bytes, header, sizeof header) + sizeof header;
  for (int y = height - 1; y >= 0; y--) {
    size_t row = (size_t)(y * pixels->height / height) * (size_t)pixels->width;
    for (int x = 0; x < width; x++, out += 4) {
      const uint8_t *in = pixels->rgba + 4 * (row + (size_t)(x * pixels->width / width));
      memcpy(out, (uint8_t[]){in[2], in[1], in[0], in[3]}, 4);
    }
  }
  return (image){bytes, size, "tga"};
}

// ---- Spare shaders -----------------------------------------------------------------------------

static int find_spare(const skins *self, uint64_t hash, int style) {
  for (const spare_skin *spare = self->spares; spare < self->spares + self->spare_count; spare++) {
    if (spare->hash == hash && spare->style == style) return spare->shader;
  }
  return 0;
}

// The engine reads the image as it loads the shader, so the file need not stay.
static int fill_spare(skins *self, uint64_t hash, int style, image contents) {
  if (self->spare_count == SPARE_COUNT) {
    engine_say("the limit of %d new skins is reached; vid_restart lifts it", SPARE_COUNT);
    return 0;
  }
  char path[NAME_SIZE], name[NAME_SIZE];
  snprintf(path, sizeof path, SPARE_FILE ".%s", self->spare_count, contents.ending);
  snprintf(name, sizeof name, SPARE_SHADER, self->spare_count, shader_endings[style]);
  if (!game_folder_write(self->folder, path, contents.bytes, contents.size)) return 0;
  int shader = engine_load_shader(name);
  game_folder_remove(self->folder, path);
  self->spares[self->spare_count++] = (spare_skin){hash, style, shader};
  return shader;
}

// ---- Loading -----------------------------------------------------------------------------------

static int load_pixels(skins *self, const md25_skin *skin) {
  int shader = find_spare(self, skin->pixels->id, skin_style(skin));
  if (shader) return shader;
  image contents = tga_of_pixels(skin->pixels);
  if (contents.bytes) shader = fill_spare(self, skin->pixels->id, skin_style(skin), contents);
  free((void *)contents.bytes);
  return shader;
}

static int load_if_usable(skins *self, uint64_t hash, int style, md25_file file) {
  const char *ending = is_usable_png(file.bytes, file.size)   ? "png"
                       : is_usable_tga(file.bytes, file.size) ? "tga"
                                                              : NULL;
  return ending ? fill_spare(self, hash, style, (image){file.bytes, file.size, ending}) : 0;
}

// Packing again while the game runs converts an image, but its shader comes too late.
static int load_converted(skins *self, const md25_host *host, uint64_t hash, int style) {
  char path[NAME_SIZE];
  snprintf(path, sizeof path, GAME_FOLDER "/" IMAGE_FILE, hash);
  md25_file file = {0};
  if (host->read_file(host->user, path, &file) != MD25_FILE_READ) return 0;
  int shader = load_if_usable(self, hash, style, file);
  host->release_file(host->user, &file);
  return shader;
}

static int load_image(skins *self, const md25_host *host, const md25_skin *skin) {
  md25_file file = {0};
  if (host->read_file(host->user, skin->image, &file) != MD25_FILE_READ) return 0;
  uint64_t hash = content_hash(file.bytes, file.size);
  char name[NAME_SIZE];
  snprintf(name, sizeof name, IMAGE_SHADER, hash, shader_endings[skin_style(skin)]);
  int shader = find_spare(self, hash, skin_style(skin));
  if (!shader) shader = engine_load_shader(name);
  if (!shader) shader = load_converted(self, host, hash, skin_style(skin));
  if (!shader) shader = load_if_usable(self, hash, skin_style(skin), file);
  host->release_file(host->user, &file);
  return shader;
}

static int load(skins *self, const md25_host *host, const md25_skin *skin) {
  int shader = 0;
  if (skin->image) {
    shader = load_image(self, host, skin);
    if (!shader)
      engine_say("%s: warning: the game cannot show it as it is; run \"md25 pack\" again",
                 skin->image);
  } else if (skin->pixels) {
    shader = load_pixels(self, skin);
  }
  return shader ? shader : engine_load_shader(BARE_SHADER);
}

int skins_shader(skins *self, const md25_host *host, const md25_skin *skin) {
  for (int i = 0; i < self->known_count; i++) {
    const md25_skin *known = &self->known[i].skin;
    if (known->image == skin->image && known->pixels == skin->pixels &&
        skin_style(known) == skin_style(skin))
      return self->known[i].shader;
  }
  int shader = load(self, host, skin);
  known_skin *known = realloc(self->known, ((size_t)self->known_count + 1) * sizeof *known);
  if (known) {
    self->known = known;
    known[self->known_count++] = (known_skin){*skin, shader};
  }
  return shader;
}

void skins_load_default(skins *self, const md25_host *host, const md25_character *character) {
  const md25_part_info *info = NULL;
  for (int part = 0; (info = md25_character_part(character, part)) != NULL; part++) {
    if (!info->in_view[MD25_THIRD_PERSON]) continue;
    md25_model_info model = {.size = sizeof model};
    for (int i = 0; md25_character_model(character, part, i, 0, &model); i++) {
      for (int surface = 0; model.mesh && surface < model.mesh->surface_count; surface++) {
        if (!model.skins[surface].hidden) skins_shader(self, host, &model.skins[surface]);
      }
    }
  }
}

void skins_forget(skins *self) {
  free(self->known);
  self->known = NULL;
  self->known_count = 0;
}
