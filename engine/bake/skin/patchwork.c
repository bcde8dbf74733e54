#include "bake/skin/patchwork.h"

#include "bake/skin/cells.h"
#include "base/memory.h"
#include "base/report.h"
#include "mesh/alike.h"
#include "write/skin_writer.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_REPEATS = 4,    // how far beyond its image a cell may reach
  MOST_PATCHES = 8000, // each has three texture coordinates, and an MD2 counts those in 15 bits
  SMALLEST_PATCH = 6,
  LARGEST_PATCH = 128,
  // A smaller image is enlarged, since an MD2's texture coordinates are whole texels, and since
  // Quake's engines blur texels that are meant to be square.
  SMALLEST_IMAGE = 256,
  SMALLEST_PIXEL_ART = 512,
  BLANK_SIDE = 512,               // of the skin of a mesh that has UVs and no image
  MOST_TEXELS_COMPARED = 1 << 25, // in learning whether a primitive's image is a palette
  COARSE_STEP = 8                 // between the levels of a coarse swatch
};

// In rising order of the room that they need.
typedef enum cell_kind { SWATCH, IMAGE, PATCH } cell_kind;

// Triangles with equal keys share a cell.
typedef struct cell_key {
  int kind, triangle; // the latter for a patch
  int image, nearest;
  gltf_wrap wrap[2];
  gltf_alpha alpha;
  float cutoff, colour[4];
} cell_key;

typedef struct patchwork {
  const gltf *file;
  const source_triangle *triangles;
  int count;
  SDL_Surface **images; // NULL where one is unused or unreadable
  cell_kind *kinds;     // the best for each triangle
  vec4s *even_colours;  // for each primitive: what replaces its vertex colours, unless it is zero
} patchwork;

static const gltf_material *material_of(const gltf *file, const source_triangle *triangle) {
  return &file->materials[file->primitives[triangle->primitive].material];
}

static void decode_images(patchwork *self) {
  const gltf *file = self->file;
  bool *tried = allocate((size_t)file->image_count + 1, sizeof *tried);
  for (int t = 0; t < self->count; t++) {
    int i = material_of(file, &self->triangles[t])->image;
    if (i < 0 || tried[i] || file->images[i].bytes.size == 0) continue;
    tried[i] = true;
    self->images[i] = skin_decode(file->images[i].name, &file->images[i].bytes);
    if (self->images[i]) continue;
    report(MD25_WARNING, file->path, 0,
           "cannot read the image %s: %s. A plain colour takes its place; save it as PNG or JPEG",
           file->images[i].name, SDL_GetError());
  }
  free(tried);
}

// ---- One triangle ------------------------------------------------------------------------------

static cell_corner middle_of(const skin_cell *patch) {
  cell_corner middle = {0};
  for (int k = 0; k < 3; k++) {
    middle.texcoord = glms_vec2_muladds(patch->corners[k].texcoord, 1.0F / 3, middle.texcoord);
    middle.colour = glms_vec4_muladds(patch->corners[k].colour, 1.0F / 3, middle.colour);
  }
  return middle;
}

// A cell that shows just one triangle, moved by whole repeats to lie over its image.
static skin_cell patch_of(const patchwork *self, int triangle) {
  const source_triangle *source = &self->triangles[triangle];
  const gltf_material *material = material_of(self->file, source);
  skin_cell patch = {.material = material};
  vec4s even = self->even_colours[source->primitive];
  if (material->image >= 0) patch.image = self->images[material->image];
  for (int k = 0; k < 3; k++) {
    const gltf_vertex *from =
        &self->file->primitives[source->primitive].vertices[source->corners[k]];
    cell_corner *corner = &patch.corners[k];
    for (int i = 0; i < 4; i++) corner->colour.raw[i] = from->colour[i] * material->colour[i];
    if (even.w > 0) corner->colour = even;
    corner->texcoord = (vec2s){{from->texcoord[0], from->texcoord[1]}};
  }
  vec2s middle = middle_of(&patch).texcoord;
  for (int axis = 0; axis < 2; axis++) {
    if (material->wrap[axis] == GLTF_CLAMP) continue;
    float period = material->wrap[axis] == GLTF_MIRROR ? 2 : 1;
    float shift = floorf(middle.raw[axis] / period) * period;
    for (int k = 0; k < 3; k++) patch.corners[k].texcoord.raw[axis] -= shift;
  }
  return patch;
}

typedef struct span {
  vec2s low, high;
} span;

static span span_of(const skin_cell *patch) {
  const cell_corner *at = patch->corners;
  return (span){glms_vec2_minv(at[0].texcoord, glms_vec2_minv(at[1].texcoord, at[2].texcoord)),
                glms_vec2_maxv(at[0].texcoord, glms_vec2_maxv(at[1].texcoord, at[2].texcoord))};
}

static bool is_near_image(span used) {
  return used.low.x >= -MOST_REPEATS && used.high.x <= MOST_REPEATS + 1 &&
         used.low.y >= -MOST_REPEATS && used.high.y <= MOST_REPEATS + 1;
}

// The texels under a span that is near its image. Those that it barely touches do not count.
static SDL_Rect texels_under(span used, const SDL_Surface *image) {
  const float barely = 0.02F, width = (float)image->w, height = (float)image->h;
  SDL_Rect under = {(int)floorf(used.low.x * width + barely),
                    (int)floorf(used.low.y * height + barely), 0, 0};
  under.w = SDL_max((int)ceilf(used.high.x * width - barely) - under.x, 1);
  under.h = SDL_max((int)ceilf(used.high.y * height - barely) - under.y, 1);
  return under;
}

static bool has_colour(const skin_cell *patch, vec4s colour) {
  bool same = true;
  for (int k = 0; k < 3; k++) same &= glms_vec4_eqv_eps(patch->corners[k].colour, colour);
  return same;
}

// Whether a triangle's image has one colour under it. Looking uses up `budget`.
static bool image_is_plain(const skin_cell *patch, int *budget) {
  span used = span_of(patch);
  if (!patch->image || glms_vec2_eqv(used.low, used.high)) return true;
  if (!is_near_image(used)) return false;
  SDL_Rect under = texels_under(used, patch->image);
  const uint8_t *first = cell_texel(patch, under.x, under.y);
  for (int y = under.y; y < under.y + under.h; y++) {
    for (int x = under.x; x < under.x + under.w; x++) {
      if (*budget == 0 || memcmp(cell_texel(patch, x, y), first, 4) != 0) return false;
      --*budget;
    }
  }
  return true;
}

// For the triangles of one primitive. A picture's plain areas stay part of it, for whoever paints.
static void choose_kinds(patchwork *self, int first, int end) {
  vec4s colour = patch_of(self, first).corners[0].colour;
  bool one_colour = true, palette = true;
  int budget = MOST_TEXELS_COMPARED, none = 0;
  for (int t = first; t < end; t++) {
    skin_cell patch = patch_of(self, t);
    one_colour = one_colour && has_colour(&patch, colour);
    palette = palette && image_is_plain(&patch, &budget);
  }
  for (int t = first; t < end; t++) {
    skin_cell patch = patch_of(self, t);
    bool plain = palette || image_is_plain(&patch, &none);
    self->kinds[t] = plain && has_colour(&patch, patch.corners[0].colour)          ? SWATCH
                     : patch.image && one_colour && is_near_image(span_of(&patch)) ? IMAGE
                                                                                   : PATCH;
  }
}

// Where the run of one primitive's triangles ends.
static int run_end(const patchwork *self, int first) {
  int end = first, primitive = self->triangles[first].primitive;
  while (end < self->count && self->triangles[end].primitive == primitive) end++;
  return end;
}

// ---- Vertex colours over an image --------------------------------------------------------------

// A running mean and variance.
typedef struct colour_spread {
  vec4s mean;
  float squares; // of the distances from the mean, summed
  int count;
} colour_spread;

static void spread_add(colour_spread *self, vec4s colour) {
  vec4s away = glms_vec4_sub(colour, self->mean);
  self->mean = glms_vec4_muladds(away, 1 / (float)++self->count, self->mean);
  self->squares += glms_vec4_dot(away, glms_vec4_sub(colour, self->mean));
}

// With no room for a patch each, a primitive's triangles can show their image or their vertex
// colours, but not both. If the image varies more, the colours give way to their mean.
static bool even_out_colours(patchwork *self, int first, int end) {
  colour_spread colours = {0}, texels = {0};
  for (int t = first; t < end; t++) {
    skin_cell patch = patch_of(self, t);
    cell_corner middle = middle_of(&patch);
    uint8_t rgba[4];
    cell_sample(&patch, (cell_corner){middle.texcoord, glms_vec4_one()}, rgba);
    spread_add(&texels, linear_colour(rgba));
    spread_add(&colours, patch.corners[t % 3].colour);
  }
  if (colours.squares == 0 || texels.squares <= colours.squares) return false;
  self->even_colours[self->triangles[first].primitive] = colours.mean;
  choose_kinds(self, first, end);
  return true;
}

// Returns whether any primitive has changed.
static bool favour_images(patchwork *self) {
  bool changed = false;
  for (int first = 0; first < self->count; first = run_end(self, first))
    changed |= even_out_colours(self, first, run_end(self, first));
  if (changed)
    report_note("too many triangles have vertex colours over an image; the image is kept");
  return changed;
}

// ---- Cells -------------------------------------------------------------------------------------

static void coarsen(uint8_t rgba[4]) {
  bool seen = rgba[3] >= 128;
  for (int i = 0; i < 3; i++) {
    rgba[i] = (uint8_t)(seen ? rgba[i] - rgba[i] % COARSE_STEP + COARSE_STEP / 2 : 0);
  }
  rgba[3] = seen ? 255 : 0;
}

// A triangle that needs more than `richest` has a swatch of the colour at its middle.
static cell_key key_of(const patchwork *self, int triangle, cell_kind richest) {
  skin_cell patch = patch_of(self, triangle);
  const gltf_material *m = patch.material;
  cell_kind kind = self->kinds[triangle];
  if (kind == PATCH && richest == PATCH) return (cell_key){.kind = PATCH, .triangle = triangle};
  cell_key key = {.kind = SWATCH};
  vec4s colour = patch.corners[0].colour;
  if (kind == IMAGE && richest >= IMAGE) {
    key = (cell_key){IMAGE,    .image = m->image, m->nearest, {m->wrap[0], m->wrap[1]},
                     m->alpha, m->cutoff};
  } else {
    uint8_t rgba[4];
    cell_sample(&patch, middle_of(&patch), rgba);
    if (kind != SWATCH || richest == SWATCH) coarsen(rgba);
    colour = linear_colour(rgba);
  }
  memcpy(key.colour, colour.raw, sizeof key.colour);
  return key;
}

static skin_cell swatch_of(const cell_key *key) {
  static const gltf_material as_it_is = {.image = -1, .alpha = GLTF_BLEND};
  skin_cell cell = {.material = &as_it_is};
  for (int k = 0; k < 3; k++) memcpy(cell.corners[k].colour.raw, key->colour, sizeof key->colour);
  return cell;
}

static int zoom_of(const skin_cell *cell) {
  int zoom = 1, smallest = cell->material->nearest ? SMALLEST_PIXEL_ART : SMALLEST_IMAGE;
  while (zoom * SDL_max(cell->image->w, cell->image->h) < smallest) zoom *= 2;
  return zoom;
}

static void size_patch(skin_cell *patch) {
  vec2s texels = {{0, 0}};
  if (patch->image) {
    int zoom = zoom_of(patch);
    texels = (vec2s){{(float)(zoom * patch->image->w), (float)(zoom * patch->image->h)}};
  }
  for (int i = 0; i < 2; i++) {
    vec2s side = glms_vec2_sub(patch->corners[i + 1].texcoord, patch->corners[0].texcoord);
    float length = glms_vec2_norm(glms_vec2_mul(side, texels));
    patch->wanted.raw[i] = fmaxf(fminf(length, LARGEST_PATCH), SMALLEST_PATCH);
  }
}

// Makes a cell cover whole texels of its image.
static void size_image(skin_cell *cell, span used) {
  const SDL_Surface *image = cell->image;
  SDL_Rect under = texels_under(used, image);
  int zoom = zoom_of(cell);
  cell->wanted = (vec2s){{(float)(under.w * zoom), (float)(under.h * zoom)}};
  for (int k = 0; k < 3; k++) {
    cell->corners[k].texcoord.x = (float)(under.x + (k == 1 ? under.w : 0)) / (float)image->w;
    cell->corners[k].texcoord.y = (float)(under.y + (k == 2 ? under.h : 0)) / (float)image->h;
  }
}

static skin_cell *make_cells(const patchwork *self, const cell_key *keys, alike sets) {
  skin_cell *cells = allocate((size_t)sets.count + 1, sizeof *cells);
  span *used = allocate((size_t)sets.count + 1, sizeof *used);
  for (int t = 0; t < self->count; t++) {
    skin_cell patch = patch_of(self, t), *cell = &cells[sets.of[t]];
    span own = span_of(&patch), *all = &used[sets.of[t]];
    if (!cell->material) {
      *cell = keys[t].kind == SWATCH ? swatch_of(&keys[t]) : patch;
      *all = own;
    }
    *all = (span){glms_vec2_minv(all->low, own.low), glms_vec2_maxv(all->high, own.high)};
    if (keys[t].kind == PATCH) size_patch(cell);
    if (keys[t].kind == IMAGE) size_image(cell, *all);
  }
  free(used);
  return cells;
}

// Where a triangle's corner lies in its cell, from 0 to 1.
static vec2s place_in_cell(const skin_cell *cell, int kind, const skin_cell *patch, int corner) {
  if (kind != IMAGE) return (vec2s){{(float)(corner == 1), (float)(corner == 2)}};
  vec2s low = cell->corners[0].texcoord;
  vec2s high = {{cell->corners[1].texcoord.x, cell->corners[2].texcoord.y}};
  return glms_vec2_div(glms_vec2_sub(patch->corners[corner].texcoord, low),
                       glms_vec2_sub(high, low));
}

static void place_corners(const skin_cell *cell, int kind, skin_cell patch, SDL_Point size,
                          vec2s texcoords[3]) {
  const SDL_Rect *in = &cell->inside;
  for (int k = 0; k < 3; k++) {
    vec2s place = place_in_cell(cell, kind, &patch, k);
    texcoords[k].x = ((float)in->x + place.x * (float)in->w) / (float)size.x;
    texcoords[k].y = ((float)in->y + place.y * (float)in->h) / (float)size.y;
  }
}

// Returns NULL if the cells are too many.
static SDL_Surface *try_skin(const patchwork *self, cell_kind richest, SDL_Point size,
                             vec2s *texcoords) {
  cell_key *keys = allocate((size_t)self->count + 1, sizeof *keys);
  for (int t = 0; t < self->count; t++) keys[t] = key_of(self, t, richest);
  alike sets = alike_find(keys, self->count, sizeof *keys);
  skin_cell *cells = make_cells(self, keys, sets);
  SDL_Surface *skin = NULL;
  if ((richest != PATCH || sets.count <= MOST_PATCHES) && cells_lay_out(cells, sets.count, &size)) {
    skin = skin_create(size.x, size.y);
    for (int i = 0; i < sets.count; i++) cell_paint(&cells[i], skin);
    for (int t = 0; t < self->count; t++) {
      place_corners(&cells[sets.of[t]], keys[t].kind, patch_of(self, t), size, &texcoords[3 * t]);
    }
  }
  free(cells);
  free(sets.of);
  free(keys);
  return skin;
}

// ---- One image ---------------------------------------------------------------------------------

static bool look_alike(const skin_cell *a, const skin_cell *b) {
  return a->image == b->image && has_colour(b, a->corners[0].colour) &&
         a->material->alpha == b->material->alpha && a->material->cutoff == b->material->cutoff;
}

static bool is_inside_image(span used) {
  const float rounding = 0.001F;
  return glm_vec2_min(used.low.raw) >= -rounding && glm_vec2_max(used.high.raw) <= 1 + rounding;
}

// A mesh with one image, or none, and one colour keeps its UVs, so that its other skins fit. Those
// of a palette would blur, and a patchwork makes more of an image that must shrink; but what md25
// exported had such UVs in the first place.
static bool keeps_layout(const patchwork *self, SDL_Point largest) {
  if (self->count == 0) return false;
  skin_cell first = patch_of(self, 0);
  bool exported = self->file->animation_lines, is_picture = false;
  for (int t = 0; t < self->count; t++) {
    skin_cell patch = patch_of(self, t);
    span used = span_of(&patch);
    if (!look_alike(&first, &patch) || !(exported ? is_near_image(used) : is_inside_image(used)))
      return false;
    is_picture |= first.image ? self->kinds[t] == IMAGE : !glms_vec2_eqv(used.low, used.high);
  }
  bool fits = !first.image || (first.image->w <= largest.x && first.image->h <= largest.y);
  return exported || (is_picture && fits);
}

static bool falls_on_texels(const patchwork *self, const SDL_Surface *image) {
  for (int i = 0; i < 3 * self->count; i++) {
    vec2s at = patch_of(self, i / 3).corners[i % 3].texcoord;
    float x = at.x * (float)image->w, y = at.y * (float)image->h;
    if (fabsf(x - roundf(x)) + fabsf(y - roundf(y)) > 0.01F) return false;
  }
  return true;
}

// An exported image is enlarged only if its UVs need it, so that a model's skins stay one size.
static SDL_Rect size_whole(const patchwork *self, const skin_cell *cell, SDL_Point largest) {
  SDL_Rect size = {0, 0, BLANK_SIDE, BLANK_SIDE};
  if (cell->image) {
    int zoom =
        self->file->animation_lines && falls_on_texels(self, cell->image) ? 1 : zoom_of(cell);
    size = (SDL_Rect){0, 0, zoom * cell->image->w, zoom * cell->image->h};
  }
  while (size.w > largest.x || size.h > largest.y)
    size = (SDL_Rect){0, 0, (size.w + 1) / 2, (size.h + 1) / 2};
  return size;
}

static SDL_Surface *whole_skin(const patchwork *self, SDL_Point largest, vec2s *texcoords) {
  skin_cell cell = patch_of(self, 0);
  for (int k = 0; k < 3; k++) cell.corners[k].texcoord = place_in_cell(&cell, PATCH, &cell, k);
  cell.inside = size_whole(self, &cell, largest);
  SDL_Surface *skin = skin_create(cell.inside.w, cell.inside.h);
  cell_paint(&cell, skin);
  for (int t = 0; t < self->count; t++) {
    skin_cell patch = patch_of(self, t);
    for (int k = 0; k < 3; k++) texcoords[3 * t + k] = patch.corners[k].texcoord;
  }
  if (!cell.image) {
    report_note("it has no image, so its skin is blank. Its UVs are kept: paint the skin, or put "
                "an image of your own in its place");
  }
  return skin;
}

SDL_Surface *patchwork_create(const gltf *file, const source_triangle *triangles, int count,
                              SDL_Point largest, vec2s *texcoords) {
  patchwork self = {file,
                    triangles,
                    count,
                    allocate((size_t)file->image_count + 1, sizeof(SDL_Surface *)),
                    allocate((size_t)count + 1, sizeof(cell_kind)),
                    allocate((size_t)file->primitive_count + 1, sizeof(vec4s))};
  decode_images(&self);
  for (int first = 0; first < count; first = run_end(&self, first))
    choose_kinds(&self, first, run_end(&self, first));
  SDL_Surface *skin = keeps_layout(&self, largest) ? whole_skin(&self, largest, texcoords)
                                                   : try_skin(&self, PATCH, largest, texcoords);
  if (!skin && favour_images(&self)) skin = try_skin(&self, PATCH, largest, texcoords);
  if (!skin) skin = try_skin(&self, IMAGE, largest, texcoords);
  if (!skin) skin = try_skin(&self, SWATCH, largest, texcoords);
  for (int i = 0; i < file->image_count; i++) SDL_FreeSurface(self.images[i]);
  free(self.images);
  free(self.kinds);
  free(self.even_colours);
  return skin;
}
