#include "base/text.h"
#include "pack/quake3.h"
#include "plugins/quake3/packed_folder.h"
#include "write/skin_format.h"
#include "write/skin_writer.h"

#include <stdlib.h>

// ---- Shaders -----------------------------------------------------------------------------------

// Polygons are not lit, so their vertices bring the light. `name` ends in one of SHADER_ENDINGS.
static void write_skin_shader(buffer *script, const char *name, const char *image, int style) {
  static const char *const stages[STYLE_COUNT] = {
      "rgbGen exactVertex\n    alphaFunc GE128", "rgbGen exactVertex",
      "blendFunc GL_SRC_ALPHA GL_ONE", "blendFunc GL_ONE GL_ONE"};
  buffer_print(script, "%s\n{\n  nopicmip\n  {\n    map %s\n    %s\n  }\n}\n", name, image,
               stages[style]);
}

static const char *const endings[] = {SHADER_ENDINGS};

static void write_image_shaders(buffer *script, uint64_t hash, const char *image) {
  for (int style = 0; style < STYLE_COUNT; style++) {
    char *name = text_format(IMAGE_SHADER, hash, endings[style]);
    write_skin_shader(script, name, image, style);
    free(name);
  }
}

static void write_spare_shaders(buffer *script) {
  for (int i = 0; i < STYLE_COUNT * SPARE_COUNT; i++) {
    char *name = text_format(SPARE_SHADER, i / STYLE_COUNT, endings[i % STYLE_COUNT]);
    char *image = text_format(SPARE_FILE ".tga", i / STYLE_COUNT);
    write_skin_shader(script, name, image, i % STYLE_COUNT);
    free(image);
    free(name);
  }
}

static void write_plain_shaders(buffer *script) {
  buffer_print(script,
               BARE_SHADER "\n{\n  {\n    map $whiteimage\n    rgbGen exactVertex\n  }\n}\n");
  buffer_print(script, SHELL_SHADER "\n{\n  {\n    map $whiteimage\n    rgbGen vertex\n"
                                    "    blendFunc GL_ONE GL_ONE\n  }\n}\n");
}

// ---- Images ------------------------------------------------------------------------------------

static SDL_Surface *fit(SDL_Surface *image) {
  if (image->w <= MAX_IMAGE_SIZE && image->h <= MAX_IMAGE_SIZE) return image;
  SDL_Surface *smaller =
      skin_resize(image, SDL_min(image->w, MAX_IMAGE_SIZE), SDL_min(image->h, MAX_IMAGE_SIZE));
  SDL_FreeSurface(image);
  return smaller;
}

static bool was_converted(const package *packed, const char *converted) {
  char *name = text_format(GAME_FOLDER "/%s", converted);
  bool found = package_file(packed, name) != NULL;
  free(name);
  return found;
}

// Every image is converted, so only those that the engine could not have shown are news.
static void report_faults(const package *packed, const char *name, const SDL_Surface *image) {
  if (SDL_max(image->w, image->h) > MAX_IMAGE_SIZE) {
    package_converts(packed, name,
                     "it is %d by %d, and over %d may stop OpenArena; pack scales it down",
                     image->w, image->h, MAX_IMAGE_SIZE);
  }
  if (text_ends_with(name, ".tga") &&
      skin_format_of(".tga", package_file(packed, name)) == SKIN_OTHER) {
    package_converts(packed, name,
                     "OpenArena may refuse a TGA of this form, or show it upside down; pack gives "
                     "it a plain one");
  }
}

static void add_image(package *packed, const char *name, bundle *game_files, buffer *script) {
  const buffer *file = package_file(packed, name);
  SDL_Surface *image = skin_decode(name, file);
  if (!image) {
    package_refuse(packed, name, "cannot read this image: %s; save it again", SDL_GetError());
    return;
  }
  uint64_t hash = content_hash(file->bytes, file->size);
  char *converted = text_format(IMAGE_FILE, hash);
  if (!was_converted(packed, converted)) report_faults(packed, name, image);
  if (!bundle_has(game_files, converted)) {
    image = fit(image);
    bundle_add(game_files, converted, skin_encode_tga(image, false));
    write_image_shaders(script, hash, converted);
  }
  SDL_FreeSurface(image);
  free(converted);
}

// Pixels inside a model, as in an MDL, are left to the wrapper, which gives them spare shaders.
void quake3_add_skins(package *packed, bundle *game_files) {
  buffer script = {0};
  buffer_print(&script, "// Written by md25 pack.\n");
  write_plain_shaders(&script);
  name_set seen = {0};
  for (package_model *model = packed->models; model < packed->models + packed->model_count;
       model++) {
    for (int i = 0; i < packed->skin_count * model->mesh->surface_count; i++) {
      const char *image = model->skins[i % packed->skin_count][i / packed->skin_count].image;
      if (image && name_set_add(&seen, image)) add_image(packed, image, game_files, &script);
    }
  }
  name_set_clear(&seen);
  write_spare_shaders(&script);
  bundle_add(game_files, "scripts/md25.shader", script);
}
