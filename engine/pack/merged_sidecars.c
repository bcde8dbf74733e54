#include "pack/merged_sidecars.h"

#include "base/text.h"
#include "pack/plain_sidecar.h"
#include "play/scene_list.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// The package's files that add to a model's sidecar.
static name_set list_additions(const package *packed, const char *model) {
  name_set found = {0};
  for (int i = 0; i < packed->files.count; i++) {
    const char *name = packed->files.files[i].name;
    if (file_added_model_length(name) == strlen(model) && text_starts_with(name, model))
      name_set_add(&found, name);
  }
  return found;
}

// The scenes that a model has from the package as it is now, but for any that it borrows. It has no
// bytes after an error has been reported.
static buffer write_scenes(const package *packed, const char *model) {
  const md25_api *api = packed->api;
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *alone = api->character_load(&packed->callbacks, model, &options);
  int count = 0;
  while (alone && api->character_scene(alone, 0, count)) count++;
  buffer text = alone ? plain_sidecar(packed, alone, 0, count) : (buffer){0};
  api->character_free(alone);
  return text;
}

// A sidecar cannot say which guessed scene is the default, or an animation.cfg's fixedlegs and
// fixedtorso, or an .anm's rate of less than 1.
static bool merging_loses_something(const package *packed, int part) {
  const char *source = packed->api->character_part(packed->character, part)->sidecar;
  const md25_scene *scene = NULL;
  bool loses = !source;
  for (int i = 0; (scene = packed->api->character_scene(packed->character, part, i)); i++) {
    loses |= scene->fps < 1;
  }
  const buffer *cfg =
      source && text_ends_with(source, ".cfg") ? package_file(packed, source) : NULL;
  char *text = cfg ? input_file_text((const char *)cfg->bytes, cfg->size) : NULL;
  loses |= text && strstr(SDL_strlwr(text), "fixed");
  free(text);
  return loses;
}

static bool is_in_source_mod(const package *packed, const char *name) {
  const char *source = path_map_find(&packed->sources, name);
  char *on_disk = source ? search_path_find(&packed->owner->search, source) : NULL;
  bool inside = on_disk && boundary_holds((boundary){BOUNDARY_FOLDER, packed->source_mod}, on_disk);
  free(on_disk);
  return inside;
}

static void put_unmerged(package *packed, const char *name, buffer contents) {
  char *unmerged = text_format("%s" UNMERGED_ENDING, name);
  package_put(packed, unmerged, contents);
  free(unmerged);
}

// A wrapper lays the source mod's sidecars over the packed ones, so it needs the others as they
// were: the plain one, and the additions that the mod does not hold.
static void remove_additions(package *packed, const name_set *additions, bool follows_source) {
  for (int i = 0; i < additions->count; i++) {
    const char *name = additions->names[i];
    if (follows_source && !is_in_source_mod(packed, name)) {
      const buffer *file = package_file(packed, name);
      buffer copy = {0};
      buffer_bytes(&copy, file->bytes, file->size);
      put_unmerged(packed, name, copy);
    }
    package_remove(packed, name);
  }
}

// Returns whether there was anything to merge.
static bool merge_model(package *packed, const char *model, bool runs_md25) {
  name_set additions = list_additions(packed, model);
  if (additions.count == 0) return false;
  char *name = text_format("%s.framegroups", model);
  for (int i = 0; i < additions.count && !(runs_md25 && packed->only_checked); i++) {
    package_converts(packed, additions.names[i], "%spack merges it into %s",
                     runs_md25 ? "" : "the game reads one sidecar for a model; ",
                     path_file_name(name));
  }
  bool follows_source = runs_md25 && packed->source_mod;
  buffer merged = write_scenes(packed, model);
  remove_additions(packed, &additions, follows_source);
  if (follows_source) put_unmerged(packed, name, write_scenes(packed, model));
  package_put(packed, name, merged);
  free(name);
  name_set_clear(&additions);
  return true;
}

bool merge_sidecars(package *packed, bool runs_md25) {
  const md25_api *api = packed->api;
  bool merged = false;
  const md25_part_info *info = NULL;
  for (int part = 0; (info = api->character_part(packed->character, part)); part++) {
    if (!info->mesh || part_leader(api, packed->character, part) != part) continue;
    if (runs_md25 && merging_loses_something(packed, part)) continue;
    merged |= merge_model(packed, info->mesh->path, runs_md25);
  }
  return !merged || package_load(packed);
}
