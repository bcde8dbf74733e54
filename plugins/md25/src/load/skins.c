#include "load/skins.h"

#include "base/path.h"
#include "load/images.h"
#include "load/numbered_skins.h"

#include <string.h>

// One of a part's models, as skins are sought for it.
typedef struct wearer {
  image_search *search;
  const folder *home, *beside; // the character's folder, and the model's
  const folder *images;        // where its images are sought
  const part_plan *plan;
  const model *source;
  int numbered_skins; // how many it has
} wearer;

// Beside a ZYM in Nexuiz lies an image of the same name, which is its portrait for the menu.
static wearer wearer_of(image_search *search, const layout *found, int part_index, const model *m) {
  const folder *beside = mdi_folder_of(search->load, m->mesh.path);
  return (wearer){search,
                  &found->files,
                  beside,
                  m->names_from_top && mdi_is_in_game(beside) ? mdi_folder_of(search->load, "")
                                                              : beside,
                  &found->plan.parts[part_index],
                  m,
                  mdi_count_numbered_skins(search, m)};
}

// ---- One surface's image -----------------------------------------------------------------------

// The image that a surface wears when the character's skins have none for it.
static const char *find_own_image(const wearer *w, int surface) {
  const surface_names *names = &w->source->surfaces[surface];
  span stem = mdi_stem(w->source->mesh.path);
  const char *found = NULL;
  for (int i = 0; i < names->skin_count && !found; i++) {
    found = mdi_find_named_image(w->search, w->images, whole_text(names->skins[i]));
  }
  if (!found) found = mdi_find_image(w->search, w->images, stem, "");
  if (!found) found = mdi_find_image(w->search, w->images, whole_text("skin"), "");
  size_t worth_listing = strlen(w->search->tried);
  for (char number[] = "0"; number[0] <= '9' && !found; number[0]++) {
    found = mdi_find_image(w->search, w->images, stem, number); // faerie2.bmp
  }
  w->search->tried[worth_listing] = '\0';
  return found;
}

// Without a level of detail, such as the "_1" of lower_1.md3 or of its surfaces.
static span without_detail(span name) {
  bool has_level = name.length > 2 && name.start[name.length - 2] == '_';
  return has_level ? (span){name.start, name.length - 2} : name;
}

// Quake 3 calls one lower_red.skin, and DarkPlaces lower.md3_0.skin.
static const char *skin_file_prefix(const wearer *w, int style) {
  const char *path = w->source->mesh.path;
  span stem = style == 0 ? without_detail(mdi_stem(path)) : whole_text(mdi_file_name(path));
  return mdi_format(w->search->load, "%.*s_", stem.length, stem.start);
}

static name_pairs read_skin_file(const wearer *w, const char *skin) {
  loader *load = w->search->load;
  for (int style = 0; style < 2; style++) {
    const char *path =
        mdi_find_file(w->beside, mdi_format(load, "%s%s.skin", skin_file_prefix(w, style), skin));
    if (path && mdi_open(load, path)) return mdi_read_skin_file(load, path, load->file);
  }
  return (name_pairs){0};
}

static const name_pair *find_entry(name_pairs entries, const char *surface) {
  const name_pair *entry = mdi_find_pair(&entries, whole_text(surface));
  return entry ? entry : mdi_find_pair(&entries, without_detail(whole_text(surface)));
}

static span name_of_skin(const char *stored) {
  const char *name = stored + strlen(stored);
  while (name > stored && !strchr("/\\", name[-1])) name--;
  return mdi_stem(name + (name[0] == '.'));
}

static const char *find_skin_image(const wearer *w, int surface, const char *skin,
                                   name_pairs entries) {
  const surface_names *names = &w->source->surfaces[surface];
  const name_pair *entry = find_entry(entries, names->name);
  if (entry) return mdi_find_named_image(w->search, w->images, entry->image);
  if (w->plan->skin_suffix)
    return mdi_find_image(w->search, w->home, whole_text(skin), w->plan->skin_suffix);
  for (int i = 0; i < names->skin_count; i++) {
    if (!mdi_span_is(name_of_skin(names->skins[i]), skin)) continue;
    return mdi_find_named_image(w->search, w->images, whole_text(names->skins[i]));
  }
  return NULL;
}

// ---- Dressing ----------------------------------------------------------------------------------

static void warn_of_missing_image(const wearer *w, int surface) {
  const surface_names *names = &w->source->surfaces[surface];
  loader *load = w->search->load;
  const char *named = w->source->mesh.surface_count > 1 ? names->name
                      : names->skin_count > 0           ? names->skins[0]
                                                        : "";
  mdi_warn(load, (place){w->source->mesh.path, 0},
           "no skin found%s; tried %seach as " IMAGE_TYPES ". Add one of those",
           named[0] ? mdi_format(load, " for \"%s\"", named) : "", w->search->tried);
}

static const char *find_given_image(const wearer *w) {
  const char *given = mdi_find_file(w->home, w->plan->image);
  if (given) return given;
  mdi_warn(w->search->load, w->plan->where, "the skin \"%s\" is not in %s; check its name",
           w->plan->image, w->home->prefix);
  return NULL;
}

static bool is_opaque(const wearer *w, int surface, name_pairs entries) {
  if (!w->source->uses_shaders) return false;
  const surface_names *names = &w->source->surfaces[surface];
  const name_pair *entry = find_entry(entries, names->name);
  return !mdi_shader_uses_alpha(
      w->search, entry ? entry->image : whole_text(names->skin_count > 0 ? names->skins[0] : ""));
}

// Whether a skin should have an image of its own for a surface.
static bool is_promised(const wearer *w, int surface, name_pairs entries) {
  const name_pair *entry = find_entry(entries, w->source->surfaces[surface].name);
  return entry ? entry->image.length > 0 : w->plan->skin_suffix != NULL;
}

// The number of one of the model's numbered skins, or -1.
static int number_of_skin(const wearer *w, const char *skin) {
  int number = 0;
  const char *c = skin;
  while (is_digit(*c) && number < w->numbered_skins) number = number * 10 + (*c++ - '0');
  return c > skin && *c == '\0' && number < w->numbered_skins ? number : -1;
}

static md25_skin wear_own_image(const wearer *w, int surface, name_pairs entries) {
  const md25_mesh *mesh = &w->source->mesh;
  const char *image = find_own_image(w, surface);
  bool shows = mesh->surface_count == 1 || mesh->surfaces[surface].index_count > 0;
  if (!image && shows && !w->plan->image) warn_of_missing_image(w, surface);
  return (md25_skin){.image = image, .opaque = is_opaque(w, surface, entries)};
}

// Where a skin has nothing for a surface, it wears what it does in the `first`, which is NULL while
// that one is being made. But the one that the host has `chosen` shows what it lacks. `given` is
// NULL, or an image for every surface.
static outfit make_outfit(const wearer *w, const char *skin, const char *given, const outfit *first,
                          bool chosen) {
  name_pairs entries = read_skin_file(w, skin);
  md25_skin *worn = mdi_keep(w->search->load, w->source->mesh.surface_count, sizeof *worn);
  for (int i = 0; i < w->source->mesh.surface_count; i++) {
    w->search->tried[0] = '\0';
    const char *image = given ? given : find_skin_image(w, i, skin, entries);
    if (image) {
      worn[i] = (md25_skin){.image = image, .opaque = is_opaque(w, i, entries)};
    } else if (w->numbered_skins > 0) { // so this is its only surface
      int number = number_of_skin(w, skin);
      if (number < 0 && first) return *first;
      return mdi_numbered_outfit(w->search, w->source, number < 0 ? 0 : number);
    } else if (first && chosen && is_promised(w, i, entries)) {
      warn_of_missing_image(w, i);
    } else {
      worn[i] = first ? first->skins[i] : wear_own_image(w, i, entries);
    }
  }
  return (outfit){worn, .frame_count = 1};
}

static void dress(const wearer *w, const md25_character *character, int chosen, outfit *outfits) {
  const char *given = w->plan->image ? find_given_image(w) : NULL;
  for (int i = 0; i < character->skin_count; i++) {
    outfits[i] = make_outfit(w, character->skins[i], given, i > 0 ? outfits : NULL, i == chosen);
  }
}

static void leave_bare(loader *load, int surfaces, outfit *outfits, int count) {
  const md25_skin *none = mdi_keep(load, surfaces, sizeof *none);
  for (int i = 0; i < count; i++) outfits[i] = (outfit){none, .frame_count = 1};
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

static void add_image_skins(skin_list *skins, const wearer *root, const md25_character *character) {
  const char *suffix = root->plan->skin_suffix;
  const char *own = root->source->mesh.surface_count > 0 ? find_own_image(root, 0) : NULL;
  if (own) add_skin_of(skins, own, suffix);
  if (mdi_find_image(root->search, root->home, whole_text("default"), suffix))
    add_skin(skins, whole_text("default"));
  file_list files = mdi_list_files(root->home, "", "");
  for (int i = 0; i < files.count; i++) {
    const char *file = files.names[i];
    if (suffix[0] || !is_named_by_another_part(skins->load, character, file))
      add_skin_of(skins, file, suffix);
  }
}

static void add_file_skins(skin_list *skins, const wearer *root) {
  for (int style = 0; style < 2; style++) {
    const char *prefix = skin_file_prefix(root, style), *usual = style == 0 ? "default" : "0";
    if (mdi_find_file(root->beside, mdi_format(skins->load, "%s%s.skin", prefix, usual)))
      add_skin(skins, whole_text(usual));
    file_list files = mdi_list_files(root->beside, prefix, ".skin");
    for (int i = 0; i < files.count; i++) {
      const char *name = files.names[i] + strlen(prefix);
      add_skin(skins, (span){name, (int)(strlen(name) - strlen(".skin"))});
    }
  }
}

// The default is the first that character.lua lists, or that the root's model names, or "default",
// or else the first by name.
static skin_list name_skins(const layout *found, const wearer *root,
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
static const char *find_unlisted(const wearer *root, const skin_list *skins, const char *wanted) {
  const char *suffix = root->plan->skin_suffix;
  root->search->tried[0] = '\0';
  const char *image = suffix && suffix[0]
                          ? mdi_find_image(root->search, root->home, whole_text(wanted), suffix)
                          : mdi_find_named_image(root->search, root->beside, whole_text(wanted));
  if (image) return image;
  suggestion nearest = {.wanted = wanted};
  for (int i = 0; i < skins->count; i++) mdi_suggest(&nearest, skins->names[i]);
  mdi_warn(skins->load, (place){skins->load->subject, 0},
           "no skin \"%s\"; tried %s%s%s.skin, and %seach as " IMAGE_TYPES ". Did you mean \"%s\"?",
           wanted, root->beside->prefix, skin_file_prefix(root, 0), wanted, root->search->tried,
           nearest.best);
  return NULL;
}

// The skin that the host asked for. It is worked out as one of the list, then moved to the front.
typedef struct choice {
  int index;
  bool unlisted;
  const char *image; // the first part's, if it is unlisted. Without one, nothing has an image
} choice;

static choice choose_skin(const wearer *root, skin_list *skins, const char *asked) {
  choice made = {0};
  if (!asked || !asked[0]) return made;
  char *wanted = mdi_format(skins->load, "%s", asked);
  mdi_confine_path(wanted);
  while (made.index < skins->count && !mdi_same_name(skins->names[made.index], wanted))
    made.index++;
  if (made.index < skins->count) return made;
  made = (choice){made.index, true, find_unlisted(root, skins, wanted)};
  skins->names = mdi_extend(skins->load, skins->names, skins->count, sizeof *skins->names);
  skins->names[skins->count++] = wanted;
  return made;
}

// `image` may be NULL.
static outfit with_image(const wearer *w, outfit base, const char *image) {
  md25_skin *worn = mdi_keep(w->search->load, w->source->mesh.surface_count, sizeof *worn);
  for (int i = 0; i < w->source->mesh.surface_count; i++) {
    worn[i] = (md25_skin){.image = image, .opaque = base.skins[i].opaque};
  }
  return (outfit){worn, .frame_count = 1};
}

static void apply_choice(const wearer *w, choice made, bool first_part, outfit *outfits) {
  outfit chosen = outfits[made.index];
  if (made.unlisted && (first_part || !made.image)) chosen = with_image(w, chosen, made.image);
  outfits[made.index] = outfits[0];
  outfits[0] = chosen;
}

// Each skin is worked out for each surface, and the limits of the two multiply to billions.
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
  wearer root = wearer_of(&search, found, 0, character->parts[0].models[0].source);
  skin_list skins =
      name_skins(found, &root, character); // always, so that rules read the same on a server
  choice made = choose_skin(&root, &skins, options->skin);
  const char **names = mdi_keep(load, skins.count, sizeof *names);
  character->skins = memcpy(names, skins.names, (size_t)skins.count * sizeof *names);
  character->skin_count = skins.count;
  check_total(load, character);
  for (int i = 0; i < character->part_count; i++) {
    for (int j = 0; j < character->parts[i].model_count; j++) {
      part_model *m = &character->parts[i].models[j];
      if (character->parts[i].bones)
        m->outfits = character->parts[character->parts[i].owner].models[0].outfits;
      if (m->outfits) continue;
      int surfaces = m->source ? m->source->mesh.surface_count : 0;
      outfit *outfits = mdi_keep(load, skins.count, sizeof *outfits);
      m->outfits = outfits;
      if (options->no_skins || surfaces == 0) {
        leave_bare(load, surfaces, outfits, skins.count);
        continue;
      }
      wearer w = wearer_of(&search, found, i, m->source);
      dress(&w, character, made.unlisted ? 0 : made.index, outfits);
      apply_choice(&w, made, i == 0, outfits);
    }
  }
  names[0] = skins.names[made.index];
  names[made.index] = skins.names[0];
  if (options->no_skins) return;
  character->icon = mdi_find_image(&search, root.home, whole_text(names[0]), "_i");
  if (!character->icon)
    character->icon = mdi_find_image(&search, root.home, whole_text("icon_"), names[0]);
}
