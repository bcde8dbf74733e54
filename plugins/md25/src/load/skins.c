#include "load/skins.h"

#include "base/path.h"
#include "load/images.h"
#include "load/numbered_skins.h"

#include <string.h>

// One of a part's models, as skins are sought for it.
typedef struct skin_target {
  image_search *search;
  const folder *character_folder, *model_folder;
  const folder *images; // where its images are sought
  const part_plan *plan;
  const model *source;
  int numbered_skins; // how many it has
} skin_target;

// A ZYM's or DPM's images are not sought beside it in a game, since Nexuiz keeps a portrait of the
// same name there.
static skin_target target_of(image_search *search, const layout *found, int part_index,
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

// The image for a surface that none of the character's skins has one for.
static const char *find_fallback_image(const skin_target *target, int surface) {
  const surface_names *names = &target->source->surfaces[surface];
  span stem = mdi_stem(target->source->mesh.path);
  const char *found = NULL;
  for (int i = 0; i < names->skin_count && !found; i++) {
    found = mdi_find_named_image(target->search, target->images, whole_text(names->skins[i]));
  }
  if (!found) found = mdi_find_image(target->search, target->images, stem, "");
  if (!found) found = mdi_find_image(target->search, target->images, whole_text("skin"), "");
  size_t reported_length = strlen(target->search->tried);
  for (char number[] = "0"; number[0] <= '9' && !found; number[0]++) {
    found = mdi_find_image(target->search, target->images, stem, number); // faerie2.bmp
  }
  target->search->tried[reported_length] = '\0';
  return found;
}

// Without a level of detail, such as the "_1" of lower_1.md3 or of its surfaces.
static span without_lod(span name) {
  bool has_level = name.length > 2 && name.start[name.length - 2] == '_';
  return has_level ? (span){name.start, name.length - 2} : name;
}

// How a .skin file's name starts. Style 0 is Quake 3's lower_red.skin, and style 1 DarkPlaces'
// lower.md3_0.skin.
static const char *skin_file_prefix(const skin_target *target, int style) {
  const char *path = target->source->mesh.path;
  span stem = style == 0 ? without_lod(mdi_stem(path)) : whole_text(mdi_file_name(path));
  return mdi_format(target->search->load, "%.*s_", stem.length, stem.start);
}

static name_pairs read_skin_file(const skin_target *target, const char *skin) {
  loader *load = target->search->load;
  for (int style = 0; style < 2; style++) {
    const char *path = mdi_find_file(
        target->model_folder, mdi_format(load, "%s%s.skin", skin_file_prefix(target, style), skin));
    if (path && mdi_open(load, path)) return mdi_read_skin_file(load, path, load->file);
  }
  return (name_pairs){0};
}

static const name_pair *find_entry(name_pairs entries, const char *surface) {
  const name_pair *entry = mdi_find_pair(&entries, whole_text(surface));
  return entry ? entry : mdi_find_pair(&entries, without_lod(whole_text(surface)));
}

static span name_of_skin(const char *stored) {
  const char *name = stored + strlen(stored);
  while (name > stored && !strchr("/\\", name[-1])) name--;
  return mdi_stem(name + (name[0] == '.'));
}

static const char *find_skin_image(const skin_target *target, int surface, const char *skin,
                                   name_pairs entries) {
  const surface_names *names = &target->source->surfaces[surface];
  const name_pair *entry = find_entry(entries, names->name);
  if (entry) return mdi_find_named_image(target->search, target->images, entry->image);
  if (target->plan->skin_suffix)
    return mdi_find_image(target->search, target->character_folder, whole_text(skin),
                          target->plan->skin_suffix);
  for (int i = 0; i < names->skin_count; i++) {
    if (!mdi_span_is(name_of_skin(names->skins[i]), skin)) continue;
    return mdi_find_named_image(target->search, target->images, whole_text(names->skins[i]));
  }
  return NULL;
}

// ---- One model's skins -------------------------------------------------------------------------

static void warn_of_missing_image(const skin_target *target, int surface) {
  const surface_names *names = &target->source->surfaces[surface];
  loader *load = target->search->load;
  const char *named = target->source->mesh.surface_count > 1 ? names->name
                      : names->skin_count > 0                ? names->skins[0]
                                                             : "";
  mdi_warn(load, (place){target->source->mesh.path, 0},
           "no skin found%s; tried %seach as " IMAGE_TYPES ". Add one of those",
           named[0] ? mdi_format(load, " for \"%s\"", named) : "", target->search->tried);
}

static const char *find_given_image(const skin_target *target) {
  const char *given = mdi_find_file(target->character_folder, target->plan->image);
  if (given) return given;
  mdi_warn(target->search->load, place_in_part(target->plan, target->plan->lines.image),
           "the skin \"%s\" is not in %s; check its name (in the part \"%s\")", target->plan->image,
           target->character_folder->prefix, target->plan->name);
  return NULL;
}

static bool is_opaque(const skin_target *target, int surface, name_pairs entries) {
  if (!target->source->uses_shaders) return false;
  const surface_names *names = &target->source->surfaces[surface];
  const name_pair *entry = find_entry(entries, names->name);
  return !mdi_shader_uses_alpha(target->search,
                                entry ? entry->image
                                      : whole_text(names->skin_count > 0 ? names->skins[0] : ""));
}

// Whether a skin should have an image of its own for a surface.
static bool expects_image(const skin_target *target, int surface, name_pairs entries) {
  const name_pair *entry = find_entry(entries, target->source->surfaces[surface].name);
  return entry ? entry->image.length > 0 : target->plan->skin_suffix != NULL;
}

// The number of one of the model's numbered skins, or -1.
static int number_of_skin(const skin_target *target, const char *skin) {
  int number = 0;
  const char *c = skin;
  while (is_digit(*c) && number < target->numbered_skins) number = number * 10 + (*c++ - '0');
  return c > skin && *c == '\0' && number < target->numbered_skins ? number : -1;
}

static md25_skin fallback_skin(const skin_target *target, int surface, name_pairs entries) {
  const md25_mesh *mesh = &target->source->mesh;
  const char *image = find_fallback_image(target, surface);
  bool shows = mesh->surface_count == 1 || mesh->surfaces[surface].index_count > 0;
  if (!image && shows && !target->plan->image) warn_of_missing_image(target, surface);
  return (md25_skin){.image = image, .opaque = is_opaque(target, surface, entries)};
}

// Finds each surface's image in one skin. A surface that the skin has nothing for takes the image
// of the default skin, `first`, which is NULL while that one is being resolved. In the skin that
// the host has `chosen`, a missing image is a warning instead. `given` is character.lua's image for
// every surface, or NULL.
static skin_frames resolve_skin(const skin_target *target, const char *skin, const char *given,
                                const skin_frames *first, bool chosen) {
  name_pairs entries = read_skin_file(target, skin);
  md25_skin *surfaces =
      mdi_keep(target->search->load, target->source->mesh.surface_count, sizeof *surfaces);
  for (int i = 0; i < target->source->mesh.surface_count; i++) {
    target->search->tried[0] = '\0';
    const char *image = given ? given : find_skin_image(target, i, skin, entries);
    if (image) {
      surfaces[i] = (md25_skin){.image = image, .opaque = is_opaque(target, i, entries)};
    } else if (target->numbered_skins > 0) { // so this is its only surface
      int number = number_of_skin(target, skin);
      if (number < 0 && first) return *first;
      return mdi_numbered_skin(target->search, target->source, number < 0 ? 0 : number);
    } else if (first && chosen && expects_image(target, i, entries)) {
      warn_of_missing_image(target, i);
    } else {
      surfaces[i] = first ? first->skins[i] : fallback_skin(target, i, entries);
    }
  }
  return (skin_frames){surfaces, .frame_count = 1};
}

static void resolve_skins(const skin_target *target, const md25_character *character, int chosen,
                          skin_frames *by_skin) {
  const char *given = target->plan->image ? find_given_image(target) : NULL;
  for (int i = 0; i < character->skin_count; i++) {
    by_skin[i] =
        resolve_skin(target, character->skins[i], given, i > 0 ? by_skin : NULL, i == chosen);
  }
}

static void assign_no_images(loader *load, int surfaces, skin_frames *by_skin, int count) {
  const md25_skin *none = mdi_keep(load, surfaces, sizeof *none);
  for (int i = 0; i < count; i++) by_skin[i] = (skin_frames){none, .frame_count = 1};
}

// ---- The character's skins ---------------------------------------------------------------------

typedef struct skin_list {
  loader *load;
  const char **names;
  int count;
} skin_list;

static void add_skin(skin_list *skins, span name) {
  for (int i = 0; i < skins->count; i++) {
    if (mdi_span_is(name, skins->names[i])) return;
  }
  if (skins->count == MAX_LISTED || name.length == 0) return;
  skins->names = mdi_extend(skins->load, skins->names, skins->count, sizeof *skins->names);
  skins->names[skins->count++] = mdi_format(skins->load, "%.*s", name.length, name.start);
}

// Adds the skin that an image is part of, if it is.
static void add_skin_of(skin_list *skins, const char *image, const char *suffix) {
  span stem = mdi_stem(image);
  int length = stem.length - (int)strlen(suffix);
  if (!mdi_is_image(image) || length <= 0) return;
  if (!mdi_span_is((span){stem.start + length, stem.length - length}, suffix)) return;
  bool icon = stem.length > 2 && mdi_span_is((span){stem.start + stem.length - 2, 2}, "_i");
  bool weapon = mdi_starts_with(stem.start, "w_") || mdi_starts_with(stem.start, "a_") ||
                mdi_span_is(stem, "weapon");
  if (!icon && (suffix[0] || !weapon)) add_skin(skins, (span){stem.start, length});
}

// In a Quake 2 player's folder, a weapon's image looks like one more skin.
static bool is_named_by_another_part(loader *load, const md25_character *character,
                                     const char *image) {
  const char *stem = mdi_keep_name(load, mdi_stem(image));
  for (const part *p = character->parts + 1; p < character->parts + character->part_count; p++) {
    for (int i = 0; i < p->model_count; i++) {
      const model *m = p->models[i].source;
      if (!m || m->mesh.surface_count == 0 || m->surfaces->skin_count == 0) continue;
      if (mdi_span_is(name_of_skin(m->surfaces->skins[0]), stem)) return true;
    }
  }
  return false;
}

static void add_image_skins(skin_list *skins, const skin_target *root,
                            const md25_character *character) {
  const char *suffix = root->plan->skin_suffix;
  const char *own = root->source->mesh.surface_count > 0 ? find_fallback_image(root, 0) : NULL;
  if (own) add_skin_of(skins, own, suffix);
  if (mdi_find_image(root->search, root->character_folder, whole_text("default"), suffix))
    add_skin(skins, whole_text("default"));
  file_list files = mdi_list_files(root->character_folder, "", "");
  for (int i = 0; i < files.count; i++) {
    const char *file = files.names[i];
    if (suffix[0] || !is_named_by_another_part(skins->load, character, file))
      add_skin_of(skins, file, suffix);
  }
}

static void add_file_skins(skin_list *skins, const skin_target *root) {
  for (int style = 0; style < 2; style++) {
    const char *prefix = skin_file_prefix(root, style), *usual = style == 0 ? "default" : "0";
    if (mdi_find_file(root->model_folder, mdi_format(skins->load, "%s%s.skin", prefix, usual)))
      add_skin(skins, whole_text(usual));
    file_list files = mdi_list_files(root->model_folder, prefix, ".skin");
    for (int i = 0; i < files.count; i++) {
      const char *name = files.names[i] + strlen(prefix);
      add_skin(skins, (span){name, (int)(strlen(name) - strlen(".skin"))});
    }
  }
}

// The default is the first that character.lua lists, or that the root's model names, or "default",
// or else the first by name.
static skin_list name_skins(const layout *found, const skin_target *root,
                            const md25_character *character) {
  skin_list skins = {.load = found->files.load};
  for (int i = 0; i < found->plan.skin_count; i++)
    add_skin(&skins, whole_text(found->plan.skins[i]));
  if (root->plan->skin_suffix) add_image_skins(&skins, root, character);
  for (int i = 0; i < root->numbered_skins; i++) {
    add_skin(&skins, whole_text(mdi_format(skins.load, "%d", i)));
  }
  add_file_skins(&skins, root);
  const surface_names *stored =
      root->source->mesh.surface_count > 0 ? root->source->surfaces : NULL;
  for (int i = 0;
       stored && stored->skin_count > 1 && !root->plan->skin_suffix && i < stored->skin_count;
       i++) {
    add_skin(&skins, name_of_skin(stored->skins[i]));
  }
  if (skins.count == 0) add_skin(&skins, whole_text("default"));
  return skins;
}

// ---- The host's choice -------------------------------------------------------------------------

// A skin that the character does not list may still be an image beside its first model.
static const char *find_unlisted(const skin_target *root, const skin_list *skins,
                                 const char *wanted) {
  const char *suffix = root->plan->skin_suffix;
  root->search->tried[0] = '\0';
  const char *image =
      suffix && suffix[0]
          ? mdi_find_image(root->search, root->character_folder, whole_text(wanted), suffix)
          : mdi_find_named_image(root->search, root->model_folder, whole_text(wanted));
  if (image) return image;
  suggestion nearest = {.wanted = wanted};
  for (int i = 0; i < skins->count; i++) mdi_suggest(&nearest, skins->names[i]);
  mdi_warn(skins->load, (place){skins->load->subject, 0},
           "no skin \"%s\"; tried %s%s%s.skin, and %seach as " IMAGE_TYPES "; %s", wanted,
           root->model_folder->prefix, skin_file_prefix(root, 0), wanted, root->search->tried,
           mdi_advise(&nearest).text);
  return NULL;
}

// The skin that the host asked for. It is resolved in its place in the list, and then swapped with
// the first.
typedef struct chosen_skin {
  int index;
  bool unlisted;
  const char *image; // the first part's, if it is unlisted. Without one, nothing has an image
} chosen_skin;

static chosen_skin choose_skin(const skin_target *root, skin_list *skins, const char *asked) {
  chosen_skin choice = {0};
  if (!asked || !asked[0]) return choice;
  char *wanted = mdi_format(skins->load, "%s", asked);
  mdi_confine_path(wanted);
  while (choice.index < skins->count && !mdi_same_name(skins->names[choice.index], wanted))
    choice.index++;
  if (choice.index < skins->count) return choice;
  choice = (chosen_skin){choice.index, true, find_unlisted(root, skins, wanted)};
  skins->names = mdi_extend(skins->load, skins->names, skins->count, sizeof *skins->names);
  skins->names[skins->count++] = wanted;
  return choice;
}

// A copy of a skin with one image, or NULL, on every surface.
static skin_frames with_image(const skin_target *target, skin_frames base, const char *image) {
  md25_skin *surfaces =
      mdi_keep(target->search->load, target->source->mesh.surface_count, sizeof *surfaces);
  for (int i = 0; i < target->source->mesh.surface_count; i++) {
    surfaces[i] = (md25_skin){.image = image, .opaque = base.skins[i].opaque};
  }
  return (skin_frames){surfaces, .frame_count = 1};
}

static void apply_choice(const skin_target *target, chosen_skin choice, bool first_part,
                         skin_frames *by_skin) {
  skin_frames chosen = by_skin[choice.index];
  if (choice.unlisted && (first_part || !choice.image))
    chosen = with_image(target, chosen, choice.image);
  by_skin[choice.index] = by_skin[0];
  by_skin[0] = chosen;
}

// Each skin is resolved for each surface, and the limits on the two would multiply to billions.
static void check_total(loader *load, const md25_character *character) {
  enum { MAX_SKINNED_SURFACES = 1 << 21 };
  int64_t surfaces = 0;
  for (const part *p = character->parts; p < character->parts + character->part_count; p++) {
    for (int i = 0; i < p->model_count && !p->bones; i++) {
      const model *m = p->models[i].source;
      surfaces += m && m->mesh.surface_count > 1 ? m->mesh.surface_count : 1;
    }
  }
  if (surfaces * character->skin_count <= MAX_SKINNED_SURFACES) return;
  mdi_fail(load, (place){load->subject, 0},
           "its %d skins times its %lld surfaces are over the limit of %d; remove some",
           character->skin_count, (long long)surfaces, MAX_SKINNED_SURFACES);
}

void mdi_find_skins(const layout *found, md25_character *character,
                    const md25_character_options *options) {
  loader *load = found->files.load;
  image_search search = {.load = load};
  skin_target root = target_of(&search, found, 0, character->parts[0].models[0].source);
  // Skins are named even under no_skins, so that rules behave the same on a server.
  skin_list skins = name_skins(found, &root, character);
  chosen_skin choice = choose_skin(&root, &skins, options->skin);
  const char **names = mdi_keep(load, skins.count, sizeof *names);
  character->skins = memcpy(names, skins.names, (size_t)skins.count * sizeof *names);
  character->skin_count = skins.count;
  check_total(load, character);
  for (int i = 0; i < character->part_count; i++) {
    for (int j = 0; j < character->parts[i].model_count; j++) {
      part_model *m = &character->parts[i].models[j];
      if (character->parts[i].bones)
        m->by_skin = character->parts[character->parts[i].owner].models[0].by_skin;
      if (m->by_skin) continue;
      int surfaces = m->source ? m->source->mesh.surface_count : 0;
      skin_frames *by_skin = mdi_keep(load, skins.count, sizeof *by_skin);
      m->by_skin = by_skin;
      if (options->no_skins || surfaces == 0) {
        assign_no_images(load, surfaces, by_skin, skins.count);
        continue;
      }
      skin_target target = target_of(&search, found, i, m->source);
      resolve_skins(&target, character, choice.unlisted ? 0 : choice.index, by_skin);
      apply_choice(&target, choice, i == 0, by_skin);
    }
  }
  names[0] = skins.names[choice.index];
  names[choice.index] = skins.names[0];
  if (options->no_skins) return;
  character->icon = mdi_find_image(&search, root.character_folder, whole_text(names[0]), "_i");
  if (!character->icon)
    character->icon = mdi_find_image(&search, root.character_folder, whole_text("icon_"), names[0]);
}
