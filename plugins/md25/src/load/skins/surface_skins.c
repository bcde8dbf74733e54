#include "load/skins/surface_skins.h"

#include "base/path.h"
#include "load/skins/numbered_skins.h"
#include "load/skins/player_skins.h"

#include <string.h>

// A ZYM's or DPM's images are not sought beside it in a game, since Nexuiz keeps a portrait of the
// same name there.
skin_target mdi_skin_target(image_search *search, const layout *found, int part_index,
                            const model *m) {
  const folder *model_folder = mdi_folder_of(search->load, m->mesh.path);
  return (skin_target){search,
                       &found->files,
                       model_folder,
                       m->images_from_game_root && mdi_is_in_game(model_folder)
                           ? mdi_folder_of(search->load, "")
                           : model_folder,
                       &found->plan.parts[part_index],
                       m,
                       mdi_count_numbered_skins(search, m)};
}

// ---- One surface's image -----------------------------------------------------------------------

// An MD2's or an MDL's one surface has no name of its own.
static bool has_named_surfaces(const model *source) {
  return source->mesh.surface_count > 1 || !mdi_same_name(source->surfaces->name, "default");
}

static const char *find_header_image(const skin_target *target, const char *stored) {
  loader *load = target->search->load;
  const char *found = mdi_find_named_image(target->search, target->images, whole_text(stored));
  if (!found || !mdi_is_only_a_namesake(load, target->source, stored, found)) return found;
  return mdi_find_named_image(target->search, mdi_folder_of(load, ""), whole_text(stored));
}

// These guesses are left out of a warning's list.
static const char *find_unlikely_image(const skin_target *target, span stem) {
  size_t reported_length = strlen(target->search->tried);
  const char *found = NULL;
  for (char number[] = "0"; number[0] <= '9' && !found; number[0]++) {
    found = mdi_find_image(target->search, target->images, stem, number); // faerie2.bmp
  }
  target->search->tried[reported_length] = '\0';
  return found;
}

const char *mdi_find_fallback_image(const skin_target *target, int surface) {
  const surface_names *names = &target->source->surfaces[surface];
  image_search *search = target->search;
  span stem = mdi_stem(target->source->mesh.path);
  const char *found = NULL;
  for (int i = 0; i < names->skin_count && !found; i++) {
    found = find_header_image(target, names->skins[i]);
  }
  if (!found && has_named_surfaces(target->source) && names->name[0])
    found = mdi_find_image(search, target->images, mdi_name_of_skin(names->name), "");
  if (!found) found = mdi_find_image(search, target->images, stem, "");
  if (!found && !mdi_is_player_gear(search->load, target->source))
    found = mdi_find_image(search, target->images, whole_text("skin"), "");
  return found ? found : find_unlikely_image(target, stem);
}

// ---- .skin files -------------------------------------------------------------------------------

typedef struct skin_file {
  name_pairs entries;
  bool hides_the_rest; // of the surfaces
} skin_file;

// Without a level of detail, such as the "_1" of lower_1.md3 or of its surfaces.
static span without_lod(span name) {
  bool has_level = name.length > 2 && name.start[name.length - 2] == '_';
  return has_level ? (span){name.start, name.length - 2} : name;
}

const char *mdi_skin_file_prefix(const skin_target *target, skin_file_style style) {
  const char *path = target->source->mesh.path;
  span stem = style == QUAKE3_STYLE ? without_lod(mdi_stem(path)) : whole_text(mdi_file_name(path));
  return mdi_format(target->search->load, "%.*s_", stem.length, stem.start);
}

static const name_pair *find_entry(const skin_target *target, const skin_file *file, int surface) {
  span name = whole_text(target->source->surfaces[surface].name);
  const name_pair *entry = mdi_find_pair(&file->entries, name);
  return entry ? entry : mdi_find_pair(&file->entries, without_lod(name));
}

// DarkPlaces hides the surfaces that one of its files leaves out. A file that lists none of them
// was written for another model, and would leave nothing to see.
static skin_file read_entries(const skin_target *target, const char *path, skin_file_style style) {
  loader *load = target->search->load;
  skin_file file = {mdi_read_skin_file(load, path, load->file), false};
  for (int i = 0; style == DARKPLACES_STYLE && i < target->source->mesh.surface_count; i++) {
    file.hides_the_rest |= find_entry(target, &file, i) != NULL;
  }
  return file;
}

// The default skin may also be in a plain m.skin or m.md3.skin.
static skin_file read_skin_file(const skin_target *target, const char *skin, bool is_default) {
  loader *load = target->search->load;
  for (int i = 0; i < SKIN_FILE_STYLES * (is_default ? 2 : 1); i++) {
    bool plain = i >= SKIN_FILE_STYLES;
    skin_file_style style = (skin_file_style)(i % SKIN_FILE_STYLES);
    const char *prefix = mdi_skin_file_prefix(target, style);
    const char *name = plain ? mdi_format(load, "%.*s.skin", (int)strlen(prefix) - 1, prefix)
                             : mdi_format(load, "%s%s.skin", prefix, skin);
    const char *path = mdi_find_file(target->model_folder, name);
    if (path && mdi_open(load, path)) return read_entries(target, path, style);
  }
  return (skin_file){0};
}

// ---- How a surface is drawn --------------------------------------------------------------------

static const uint8_t clear_texel[RGBA_BYTES] = {0};
static const md25_pixels clear_pixels = {sizeof clear_pixels, 1, 1, 1, clear_texel};

// The last is Jedi Academy's.
static bool is_nodraw_name(span name) {
  return mdi_span_is(name, "common/nodraw") || mdi_span_is(name, "textures/common/nodraw") ||
         mdi_span_is(name, "nodraw") || mdi_span_is(name, "*off");
}

// All of a skin but its image. Quake's and Quake 2's models have a shader only by a .skin file.
static md25_skin find_style(const skin_target *target, const skin_file *file, int surface) {
  const model *source = target->source;
  const surface_names *names = &source->surfaces[surface];
  const name_pair *entry = find_entry(target, file, surface);
  span name = entry && entry->image.length > 0
                  ? entry->image
                  : whole_text(names->skin_count > 0 ? names->skins[0] : "");
  bool may_have_shader = entry || source->uses_shaders || source->mesh.bone_count > 0;
  const name_pair *shader = may_have_shader ? mdi_find_shader(target->search, name) : NULL;
  if ((!entry && file->hides_the_rest) || is_nodraw_name(name) || (shader && shader->nodraw))
    return (md25_skin){.pixels = &clear_pixels, .hidden = true};
  if (!shader && source->own_skins)
    return (md25_skin){.two_sided = source->own_skins[surface].two_sided};
  if (!shader) return (md25_skin){.opaque = source->uses_shaders};
  return (md25_skin){.opaque = !shader->uses_alpha, .additive = shader->additive};
}

// ---- One model's skins -------------------------------------------------------------------------

static const char *find_skin_image(const skin_target *target, int surface, const char *skin,
                                   const name_pair *entry) {
  const surface_names *names = &target->source->surfaces[surface];
  if (entry) return mdi_find_named_image(target->search, target->images, entry->image);
  if (is_player_body(target)) {
    const char *own =
        mdi_find_player_skin(target->search, target->character_folder, whole_text(skin));
    if (own) return own;
  } else if (target->plan->skin_suffix) {
    return mdi_find_image(target->search, target->character_folder, whole_text(skin),
                          target->plan->skin_suffix);
  }
  for (int i = 0; i < names->skin_count; i++) {
    if (!mdi_span_is(mdi_name_of_skin(names->skins[i]), skin)) continue;
    return find_header_image(target, names->skins[i]);
  }
  return NULL;
}

static void warn_of_missing_image(const skin_target *target, int surface) {
  const surface_names *names = &target->source->surfaces[surface];
  loader *load = target->search->load;
  const char *named = target->source->mesh.surface_count > 1 ? names->name
                      : names->skin_count > 0                ? names->skins[0]
                                                             : "";
  bool climbs = names->skin_count > 0 && mdi_starts_with(names->skins[0], "..");
  mdi_warn(load, (place){target->source->mesh.path, 0},
           "no skin found%s; tried %seach as " IMAGE_TYPES ". Add one of those%s",
           named[0] ? mdi_format(load, " for \"%s\"", named) : "", target->search->tried,
           climbs ? ": a path with .. is followed only on the search path" : "");
}

static const char *find_given_image(const skin_target *target) {
  const char *given = mdi_find_file(target->character_folder, target->plan->image);
  if (given) return given;
  mdi_warn(target->search->load, place_in_part(target->plan, target->plan->lines.image),
           "the skin \"%s\" is not in %s; check its name (in the part \"%s\")", target->plan->image,
           target->character_folder->prefix, target->plan->name);
  return NULL;
}

// Whether a skin should have an image of its own for a surface.
static bool expects_image(const skin_target *target, const name_pair *entry) {
  return entry ? entry->image.length > 0 : target->plan->skin_suffix != NULL;
}

// The number of one of the model's numbered skins, or -1.
static int number_of_skin(const skin_target *target, const char *skin) {
  int number = 0;
  const char *c = skin;
  while (is_digit(*c) && number < target->numbered_skins) number = number * 10 + (*c++ - '0');
  return c > skin && *c == '\0' && number < target->numbered_skins ? number : -1;
}

// A model that is shipped bare gets its warning only when someone loads it alone, to look at it.
static const char *find_fallback_or_warn(const skin_target *target, int surface) {
  loader *load = target->search->load;
  const md25_mesh *mesh = &target->source->mesh;
  const char *image = mdi_find_fallback_image(target, surface);
  bool shows = mesh->surface_count == 1 || mesh->surfaces[surface].index_count > 0;
  if (image || !shows || target->plan->image) return image;
  bool looked_at = !load->thorough && mdi_same_name(load->subject, mesh->path);
  if (looked_at || !mdi_is_shipped_bare(load, target->source))
    warn_of_missing_image(target, surface);
  return NULL;
}

// For a surface that the default skin has no image for.
static void fall_back(const skin_target *target, int surface, const name_pair *entry,
                      md25_skin *skin) {
  if (!target->source->own_skins) {
    skin->image = find_fallback_or_warn(target, surface);
    return;
  }
  if (entry && entry->image.length > 0) warn_of_missing_image(target, surface);
  *skin = target->source->own_skins[surface];
}

// Finds each surface's image in one skin. A surface that the skin has nothing for takes the image
// of the default skin, `first`, which is NULL while that one is being resolved. In the skin that
// the host has `chosen`, a missing image is a warning instead. `given` is character.lua's image for
// every surface, or NULL.
static skin_frames resolve_skin(const skin_target *target, const char *skin, const char *given,
                                const skin_frames *first, bool chosen) {
  skin_file file = read_skin_file(target, skin, !first);
  md25_skin *surfaces =
      mdi_keep(target->search->load, target->source->mesh.surface_count, sizeof *surfaces);
  for (int i = 0; i < target->source->mesh.surface_count; i++) {
    const name_pair *entry = find_entry(target, &file, i);
    surfaces[i] = find_style(target, &file, i);
    if (surfaces[i].hidden) continue;
    target->search->tried[0] = '\0';
    surfaces[i].image = given ? given : find_skin_image(target, i, skin, entry);
    if (surfaces[i].image) continue;
    if (target->numbered_skins > 0) { // so this is its only surface
      int number = number_of_skin(target, skin);
      if (number < 0 && first) return *first;
      return mdi_numbered_skin(target->search, target->source, number < 0 ? 0 : number);
    }
    if (!first) {
      fall_back(target, i, entry, &surfaces[i]);
    } else if (chosen && expects_image(target, entry)) {
      warn_of_missing_image(target, i);
    } else {
      surfaces[i] = first->skins[i];
    }
  }
  return (skin_frames){surfaces, .frame_count = 1};
}

void mdi_resolve_skins(const skin_target *target, const md25_character *character, int chosen,
                       skin_frames *by_skin) {
  const char *given = target->plan->image ? find_given_image(target) : NULL;
  for (int i = 0; i < character->skin_count; i++) {
    by_skin[i] =
        resolve_skin(target, character->skins[i], given, i > 0 ? by_skin : NULL, i == chosen);
  }
}
