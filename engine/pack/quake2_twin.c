#include "pack/quake2_twin.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"
#include "write/atlas.h"
#include "write/md2_from_mesh.h"
#include "write/skin_writer.h"

#include <stdlib.h>
#include <string.h>

typedef struct twin {
  package *packed;
  const package_model *model;
  const md25_mesh *mesh;
  int *cell_of;  // for each surface; -1 if it has no triangles
  int *surfaces; // for each cell, the first that is in it
  atlas joined;
  float *texcoords; // for each of the mesh's indices
  md2_skins header;
} twin;

static bool is_same_image(const md25_skin *a, const md25_skin *b) {
  if (a->image && b->image) return strcmp(a->image, b->image) == 0;
  return !a->image && !b->image && a->pixels == b->pixels;
}

// A tall file is scaled as it is for a model that wears it whole, so that the result is the same
// whether or not that has happened yet. Returns NULL after reporting an error.
static SDL_Surface *read_image(const twin *self, int skin, int cell) {
  const md25_skin *worn = &self->model->skins[skin][self->surfaces[cell]];
  if (!worn->image) return worn->pixels ? skin_from_pixels(worn->pixels) : skin_create(1, 1);
  SDL_Surface *image = quake2_skin_decode(self->packed, worn->image);
  if (!image || image->h <= MD2_MAX_SKIN_HEIGHT) return image;
  SDL_Surface *shorter = skin_resize(image, image->w, MD2_MAX_SKIN_HEIGHT);
  SDL_FreeSurface(image);
  return shorter;
}

// ---- Cells: surfaces that wear the same image in every skin ------------------------------------

static bool always_dress_alike(const twin *self, int a, int b) {
  for (int i = 0; i < self->packed->skin_count; i++) {
    if (!is_same_image(&self->model->skins[i][a], &self->model->skins[i][b])) return false;
  }
  return true;
}

static int find_cell(twin *self, int surface) {
  for (int i = 0; i < self->joined.cell_count; i++) {
    if (always_dress_alike(self, self->surfaces[i], surface)) return i;
  }
  self->surfaces[self->joined.cell_count] = surface;
  self->joined.cells[self->joined.cell_count] =
      (atlas_cell){.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
  return self->joined.cell_count++;
}

static void add_surface(twin *self, int index) {
  const md25_surface *surface = &self->mesh->surfaces[index];
  self->cell_of[index] = surface->index_count > 0 ? find_cell(self, index) : -1;
  for (int i = surface->first_index; i < surface->first_index + surface->index_count; i++) {
    atlas_cell *cell = &self->joined.cells[self->cell_of[index]];
    for (int axis = 0; axis < 2; axis++) {
      float texcoord = self->mesh->texcoords[2 * self->mesh->indices[i] + (uint32_t)axis];
      self->texcoords[2 * i + axis] = texcoord;
      cell->low[axis] = fminf(cell->low[axis], texcoord);
      cell->high[axis] = fmaxf(cell->high[axis], texcoord);
    }
  }
}

static bool measure_cells(twin *self) {
  for (int i = 0; i < self->joined.cell_count; i++) {
    SDL_Surface *image = read_image(self, 0, i);
    if (!image) return false;
    self->joined.cells[i].image_size = (SDL_Point){image->w, image->h};
    SDL_FreeSurface(image);
  }
  return true;
}

// ---- One image, which needs no atlas -----------------------------------------------------------

static bool has_one_file_a_skin(const twin *self) {
  bool has = self->joined.cell_count == 1;
  for (int i = 0; has && i < self->packed->skin_count; i++) {
    has = self->model->skins[i][self->surfaces[0]].image != NULL;
  }
  return has;
}

static bool list_files(twin *self, quake2_skins *skins) {
  self->header.width = self->joined.cells[0].image_size.x;
  self->header.height = self->joined.cells[0].image_size.y;
  for (int i = 0; i < self->packed->skin_count; i++) {
    const char *name = quake2_skin_convert(skins, self->model->skins[i][self->surfaces[0]].image);
    if (!name || !quake2_skin_list(self->packed, self->mesh->path, name, &self->header))
      return false;
  }
  return true;
}

// ---- An atlas for each skin --------------------------------------------------------------------

static bool repeats_earlier_skin(const twin *self, int skin) {
  const md25_skin *const *skins = self->model->skins;
  for (int earlier = 0; earlier < skin; earlier++) {
    int i = 0;
    while (i < self->mesh->surface_count && is_same_image(&skins[earlier][i], &skins[skin][i])) i++;
    if (i == self->mesh->surface_count) return true;
  }
  return false;
}

// "red_lower.md3.tga", beside the model. A skin's name is the user's text, and may be no file's.
static char *name_atlas(const twin *self, int skin) {
  const char *path = self->mesh->path, *file = path_file_name(path);
  char *skin_name = text_copy(self->packed->skin_names[skin]);
  for (char *c = skin_name; *c; c++) {
    if (strchr("/\\:.", *c) || (unsigned char)*c < ' ') *c = '-';
  }
  char *name = text_format("%.*s%s_%s.tga", (int)(file - path), path, skin_name, file);
  free(skin_name);
  return name;
}

static bool paint_cells(const twin *self, int skin, SDL_Surface *painted) {
  for (int i = 0; i < self->joined.cell_count; i++) {
    SDL_Surface *image = read_image(self, skin, i);
    if (!image) return false;
    atlas_paint(&self->joined, i, image, painted);
    SDL_FreeSurface(image);
  }
  return true;
}

static bool add_atlas(twin *self, int skin) {
  SDL_Surface *painted = skin_create(self->joined.width, self->joined.height);
  char *name = name_atlas(self, skin);
  bool added = paint_cells(self, skin, painted) &&
               quake2_skin_list(self->packed, self->mesh->path,
                                package_put(self->packed, name, skin_encode_tga(painted, true)),
                                &self->header);
  free(name);
  SDL_FreeSurface(painted);
  return added;
}

static bool list_atlases(twin *self) {
  if (!atlas_lay_out(&self->joined, MD2_MAX_SKIN_HEIGHT)) {
    return package_refuse(self->packed, self->mesh->path,
                          "its images must be joined into one for Quake 2, and they repeat past "
                          "the limit of %d times; give it one image",
                          ATLAS_MOST_REPEATS);
  }
  self->header.width = self->joined.width;
  self->header.height = self->joined.height;
  for (int i = 0; i < self->mesh->surface_count; i++) {
    const md25_surface *surface = &self->mesh->surfaces[i];
    for (int k = 0; k < surface->index_count; k++) {
      atlas_map(&self->joined, self->cell_of[i], &self->texcoords[2 * (surface->first_index + k)]);
    }
  }
  for (int i = 0; i < self->packed->skin_count; i++) {
    if (!repeats_earlier_skin(self, i) && !add_atlas(self, i)) return false;
  }
  return true;
}

// ---- The model ---------------------------------------------------------------------------------

static bool list_skins(twin *self, quake2_skins *skins) {
  for (int i = 0; i < self->mesh->surface_count; i++) add_surface(self, i);
  if (self->joined.cell_count == 0) { // nothing shows, but an MD2 with no skin draws a warning
    self->joined.width = self->joined.height = 1;
    return add_atlas(self, 0);
  }
  return measure_cells(self) &&
         (has_one_file_a_skin(self) ? list_files(self, skins) : list_atlases(self));
}

// An MD2 shows the same triangles in every skin, so those that the default hides shrink to points.
// The caller frees the indices.
static uint32_t *shown_indices(const twin *self) {
  const md25_mesh *mesh = self->mesh;
  uint32_t *indices = allocate((size_t)mesh->index_count, sizeof *indices);
  for (int i = 0; i < mesh->surface_count; i++) {
    int first = mesh->surfaces[i].first_index;
    for (int k = first; k < first + mesh->surfaces[i].index_count; k++) {
      indices[k] = mesh->indices[self->model->skins[0][i].hidden ? first : k];
    }
  }
  return indices;
}

static void add_md2(const twin *self, const char *name) {
  const char *path = self->mesh->path;
  int vertex_count = 0;
  md25_mesh shown = *self->mesh;
  uint32_t *indices = shown_indices(self);
  shown.indices = indices;
  buffer file = md2_from_mesh(&shown, self->texcoords, &self->header, &vertex_count);
  free(indices);
  if (vertex_count > MD2_MAX_VERTICES) {
    package_refuse(self->packed, path, "it has %d vertices, and Quake 2's limit is %d; use fewer",
                   vertex_count, MD2_MAX_VERTICES);
  } else if (!buffer_equals(package_file(self->packed, name), &file)) {
    package_converts(self->packed, path, "Quake 2 loads only MD2s; pack adds %s",
                     path_file_name(name));
  }
  package_put(self->packed, name, file);
}

void quake2_write_twin(quake2_skins *skins, const package_model *model, const char *name) {
  size_t surfaces = (size_t)model->mesh->surface_count;
  twin self = {.packed = skins->packed,
               .model = model,
               .mesh = model->mesh,
               .cell_of = allocate(surfaces, sizeof(int)),
               .surfaces = allocate(surfaces, sizeof(int)),
               .joined.cells = allocate(surfaces, sizeof(atlas_cell)),
               .texcoords = allocate((size_t)model->mesh->index_count, 2 * sizeof(float))};
  if (list_skins(&self, skins)) add_md2(&self, name);
  free(self.cell_of);
  free(self.surfaces);
  free(self.joined.cells);
  free(self.texcoords);
}
