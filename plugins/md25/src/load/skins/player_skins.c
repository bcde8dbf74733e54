#include "load/skins/player_skins.h"

#include "base/path.h"
#include "formats/image_size.h"

#include <string.h>

// ---- Names in headers --------------------------------------------------------------------------

span mdi_name_of_skin(const char *stored) {
  const char *name = stored + strlen(stored);
  while (name > stored && !strchr("/\\", name[-1])) name--;
  return mdi_stem(name + (name[0] == '.'));
}

// In any letter case, and with either slash.
static bool is_under(const char *stored, const char *prefix) {
  for (; *prefix; stored++, prefix++) {
    if ((*stored == '\\' ? '/' : fold_case(*stored)) != *prefix) return false;
  }
  return true;
}

static bool is_quake2_image(const char *stored) {
  static const char *const prefixes[] = {"models/weapons/g_", "models/weapons/v_", "models/items/",
                                         "models/objects/", "players/male/"};
  for (int i = 0; i < COUNT_OF(prefixes); i++) {
    if (is_under(stored, prefixes[i])) return true;
  }
  return false;
}

static bool is_item_image(const char *stored) {
  return is_under(stored, "models/weapons/") || is_under(stored, "models/items/") ||
         is_under(stored, "models/objects/");
}

// Most of Quake 2's weapons and items have a "skin.pcx", and so have many players.
static bool names_item_skin(const char *stored) {
  return is_item_image(stored) && mdi_span_is(mdi_name_of_skin(stored), "skin");
}

static bool wears(const model *gear, const char *skin) {
  if (!gear || gear->mesh.surface_count == 0 || gear->surfaces->skin_count == 0) return false;
  const char *stored = gear->surfaces->skins[0];
  return mdi_span_is(mdi_name_of_skin(stored), skin) && !names_item_skin(stored);
}

// ---- Weapons -----------------------------------------------------------------------------------

static bool has_weapon_prefix(const char *name) {
  return mdi_starts_with(name, "w_") || mdi_starts_with(name, "a_");
}

bool mdi_is_player_gear(loader *load, const model *source) {
  const char *path = source->mesh.path;
  return mdi_ends_with(path, ".md2") && !mdi_same_name(mdi_file_name(path), "tris.md2") &&
         mdi_find_file(mdi_folder_of(load, path), "tris.md2");
}

// Split gives the same weapons names that start with "x_".
static bool is_further_weapon(loader *load, const model *source) {
  const char *path = source->mesh.path, *name = mdi_file_name(path);
  if (has_weapon_prefix(name)) return mdi_is_player_gear(load, source);
  return mdi_starts_with(name, "x_") && !mdi_same_name(name, "x_weapon.md2") &&
         mdi_find_file(mdi_folder_of(load, path), "u_tris.md2");
}

bool mdi_is_shipped_bare(loader *load, const model *source) {
  if (!is_further_weapon(load, source)) return false;
  const surface_names *names = source->surfaces;
  return names->skin_count > 0 ? is_quake2_image(names->skins[0]) : source->mesh.index_count <= 3;
}

static bool is_worn_by_another_part(const md25_character *character, const char *skin) {
  for (const part *p = character->parts + 1; p < character->parts + character->part_count; p++) {
    for (int i = 0; i < p->model_count; i++) {
      if (wears(p->models[i].source, skin)) return true;
    }
  }
  return false;
}

// ---- Sizes -------------------------------------------------------------------------------------

static image_size size_of(loader *load, const char *path) {
  return path && mdi_try_open(load, path) ? mdi_read_image_size(load->file) : (image_size){0};
}

static bool is_multiple(image_size size, image_size of) {
  int times = of.width > 0 ? size.width / of.width : 0;
  return times > 0 && size.width == times * of.width && size.height == (int64_t)times * of.height;
}

static bool fits(loader *load, const char *image, const model *source) {
  return is_multiple(size_of(load, image), (image_size){source->skin_width, source->skin_height});
}

bool mdi_is_only_a_namesake(loader *load, const model *source, const char *stored,
                            const char *image) {
  if (!is_item_image(stored)) return false;
  return mdi_folder_of(load, image) == mdi_folder_of(load, source->mesh.path) &&
         mdi_is_player_gear(load, source) &&
         (names_item_skin(stored) || !fits(load, image, source));
}

// True of 0 too.
static bool is_power_of_two(int side) {
  return (side & (side - 1)) == 0;
}

// Quake 2 loads only the PCX. Later engines take a finer copy in its place, which artists make a
// multiple of its size or give sides that are powers of two.
const char *mdi_find_player_skin(image_search *search, const folder *in, span name) {
  loader *load = search->load;
  const char *first = mdi_find_image(search, in, name, "");
  if (!first || mdi_ends_with(first, ".pcx") || mdi_ends_with(first, ".bmp")) return first;
  const char *pcx = mdi_find_sibling(in, mdi_file_name(first), ".pcx");
  if (!pcx) return first;
  image_size size = size_of(load, first);
  if (is_power_of_two(size.width) && is_power_of_two(size.height)) return first;
  image_size original = size_of(load, pcx);
  return original.width == 0 || is_multiple(size, original) ? first : pcx;
}

// ---- The default -------------------------------------------------------------------------------

// Reasons to make a skin the default. Each outweighs all those after it.
enum {
  UNSHARED = 1 << 6, // no weapon wears it, or else the body's header names it too
  HAS_ICON = 1 << 5, // as Quake 2's menu requires
  NAMED_BY_BODY = 1 << 4,
  NAMED_DEFAULT = 1 << 3,
  FITS_BODY = 1 << 2,
  USUAL_NAME = 1 << 1,
  NO_TEAM = 1 << 0,
};

// All the reasons but FITS_BODY, which needs the file; or -1 if the image is no skin.
static int score_name(image_search *search, const folder *in, const md25_character *character,
                      const char *skin, const char *named) {
  if (mdi_ends_with(skin, "_i") || has_weapon_prefix(skin) || mdi_same_name(skin, "weapon"))
    return -1;
  bool has_icon = mdi_find_image(search, in, whole_text(skin), "_i") != NULL;
  bool is_named = named && mdi_same_name(skin, named);
  bool shared = !is_named && is_worn_by_another_part(character, skin);
  if (shared && !has_icon) return -1;
  bool usual = mdi_same_name(skin, "skin") || mdi_starts_with(skin, "tris");
  return (shared ? 0 : UNSHARED) + (has_icon ? HAS_ICON : 0) + (is_named ? NAMED_BY_BODY : 0) +
         (mdi_same_name(skin, "default") ? NAMED_DEFAULT : 0) + (usual ? USUAL_NAME : 0) +
         (mdi_starts_with(skin, "ctf_") ? 0 : NO_TEAM);
}

static const char *copy_stem(loader *load, const char *image) {
  span stem = mdi_stem(image);
  return mdi_format(load, "%.*s", stem.length, stem.start);
}

// The first image in the body's header that is found, in the folder or elsewhere; or NULL.
static const char *find_named_image(image_search *search, const folder *in, const model *body) {
  int count = body->mesh.surface_count > 0 ? body->surfaces->skin_count : 0;
  const char *image = NULL;
  for (int i = 0; i < count && !image; i++) {
    image = mdi_find_named_image(search, in, whole_text(body->surfaces->skins[i]));
  }
  return image;
}

// Opens an image only if its size could decide.
static int choose_default(image_search *search, const folder *in, const model *body,
                          file_list skins, const int *scores) {
  int best = 0, rivals = 0;
  for (int i = 0; i < skins.count; i++) best = scores[i] > scores[best] ? i : best;
  for (int i = 0; i < skins.count; i++) {
    rivals +=
        scores[i] + FITS_BODY > scores[best] && !mdi_same_name(skins.names[i], skins.names[best]);
  }
  if (rivals == 0) return best;
  for (int i = 0, best_score = scores[best]; i < skins.count; i++) {
    if (scores[i] + FITS_BODY <= best_score) continue;
    const char *image = mdi_find_player_skin(search, in, whole_text(skins.names[i]));
    if (!fits(search->load, image, body)) continue;
    best = i;
    best_score = scores[i] + FITS_BODY;
  }
  return best;
}

file_list mdi_list_player_skins(image_search *search, const folder *in,
                                const md25_character *character) {
  loader *load = search->load;
  const model *body = character->parts[0].models[0].source;
  const char *named_image = find_named_image(search, in, body);
  const char *named = named_image ? copy_stem(load, named_image) : NULL;
  file_list files = mdi_list_files(in, "", "");
  file_list skins = {mdi_scratch(load, files.count + 1, sizeof *skins.names), 0};
  int *scores = mdi_scratch(load, files.count + 1, sizeof *scores);
  for (int i = 0; i <= files.count; i++) {
    const char *image = i < files.count ? files.names[i] : named_image;
    if (!image || !mdi_is_image(image)) continue;
    skins.names[skins.count] = copy_stem(load, image);
    scores[skins.count] = score_name(search, in, character, skins.names[skins.count], named);
    skins.count += scores[skins.count] >= 0;
  }
  int chosen = choose_default(search, in, body, skins, scores);
  const char *first = skins.names[chosen];
  memmove(skins.names + 1, skins.names, (size_t)chosen * sizeof *skins.names);
  skins.names[0] = first;
  return skins;
}
