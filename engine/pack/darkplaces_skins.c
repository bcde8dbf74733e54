#include "base/memory.h"
#include "base/text.h"
#include "pack/darkplaces.h"
#include "plugins/files/src/path.h"
#include "plugins/md25/src/base/bytes.h"
#include "write/md2_rewrite.h"
#include "write/names.h"
#include "write/skin_format.h"
#include "write/skin_writer.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SKINS = 256, LONGEST_PATH = 127, NAME_SIZE = 64 };

typedef struct skin_work {
  package *packed;
  path_map images; // for each image that has been seen, its name now
} skin_work;

// ---- Images ------------------------------------------------------------------------------------

// DarkPlaces drops a name's ending, and tries these in order.
static const char *const endings[] = {".tga", ".png", ".jpg", ".pcx"};

static bool is_found_first(const package *packed, const char *image) {
  int stem = name_stem_length(image);
  for (int i = 0; i < COUNT_OF(endings); i++) {
    char *name = text_format("%.*s%s", stem, image, endings[i]);
    bool there = package_file(packed, name) != NULL;
    free(name);
    if (there) return strcmp(image + stem, endings[i]) == 0;
  }
  return false;
}

// DarkPlaces takes more kinds of TGA than Quake does: any but those of 15 or 16 bits.
static bool is_readable(const char *image, const buffer *file) {
  enum { TGA_DEPTH = 16 };
  if (!text_ends_with(image, ".tga")) return skin_format_of(image, file) != SKIN_OTHER;
  return file->bytes[TGA_DEPTH] != 15 && file->bytes[TGA_DEPTH] != 16;
}

static bool has_alpha(const SDL_Surface *pixels) {
  for (int y = 0; y < pixels->h; y++) {
    const uint8_t *row = (const uint8_t *)pixels->pixels + (size_t)y * (size_t)pixels->pitch;
    for (int x = 0; x < pixels->w; x++) {
      if (row[4 * x + 3] != 255) return true;
    }
  }
  return false;
}

static const char *fault_in_image(const package *packed, const md25_skin *skin,
                                  const SDL_Surface *pixels) {
  if (!is_found_first(packed, skin->image)) return "DarkPlaces would not find it by that ending";
  if (!is_readable(skin->image, package_file(packed, skin->image)))
    return "DarkPlaces cannot read this kind of image";
  return skin->opaque && has_alpha(pixels) ? "DarkPlaces would see through it where it has alpha"
                                           : NULL;
}

// The same name as a TGA, unless that is another image's. The caller frees it.
static char *name_as_tga(const package *packed, const char *image) {
  int stem = name_stem_length(image);
  char *name = text_format("%.*s.tga", stem, image);
  if (SDL_strcasecmp(name, image) == 0 || !package_file(packed, name)) return name;
  free(name);
  return text_format("%.*s_%s.tga", stem, image, image + stem + 1);
}

// Returns its name now, for the caller to free.
static char *convert_image(package *packed, const md25_skin *skin) {
  SDL_Surface *pixels = skin_decode(skin->image, package_file(packed, skin->image));
  if (!pixels) package_refuse(packed, skin->image, "cannot read it: %s", SDL_GetError());
  const char *fault = pixels ? fault_in_image(packed, skin, pixels) : NULL;
  char *name = fault ? name_as_tga(packed, skin->image) : text_copy(skin->image);
  if (fault) {
    package_converts(packed, skin->image, "%s; pack writes it as %s", fault, path_file_name(name));
    package_remove(packed, skin->image);
    package_put(packed, name, skin_encode_tga(pixels, skin->opaque));
  }
  if (strlen(name) > LONGEST_PATH || strchr(name, '"')) {
    package_refuse(packed, skin->image,
                   "DarkPlaces takes a path of %d bytes, with no quote in it; "
                   "rename it",
                   LONGEST_PATH);
  }
  SDL_FreeSurface(pixels);
  return name;
}

// NULL if the skin has no file.
static const char *image_of(skin_work *self, const md25_skin *skin) {
  if (!skin->image) return NULL;
  const char *name = path_map_find(&self->images, skin->image);
  return name ? name : path_map_add(&self->images, skin->image, convert_image(self->packed, skin));
}

// ---- Surfaces' names ---------------------------------------------------------------------------

static bool starts_as(const buffer *file, const char *signature) {
  return file->size >= 4 && memcmp(file->bytes, signature, 4) == 0;
}

// Past the end it is 0.
static size_t word_at(const buffer *file, size_t at) {
  return at + 4 <= file->size ? read_u32(file->bytes + at) : 0;
}

// What a .skin file calls a surface of an MD2 or an MD3. The caller frees it.
static char *name_surface(const buffer *model, int surface) {
  enum { SURFACES_AT = 100, SURFACE_NAME = 4, SURFACE_SIZE = 104 };
  if (!starts_as(model, "IDP3")) return text_copy("default");
  size_t at = word_at(model, SURFACES_AT);
  for (int i = 0; i < surface; i++) at += word_at(model, at + SURFACE_SIZE);
  bool inside = at + SURFACE_NAME + NAME_SIZE <= model->size;
  return inside ? text_slice((const char *)model->bytes + at + SURFACE_NAME, NAME_SIZE)
                : text_copy("");
}

// ---- MD2 and MD3: lists of skins ---------------------------------------------------------------

// Too high a number means skin 0, so the last skins need no file if they add nothing to the first.
static int count_skins(skin_work *self, const package_model *model) {
  int count = 0;
  for (int skin = 0; skin < self->packed->skin_count; skin++) {
    for (int i = 0; i < model->mesh->surface_count; i++) {
      const char *image = image_of(self, &model->skins[skin][i]);
      if (model->skins[skin][i].hidden != (skin > 0 && model->skins[0][i].hidden)) count = skin + 1;
      if (image && (skin == 0 || image != image_of(self, &model->skins[0][i]))) count = skin + 1;
    }
  }
  return count;
}

// Whether a file has the path of each of a skin's images, as DarkPlaces would look for it on disk.
static bool names_images(skin_work *self, const buffer *file, const package_model *model,
                         int skin) {
  bool named = file != NULL;
  for (int i = 0; named && i < model->mesh->surface_count; i++) {
    const char *image = image_of(self, &model->skins[skin][i]);
    size_t length = image ? (size_t)name_stem_length(image) : 0;
    named = !image;
    for (size_t at = 0; !named && at + length <= file->size; at++) {
      named = memcmp(file->bytes + at, image, length) == 0 &&
              (at == 0 || file->bytes[at - 1] < ' ' || strchr(" ,\"", file->bytes[at - 1])) &&
              (at + length == file->size || strchr(".\" \t\r\n", file->bytes[at + length]));
    }
  }
  return named;
}

static char *name_skin_file(const package_model *model, int skin) {
  return text_format("%s_%d.skin", model->mesh->path, skin);
}

// md25 lists numbered files as skins too, by their numbers.
static bool has_skin_files(skin_work *self, const package_model *model, int count) {
  bool has = true;
  for (int skin = 0; has && skin < count; skin++) {
    char *end = NULL;
    long number = strtol(self->packed->skin_names[skin], &end, 10);
    char *name = name_skin_file(model, *end == '\0' && number < MOST_SKINS ? (int)number : skin);
    char *first = name_skin_file(model, 0);
    const buffer *file = package_file(self->packed, name);
    has = names_images(self, file ? file : package_file(self->packed, first), model, skin);
    free(first);
    free(name);
  }
  return has;
}

static void write_skin_file(skin_work *self, const package_model *model, int skin) {
  buffer text = {0};
  for (int i = 0; i < model->mesh->surface_count; i++) {
    const md25_skin *worn = &model->skins[skin][i];
    const char *image = worn->hidden ? "common/nodraw" : image_of(self, worn);
    char *surface = name_surface(package_file(self->packed, model->mesh->path), i);
    if (image && !strpbrk(surface, "\"\r\n"))
      buffer_print(&text, "\"%s\",\"%s\"\n", surface, image);
    free(surface);
  }
  char *name = name_skin_file(model, skin);
  package_remove(self->packed, name);
  package_put(self->packed, name, text);
  free(name);
}

static bool have_one_stem(const char *a, const char *b) {
  return name_stem_length(a) == name_stem_length(b) &&
         strncmp(a, b, (size_t)name_stem_length(a)) == 0;
}

// md25 may list a header's names as further skins, so those past its end need only be in it.
static bool header_lists(const md2_skins *header, const md2_skins *wanted) {
  bool lists = true;
  for (int skin = 0; lists && skin < wanted->count; skin++) {
    lists = skin < header->count && have_one_stem(header->names[skin], wanted->names[skin]);
    for (int i = 0; skin >= header->count && i < header->count; i++) {
      lists |= have_one_stem(header->names[i], wanted->names[skin]);
    }
  }
  return lists;
}

static void say_unfound(const skin_work *self, const package_model *model, int count,
                        const char *place) {
  package_converts(self->packed, model->mesh->path,
                   "DarkPlaces would not find %s; pack names %s in %s",
                   count > 1 ? "all its skins" : "its skin", count > 1 ? "them" : "it", place);
}

// Returns false if it is no MD2, or its header has no room.
static bool list_in_header(skin_work *self, const package_model *model, int count) {
  const buffer *file = package_file(self->packed, model->mesh->path);
  md2_contents md2;
  bool listed = md2_read(&md2, file->bytes, file->size);
  md2_skins wanted = {0};
  for (int skin = 0; listed && skin < count; skin++) {
    const char *image = image_of(self, model->skins[skin]);
    listed = image && md2_skins_add(&wanted, image);
  }
  if (listed && !header_lists(&md2.skins, &wanted)) {
    say_unfound(self, model, count, "its header");
    package_put(self->packed, model->mesh->path, md2_rewrite(&md2, &wanted));
  }
  md2_contents_free(&md2);
  return listed;
}

// DarkPlaces reads a model's header only if it has no numbered file.
static bool header_serves(skin_work *self, const package_model *model, int count) {
  for (int i = 0; i < model->mesh->surface_count; i++) {
    if (model->skins[0][i].hidden) return false;
  }
  char *first = name_skin_file(model, 0);
  const buffer *file = package_file(self->packed, model->mesh->path);
  bool serves = !package_file(self->packed, first) &&
                (starts_as(file, "IDP2") ? list_in_header(self, model, count)
                                         : count == 1 && names_images(self, file, model, 0));
  free(first);
  return serves;
}

static void number_skins(skin_work *self, const package_model *model, int count) {
  if (header_serves(self, model, count) || has_skin_files(self, model, count)) return;
  if (count > MOST_SKINS) {
    package_refuse(self->packed, model->mesh->path,
                   "it has %d skins, and DarkPlaces takes %d; remove some", count, MOST_SKINS);
    return;
  }
  say_unfound(self, model, count, "numbered .skin files");
  for (int skin = 0; skin < count; skin++) write_skin_file(self, model, skin);
}

// ---- Other formats: the image goes where the model says ----------------------------------------

// The word among a model's bytes whose file name is an image's, for the caller to free; or NULL.
static char *find_named_path(const buffer *model, const char *image) {
  const char *name = path_file_name(image), *bytes = (const char *)model->bytes;
  size_t length = (size_t)name_stem_length(name);
  for (size_t at = 0; at + length < model->size; at++) {
    if (SDL_strncasecmp(bytes + at, name, length) != 0 || !strchr(". \r\n", bytes[at + length]))
      continue;
    size_t start = at;
    while (start > 0 && bytes[start - 1] > ' ') start--;
    if (start == at || bytes[at - 1] == '/') return text_slice(bytes + start, at + length - start);
  }
  return NULL;
}

static void place_image(skin_work *self, const package_model *model, const md25_skin *skin) {
  package *packed = self->packed;
  const char *image = image_of(self, skin);
  char *stem = image ? find_named_path(package_file(packed, model->mesh->path), image) : NULL;
  char *name = stem ? text_format("%s%s", stem, image + name_stem_length(image)) : NULL;
  if (image && (!name || path_is_on_disk(name) || path_climbs(name) || strpbrk(name, ":\\"))) {
    package_refuse(packed, model->mesh->path,
                   "it does not name its skin %s by a path from the "
                   "game's top, so DarkPlaces cannot find that; export it with one",
                   image);
  } else if (image && !package_file(packed, name)) {
    package_converts(packed, model->mesh->path,
                     "DarkPlaces seeks its skin at %s; pack puts a copy there", name);
    buffer copy = {0};
    buffer_bytes(&copy, package_file(packed, image)->bytes, package_file(packed, image)->size);
    package_put(packed, name, copy);
  }
  free(name);
  free(stem);
}

// An MDL has its skins inside it, or in files that DarkPlaces finds as md25 does.
static void convert_model(skin_work *self, const package_model *model) {
  int count = count_skins(self, model);
  const buffer *file = package_file(self->packed, model->mesh->path);
  if (count == 0 || starts_as(file, "IDPO")) return;
  if (starts_as(file, "IDP2") || starts_as(file, "IDP3")) {
    number_skins(self, model, count);
  } else if (!has_skin_files(self, model, count)) {
    for (int i = 0; i < model->mesh->surface_count; i++)
      place_image(self, model, &model->skins[0][i]);
  }
}

void darkplaces_convert_skins(package *packed) {
  skin_work work = {.packed = packed};
  for (int i = 0; i < packed->model_count; i++) convert_model(&work, &packed->models[i]);
  path_map_clear(&work.images, free);
}
