#include "load/skins/skins.h"

#include "base/path.h"
#include "load/skins/images.h"
#include "load/skins/numbered_skins.h"
#include "load/skins/player_skins.h"
#include "load/skins/surface_skins.h"

#include <string.h>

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
  if (mdi_span_is((span){stem.start + length, stem.length - length}, suffix))
    add_skin(skins, (span){stem.start, length});
}

// Returns whether there are any. A host that cannot list folders may have none.
static bool add_player_skins(skin_list *skins, const skin_target *root,
                             const md25_character *character) {
  file_list names = mdi_list_player_skins(root->search, root->character_folder, character);
  for (int i = 0; i < names.count; i++) add_skin(skins, whole_text(names.names[i]));
  return names.count > 0;
}

static void add_image_skins(skin_list *skins, const skin_target *root,
                            const md25_character *character) {
  if (is_player_body(root) && add_player_skins(skins, root, character)) return;
  const char *suffix = root->plan->skin_suffix;
  const char *own = root->source->mesh.surface_count > 0 ? mdi_find_fallback_image(root, 0) : NULL;
  if (own) add_skin_of(skins, own, suffix);
  if (mdi_find_image(root->search, root->character_folder, whole_text("default"), suffix))
    add_skin(skins, whole_text("default"));
  file_list files = mdi_list_files(root->character_folder, "", "");
  for (int i = 0; suffix[0] && i < files.count; i++) add_skin_of(skins, files.names[i], suffix);
}

static void add_file_skins(skin_list *skins, const skin_target *root) {
  for (skin_file_style style = 0; style < SKIN_FILE_STYLES; style++) {
    const char *prefix = mdi_skin_file_prefix(root, style),
               *usual = style == QUAKE3_STYLE ? "default" : "0";
    if (mdi_find_file(root->model_folder, mdi_format(skins->load, "%s%s.skin", prefix, usual)))
      add_skin(skins, whole_text(usual));
    file_list files = mdi_list_files(root->model_folder, prefix, ".skin");
    for (int i = 0; i < files.count; i++) {
      const char *name = files.names[i] + strlen(prefix);
      add_skin(skins, (span){name, (int)(strlen(name) - strlen(".skin"))});
    }
  }
}

// The default comes first: the first that character.lua lists, or a Quake 2 player's own choice, or
// the one that the root's model names, or "default", or else the first by name.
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
    add_skin(&skins, mdi_name_of_skin(stored->skins[i]));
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
           root->model_folder->prefix, mdi_skin_file_prefix(root, QUAKE3_STYLE), wanted,
           root->search->tried, mdi_advise(&nearest).text);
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

// A copy of a skin with one image, or NULL, on every surface that shows.
static skin_frames with_image(const skin_target *target, skin_frames base, const char *image) {
  md25_skin *surfaces =
      mdi_keep(target->search->load, target->source->mesh.surface_count, sizeof *surfaces);
  for (int i = 0; i < target->source->mesh.surface_count; i++) {
    surfaces[i] = base.skins[i];
    if (surfaces[i].hidden) continue;
    surfaces[i].image = image;
    surfaces[i].pixels = NULL;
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

static void assign_no_images(loader *load, int surfaces, skin_frames *by_skin, int count) {
  const md25_skin *none = mdi_keep(load, surfaces, sizeof *none);
  for (int i = 0; i < count; i++) by_skin[i] = (skin_frames){none, .frame_count = 1};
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
  skin_target root = mdi_skin_target(&search, found, 0, character->parts[0].models[0].source);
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
      skin_target target = mdi_skin_target(&search, found, i, m->source);
      mdi_resolve_skins(&target, character, choice.unlisted ? 0 : choice.index, by_skin);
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
