#include "split/source/skin_choice.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/image.h"
#include "plugins/files/src/path.h"
#include "split/source/file_facts.h"
#include "split/source/skin_files.h"

#include <SDL_bits.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_ICON = 512, SMALLEST_SCREEN = 480 }; // pixels on a side

typedef struct candidate {
  char *path, *stem;
  image_size size;
  char *fault; // why it is no skin, whatever its name and size; or NULL
  bool by_user, is_skin;
} candidate;

// The images that may be one model's skins.
typedef struct candidates {
  const source_player *player;
  const source_model *model;
  md2_facts header;
  candidate *items; // with room for those named, those beside it and the one that it wears
  int count;
} candidates;

// ---- Sizes -------------------------------------------------------------------------------------

static bool is_same_size(image_size a, image_size b) {
  return a.width == b.width && a.height == b.height;
}

// Both sides are powers of two, as artists make textures and as no camera or screen is.
static bool is_texture_size(image_size size) {
  return SDL_HasExactlyOneBitSet32((Uint32)size.width) &&
         SDL_HasExactlyOneBitSet32((Uint32)size.height);
}

// To within the rounding of one side.
static bool has_proportions(image_size a, image_size b) {
  int64_t error = llabs((int64_t)a.width * b.height - (int64_t)a.height * b.width);
  return b.width > 0 && b.height > 0 && error < SDL_max(b.width, b.height);
}

// Whether the proportions are a skin's, and could not as well be a photograph's or a screen's.
static bool is_rescaled(image_size size, image_size skin) {
  static const image_size screens[] = {{4, 3}, {5, 4}, {3, 2}, {16, 10}, {16, 9}};
  if (!has_proportions(size, skin)) return false;
  int longer = SDL_max(size.width, size.height), shorter = SDL_min(size.width, size.height);
  if (longer == shorter) return size.width % skin.width == 0 || skin.width % size.width == 0;
  for (int i = 0; shorter >= SMALLEST_SCREEN && i < COUNT_OF(screens); i++) {
    if (longer * screens[i].height == shorter * screens[i].width) return false;
  }
  return true;
}

static bool has_skin_shape(const candidates *all, const candidate *image) {
  return is_texture_size(image->size) || has_proportions(image->size, all->header.skin_size);
}

// ---- Names -------------------------------------------------------------------------------------

static bool is_same_name(const char *a, const char *b) {
  return SDL_strcasecmp(a, b) == 0;
}

static bool is_icon_of(const char *file, const char *stem) {
  return skin_is_image(file) && text_starts_with(file, stem) &&
         text_starts_with(file + strlen(stem), "_i.");
}

// The model lists a skin of this name, or there is an icon for it, as Quake 2's menu requires.
static bool is_declared(const candidates *all, const char *stem) {
  for (int i = 0; i < all->header.skins.count; i++) {
    char *listed = skin_stem(all->header.skins.names[i]);
    bool same = is_same_name(listed, stem);
    free(listed);
    if (same) return true;
  }
  for (int i = 0; i < all->player->files.count; i++) {
    if (is_icon_of(all->player->files.names[i], stem)) return true;
  }
  return false;
}

// The names that the plugin tries for faerie.md2: faerie, faerie2, skin and default. The last two
// are the body's, and never a weapon's.
static bool is_usual_name(const candidates *all, const char *stem) {
  char *model = skin_stem(all->model->shape.mesh->path);
  const char *rest = text_starts_with(stem, model) ? stem + strlen(model) : "none";
  free(model);
  if (strlen(rest) == (SDL_isdigit(*rest) ? 1 : 0)) return true;
  return all->model == &all->player->body &&
         (is_same_name(stem, "skin") || is_same_name(stem, "default"));
}

static bool is_icon_or_weapon_skin(const source_player *player, const char *path,
                                   const char *stem) {
  for (int i = 0; i < player->weapon_count; i++) {
    const char *image = player->weapons[i].loaded.image;
    if (image && strcmp(image, path) == 0) return true;
  }
  return text_ends_with(stem, "_i") || text_starts_with(stem, "w_") ||
         text_starts_with(stem, "a_") || is_same_name(stem, "weapon");
}

// ---- Gathering ---------------------------------------------------------------------------------

// Returns false after reporting that the file cannot be read. Free `fault` either way.
static bool examine(const source_player *player, candidate *image) {
  buffer file = {0};
  if (!source_read(player, image->path, &file)) return false;
  bool is_photograph = !image->by_user && jpeg_names_a_camera(file.bytes, file.size);
  SDL_Surface *pixels =
      image_decode((input_file){(char *)file.bytes, file.size, "it is empty"}, image->path);
  if (!pixels) {
    image->fault = text_format("it cannot be read as an image (%s)", SDL_GetError());
    return true;
  }
  image->size = (image_size){pixels->w, pixels->h};
  if (is_photograph) image->fault = text_copy("a camera took it");
  SDL_FreeSurface(pixels);
  return true;
}

static const candidate *find_candidate(const candidates *all, const char *path) {
  for (const candidate *image = all->items; image < all->items + all->count; image++) {
    if (is_same_name(path_file_name(image->path), path_file_name(path))) return image;
  }
  return NULL;
}

static bool add_candidate(candidates *all, const char *path, bool by_user) {
  if (find_candidate(all, path)) return true;
  candidate *image = &all->items[all->count++];
  *image = (candidate){.path = text_copy(path), .stem = skin_stem(path), .by_user = by_user};
  if (!examine(all->player, image)) return false;
  return !by_user || !image->fault || FAIL(path_for_display(path), 0, "%s", image->fault);
}

// `typed` is a file beside the model, with or without its ending, or else a path.
static bool add_named(candidates *all, const char *typed) {
  const source_player *player = all->player;
  char *path = NULL;
  for (int i = 0; !path && i < player->files.count; i++) {
    const char *file = player->files.names[i];
    char *stem = skin_stem(file);
    if (is_same_name(file, typed) || (skin_is_image(file) && is_same_name(stem, typed))) {
      path = path_join(player->folder, file);
    }
    free(stem);
  }
  if (!path) path = host_locate(player->owner, typed, "image");
  bool added = path && (skin_is_image(path)
                            ? add_candidate(all, path, true)
                            : FAIL(typed, 0, "a skin must be a TGA, PNG, JPEG, PCX or BMP file"));
  free(path);
  return added;
}

// A tris.md2 has its folder to itself. Beside any other model, images may be anyone's.
static bool owns_folder(const candidates *all) {
  return is_same_name(path_file_name(all->model->shape.mesh->path), "tris.md2");
}

static bool add_images_beside(candidates *all) {
  const source_player *player = all->player;
  bool added = !all->model->image || add_candidate(all, all->model->image, false);
  for (int i = 0; added && i < player->files.count; i++) {
    char *path = path_join(player->folder, player->files.names[i]), *stem = skin_stem(path);
    bool wanted =
        owns_folder(all) ? !is_icon_or_weapon_skin(player, path, stem) : is_usual_name(all, stem);
    if (wanted && skin_is_image(path)) added = add_candidate(all, path, false);
    free(stem);
    free(path);
  }
  return added;
}

// ---- Judging -----------------------------------------------------------------------------------

// grunt.jpg beside grunt.pcx is often a screenshot of that skin.
static bool has_likelier_namesake(const candidates *all, const candidate *image) {
  for (const candidate *other = all->items; other < all->items + all->count; other++) {
    if (!other->fault && is_same_name(other->stem, image->stem) && has_skin_shape(all, other))
      return !has_skin_shape(all, image);
  }
  return false;
}

static bool fits_model(const candidates *all, const candidate *image) {
  image_size wanted = all->header.skin_size;
  if (image->by_user || is_same_size(image->size, wanted) || is_rescaled(image->size, wanted))
    return true;
  if (is_declared(all, image->stem)) return !has_likelier_namesake(all, image);
  return is_usual_name(all, image->stem) && has_skin_shape(all, image);
}

// A model's header may be wrong about its skins' size, so the skins found so far count as well.
static bool resembles_a_skin(const candidates *all, const candidate *image) {
  for (const candidate *skin = all->items; skin < all->items + all->count; skin++) {
    if (!skin->is_skin || skin->by_user) continue;
    bool replaces_it = is_same_name(image->stem, skin->stem) &&
                       (has_skin_shape(all, image) || has_proportions(image->size, skin->size));
    if (replaces_it || is_same_size(image->size, skin->size)) return true;
  }
  return false;
}

// The last resort, for a model that would have no skin at all.
static bool could_be_the_skin(const candidates *all, const candidate *image) {
  return !owns_folder(all) || has_skin_shape(all, image) || is_usual_name(all, image->stem);
}

static const candidate *first_skin(const candidates *all) {
  for (const candidate *image = all->items; image < all->items + all->count; image++) {
    if (image->is_skin) return image;
  }
  return NULL;
}

static void mark_skins(candidates *all) {
  candidate *end = all->items + all->count;
  for (candidate *image = all->items; image < end; image++) {
    image->is_skin = !image->fault && fits_model(all, image);
  }
  for (candidate *image = all->items; image < end && !first_skin(all); image++) {
    image->is_skin = !image->fault && could_be_the_skin(all, image);
  }
  for (bool gained = true; gained;) {
    gained = false;
    for (candidate *image = all->items; image < end; image++) {
      if (image->is_skin || image->fault || !resembles_a_skin(all, image)) continue;
      image->is_skin = gained = true;
    }
  }
}

// ---- The result --------------------------------------------------------------------------------

// `advise` is false for an image that --skin would not bring in.
static void warn_left_out(const source_player *player, const candidate *image, const char *reason,
                          bool advise) {
  char *file = search_path_describe(&player->owner->search, image->path);
  report(MD25_WARNING, file, 0,
         advise && image->size.width > 0 ? "left out, since %s; if it is a skin, add --skin \"%s\""
                                         : "left out, since %s",
         reason, path_file_name(image->path));
  free(file);
}

static void warn_of_misfit(const candidates *all, const candidate *image) {
  char *misfit =
      text_format("at %dx%d it does not fit the model, whose skins are %dx%d", image->size.width,
                  image->size.height, all->header.skin_size.width, all->header.skin_size.height);
  warn_left_out(all->player, image, image->fault ? image->fault : misfit,
                all->model == &all->player->body);
  free(misfit);
}

static bool choose_icons(source_player *player, const char *stem) {
  bool read = true;
  for (int i = 0; read && i < player->files.count; i++) {
    if (!is_icon_of(player->files.names[i], stem)) continue;
    candidate icon = {.path = path_join(player->folder, player->files.names[i])};
    read = examine(player, &icon);
    bool large = SDL_max(icon.size.width, icon.size.height) > LARGEST_ICON;
    if (icon.fault || large) {
      warn_left_out(player, &icon, icon.fault ? icon.fault : "it is too large for an icon", false);
    } else {
      name_set_add(&player->icons, icon.path);
    }
    free(icon.fault);
    free(icon.path);
  }
  return read;
}

static bool keep_skins(source_player *player, source_model *model, const candidates *all) {
  const candidate *worn = model->image ? find_candidate(all, model->image) : NULL;
  const candidate *chosen = worn && worn->is_skin ? worn : first_skin(all);
  free(model->image);
  model->image = chosen ? text_copy(chosen->path) : NULL;
  name_set stems = {0}; // whose icons have been seen to
  bool kept = true;
  for (const candidate *image = all->items; kept && image < all->items + all->count; image++) {
    if (!owns_folder(all) && !image->by_user && image != worn && image != chosen) continue;
    if (!image->is_skin) warn_of_misfit(all, image);
    if (!image->is_skin || model != &player->body) continue;
    name_set_add(&player->skins, image->path);
    kept = !name_set_add(&stems, image->stem) || choose_icons(player, image->stem);
  }
  name_set_clear(&stems);
  return kept;
}

static bool choose_for(source_player *player, source_model *model, const char *const *named,
                       int named_count) {
  buffer file = {0};
  bool done = source_read(player, model->shape.mesh->path, &file);
  candidates all = {player, model, .header = md2_facts_read(file.bytes, file.size)};
  model->skin_size = all.header.skin_size;
  model->named_skin = text_copy(all.header.first_skin);
  all.items = allocate((size_t)named_count + (size_t)player->files.count + 1, sizeof *all.items);
  for (int i = 0; done && i < named_count; i++) done = add_named(&all, named[i]);
  done = done && add_images_beside(&all);
  if (done) mark_skins(&all);
  done = done && keep_skins(player, model, &all);
  for (int i = 0; i < all.count; i++) {
    free(all.items[i].path);
    free(all.items[i].stem);
    free(all.items[i].fault);
  }
  free(all.items);
  name_set_clear(&all.header.skins);
  free(file.bytes);
  return done;
}

bool skins_choose(source_player *player, const char *const *named, int named_count) {
  bool done = choose_for(player, &player->body, named, named_count);
  for (int i = 0; done && i < player->weapon_count; i++) {
    done = choose_for(player, &player->weapons[i].loaded, NULL, 0);
  }
  return done;
}
