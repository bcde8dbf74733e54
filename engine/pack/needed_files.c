#include "pack/needed_files.h"

#include "base/text.h"
#include "files/image.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/manifest.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

static SDL_Point size_of_image(const host *owner, const char *path) {
  SDL_Surface *image = image_decode(search_path_read(&owner->search, path), path);
  SDL_Point size = {image ? image->w : 0, image ? image->h : 0};
  SDL_FreeSurface(image);
  return size;
}

// Every image beside a tris.md2 counts as a skin, but a lone one may lie among photographs. Its
// real skins have the size of its default, or a multiple of that.
static bool fits_like(const host *owner, const char *image, const char *usual) {
  SDL_Point a = size_of_image(owner, image), b = size_of_image(owner, usual);
  return a.x > 0 && a.x * b.y == a.y * b.x &&
         SDL_max(a.x, b.x) % SDL_max(SDL_min(a.x, b.x), 1) == 0;
}

// `strays` is NULL if every skin is to be trusted.
static void add_skins(const host *owner, const md25_character *character, int part, int model,
                      name_set *images, name_set *strays) {
  md25_model_info info = {.size = sizeof info};
  const char *usual = NULL;
  for (int skin = 0; owner->api->character_model(character, part, model, skin, &info); skin++) {
    for (int i = 0; info.mesh && i < info.mesh->surface_count; i++) {
      const char *image = info.skins[i].image;
      if (!image) continue;
      if (!usual) usual = image;
      name_set_add(!strays || image == usual || fits_like(owner, image, usual) ? images : strays,
                   image);
    }
  }
}

static void add_images(const host *owner, const md25_character *character, name_set *images,
                       name_set *strays) {
  const md25_api *api = owner->api;
  md25_model_info info = {.size = sizeof info};
  for (int part = 0; api->character_part(character, part); part++) {
    for (int model = 0; owner->api->character_model(character, part, model, 0, &info); model++) {
      add_skins(owner, character, part, model, images, strays);
    }
  }
  if (api->character_icon(character)) name_set_add(images, api->character_icon(character));
}

static bool hides_a_surface(const md25_api *api, const md25_character *character, int part) {
  md25_model_info info = {.size = sizeof info};
  for (int model = 0; api->character_model(character, part, model, 0, &info); model++) {
    for (int skin = 0; api->character_model(character, part, model, skin, &info); skin++) {
      for (int i = 0; info.mesh && i < info.mesh->surface_count; i++) {
        if (info.skins[i].hidden) return true;
      }
    }
  }
  return false;
}

// The loader opens an image only to measure it, and it may prove to be a photograph. Quake's
// palette, which is a .lmp, is read whole.
static bool is_only_measured(const char *path) {
  return file_type_by_name(path) == FILE_IMAGE && !text_ends_with(path, ".lmp");
}

// The loader reads through a game's shader scripts until it finds a name, and most do not have it.
// A shader that `hides` a surface names no image.
static bool is_idle_script(const host *owner, const char *path, const name_set *images,
                           bool hides) {
  if (!text_ends_with(path, ".shader")) return false;
  input_file script = search_path_read(&owner->search, path);
  bool idle = !hides || !file_names_image(script, "nodraw", false);
  for (int i = 0; idle && i < images->count; i++) {
    const char *image = images->names[i];
    bool in_game = !path_is_on_disk(image) && !path_below(MANIFEST_MOUNT, image);
    idle = !file_names_image(script, in_game ? image : path_file_name(image), false);
  }
  free(script.bytes);
  return idle;
}

void needed_files_find(host *owner, const char *character, const char *rules, name_set *paths,
                       name_set *strays) {
  const md25_api *api = owner->api;
  md25_host quiet = owner->callbacks;
  quiet.report = NULL;
  name_set read = {0}, images = {0};
  owner->files_read = &read;
  md25_character *loaded = api->character_load(&quiet, character, NULL);
  md25_world *world = loaded ? api->world_create(&quiet) : NULL;
  if (world) api->rules_load(world, loaded, rules);
  owner->files_read = NULL;
  bool is_lone_player = SDL_strcasecmp(path_file_name(character), "tris.md2") == 0;
  if (loaded) add_images(owner, loaded, &images, is_lone_player ? strays : NULL);
  bool hides = false;
  for (int part = 0; loaded && !hides && api->character_part(loaded, part); part++) {
    hides = hides_a_surface(api, loaded, part);
  }
  api->world_destroy(world);
  api->character_free(loaded);

  for (int i = 0; i < read.count; i++) {
    if (is_only_measured(read.names[i]) && !gltf_models_read(&owner->gltfs, read.names[i]))
      continue;
    if (!is_idle_script(owner, read.names[i], &images, hides)) name_set_add(paths, read.names[i]);
  }
  for (int i = 0; i < images.count; i++) name_set_add(paths, images.names[i]);
  name_set_clear(&read);
  name_set_clear(&images);
}
