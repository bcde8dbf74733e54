#include "load/skins.h"

#include "base/path.h"

#include <stdio.h>
#include <string.h>

static const char *const image_types[] = {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".bmp"};

static bool is_image(const char *file) {
  for (int i = 0; i < COUNT_OF(image_types); i++) {
    if (mdi_ends_with(file, image_types[i])) return true;
  }
  return false;
}

// Tries each type of image, since models often name the wrong one.
static const char *find_image(const folder *files, span stem, const char *suffix) {
  for (int i = 0; i < COUNT_OF(image_types); i++) {
    char name[MAX_PATH_BYTES];
    snprintf(name, sizeof name, "%.*s%s%s", stem.length, stem.start, suffix, image_types[i]);
    const char *path = mdi_find_file(files, name);
    if (path) return path;
  }
  return NULL;
}

static span whole_text(const char *text) {
  return (span){text, (int)strlen(text)};
}

static const char *find_named_image(const folder *files, const char *name) {
  const char *exact = is_image(name) ? mdi_find_file(files, name) : NULL;
  if (exact || !name[0]) return exact;
  span stem = mdi_stem(name);
  if (stem.start[0] == '.') stem = (span){stem.start + 1, stem.length - 1}; // UFO: AI's ".body"
  return find_image(files, stem, "");
}

// Beside the model first, so that a copied folder wears its own images; then on the search path.
static const char *find_header_skin(const folder *files, const char *as_stored) {
  char *path = mdi_format(files->load, "%s", as_stored);
  mdi_confine_path(path);
  const char *name = mdi_file_name(path), *found = find_named_image(files, name);
  if (found || name == path) return found;
  folder elsewhere = mdi_open_folder(files->load, (span){path, (int)(name - path)});
  return find_named_image(&elsewhere, name);
}

// The image that a model wears when the character's skins have none for it.
static const char *find_own_image(const folder *home, const model *m) {
  const char *name = mdi_file_name(m->mesh.path), *found = NULL;
  span place_of_model = {m->mesh.path, (int)(name - m->mesh.path)}, stem = mdi_stem(name);
  folder files = mdi_span_is(place_of_model, home->prefix)
                     ? *home
                     : mdi_open_folder(home->load, place_of_model);
  for (int i = 0; i < m->skin_name_count && !found; i++) {
    found = find_header_skin(&files, m->skin_names[i]);
  }
  if (!found) found = find_image(&files, stem, "");
  for (char number[] = "0"; number[0] <= '9' && !found; number[0]++) {
    found = find_image(&files, stem, number); // faerie2.bmp
  }
  return found ? found : find_image(&files, whole_text("skin"), "");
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
  if (skins->count == MAX_LISTED) return;
  skins->names = mdi_extend(skins->load, skins->names, skins->count, sizeof *skins->names);
  skins->names[skins->count++] = mdi_format(skins->load, "%.*s", name.length, name.start);
}

// Adds the skin that an image is part of, if it is.
static void add_skin_of(skin_list *skins, const char *image, const char *suffix) {
  span stem = mdi_stem(image);
  int length = stem.length - (int)strlen(suffix);
  if (!is_image(image) || length <= 0) return;
  if (!mdi_span_is((span){stem.start + length, stem.length - length}, suffix)) return;
  bool icon = stem.length > 2 && mdi_span_is((span){stem.start + stem.length - 2, 2}, "_i");
  bool weapon = mdi_starts_with(stem.start, "w_") || mdi_span_is(stem, "weapon");
  if (!icon && (suffix[0] || !weapon)) add_skin(skins, (span){stem.start, length});
}

// The default is the first that character.lua lists, or that the root's model names, or "default",
// or else the first by name.
static void name_skins(const layout *found, md25_character *character) {
  const folder *files = &found->files;
  const char *suffix = found->plan.parts[0].skin_suffix;
  skin_list skins = {.load = files->load};
  for (int i = 0; i < found->plan.skin_count; i++)
    add_skin(&skins, whole_text(found->plan.skins[i]));
  if (suffix) {
    const char *own = find_own_image(files, character->parts[0].models[0].source);
    if (own) add_skin_of(&skins, own, suffix);
    if (find_image(files, whole_text("default"), suffix)) add_skin(&skins, whole_text("default"));
    for (int i = 0; i < files->count; i++) add_skin_of(&skins, files->names[i], suffix);
  }
  if (skins.count == 0) add_skin(&skins, whole_text("default"));
  const char **names = mdi_keep(files->load, skins.count, sizeof *names);
  character->skins = memcpy(names, skins.names, (size_t)skins.count * sizeof *names);
  character->skin_count = skins.count;
}

static void warn_of_missing_skin(const folder *files, const part_plan *plan, const model *m,
                                 const char *default_skin) {
  span stem = plan->skin_suffix ? whole_text(default_skin) : mdi_stem(m->mesh.path);
  const char *named = m->skin_name_count > 0 ? m->skin_names[0] : "";
  mdi_warn(files->load, (place){m->mesh.path, 0},
           "no skin found%s%s%s; put %.*s%s.tga beside it, or a .png, .jpg, .pcx or .bmp",
           named[0] ? " for \"" : "", named, named[0] ? "\"" : "", stem.length, stem.start,
           plan->skin_suffix ? plan->skin_suffix : "");
}

static void dress(const folder *files, const md25_character *character, const part_plan *plan,
                  const model *m, const char **images) {
  const char *given = plan->image ? mdi_find_file(files, plan->image) : NULL;
  if (plan->image && !given) {
    mdi_warn(files->load, plan->where, "the skin \"%s\" is not in %s; check its name", plan->image,
             files->prefix);
  }
  for (int i = 0; i < character->skin_count; i++) {
    images[i] = given;
    if (!given && plan->skin_suffix) {
      images[i] = find_image(files, whole_text(character->skins[i]), plan->skin_suffix);
    }
    if (!images[i]) images[i] = i == 0 ? find_own_image(files, m) : images[0];
  }
  if (!images[0] && !plan->image) warn_of_missing_skin(files, plan, m, character->skins[0]);
}

void mdi_find_skins(const layout *found, md25_character *character, bool wanted) {
  const folder *files = &found->files;
  name_skins(found, character); // always, so that rules read the same on a server
  if (wanted) character->icon = find_image(files, whole_text(character->skins[0]), "_i");
  for (int i = 0; i < character->part_count; i++) {
    for (int j = 0; j < character->parts[i].model_count; j++) {
      part_model *m = &character->parts[i].models[j];
      const char **images = mdi_keep(files->load, character->skin_count, sizeof *images);
      m->skins = images;
      if (wanted && m->source) dress(files, character, &found->plan.parts[i], m->source, images);
    }
  }
}
