#include "bake/skin/cells.h"
#include "write/skin_writer.h"

enum { MOST_SAMPLES = 16 }; // along one side of a texel

// Far enough for any image, and safe as an int.
static const float FARTHEST_TEXEL = 1e9F;

static uint8_t to_byte(float share) {
  return (uint8_t)(share > 0 ? fminf(share, 1) * 255 + 0.5F : 0);
}

vec4s linear_colour(const uint8_t rgba[4]) {
  vec4s colour = {.w = (float)rgba[3] / 255};
  for (int i = 0; i < 3; i++) colour.raw[i] = srgb_to_linear((float)rgba[i] / 255);
  return colour;
}

static int wrap(int at, int size, gltf_wrap how) {
  if (at >= 0 && at < size) return at;
  if (how == GLTF_CLAMP) return at < 0 ? 0 : size - 1;
  int period = how == GLTF_MIRROR ? 2 * size : size;
  at = (at % period + period) % period;
  return at < size ? at : period - 1 - at;
}

const uint8_t *cell_texel(const skin_cell *cell, int x, int y) {
  return skin_texel(cell->image, wrap(x, cell->image->w, cell->material->wrap[0]),
                    wrap(y, cell->image->h, cell->material->wrap[1]));
}

// Texels are mixed as they are stored, as Quake's engines mix them.
typedef struct mixture {
  float colour[3], colour_weight, alpha, weight;
} mixture;

// What is not seen gives next to none of its colour.
static void mix_in(mixture *mix, const skin_cell *cell, float x, float y, float weight) {
  const uint8_t *texel = cell_texel(cell, (int)x, (int)y);
  int alpha = cell->material->alpha == GLTF_OPAQUE ? 255 : texel[3];
  float seen = weight * (float)(alpha + 1);
  for (int i = 0; i < 3; i++) mix->colour[i] += seen * (float)texel[i];
  mix->colour_weight += seen;
  mix->alpha += weight * (float)alpha;
  mix->weight += weight;
}

static void mix_at(mixture *mix, const skin_cell *cell, vec2s texcoord, bool smooth) {
  float x = fmaxf(fminf(texcoord.x * (float)cell->image->w, FARTHEST_TEXEL), -FARTHEST_TEXEL);
  float y = fmaxf(fminf(texcoord.y * (float)cell->image->h, FARTHEST_TEXEL), -FARTHEST_TEXEL);
  if (!smooth) {
    mix_in(mix, cell, floorf(x), floorf(y), 1);
    return;
  }
  float left = floorf(x - 0.5F), top = floorf(y - 0.5F);
  float across = x - 0.5F - left, down = y - 0.5F - top;
  mix_in(mix, cell, left, top, (1 - across) * (1 - down));
  mix_in(mix, cell, left + 1, top, across * (1 - down));
  mix_in(mix, cell, left, top + 1, (1 - across) * down);
  mix_in(mix, cell, left + 1, top + 1, across * down);
}

// An empty mixture is white.
static void finish(const skin_cell *cell, const mixture *mix, vec4s colour, uint8_t rgba[4]) {
  for (int i = 0; i < 3; i++) {
    float srgb = mix->weight > 0 ? mix->colour[i] / mix->colour_weight / 255 : 1;
    rgba[i] =
        to_byte(colour.raw[i] == 1 ? srgb : linear_to_srgb(srgb_to_linear(srgb) * colour.raw[i]));
  }
  float alpha = colour.w * (mix->weight > 0 ? mix->alpha / mix->weight / 255 : 1);
  if (cell->material->alpha == GLTF_MASK) alpha = alpha >= cell->material->cutoff ? 1 : 0;
  rgba[3] = cell->material->alpha == GLTF_OPAQUE ? 255 : to_byte(alpha);
}

void cell_sample(const skin_cell *cell, cell_corner at, uint8_t rgba[4]) {
  mixture mix = {0};
  if (cell->image) mix_at(&mix, cell, at.texcoord, false);
  finish(cell, &mix, at.colour, rgba);
}

// How one texel's step along a side of the cell changes what it shows.
typedef struct texel_step {
  cell_corner change;
  int samples;
  bool whole; // it is exactly one texel of the image
} texel_step;

static texel_step step_toward(const skin_cell *cell, int corner, int texels) {
  const cell_corner *from = &cell->corners[0], *to = &cell->corners[corner];
  float share = 1 / (float)SDL_max(texels, 1);
  texel_step step = {{glms_vec2_scale(glms_vec2_sub(to->texcoord, from->texcoord), share),
                      glms_vec4_scale(glms_vec4_sub(to->colour, from->colour), share)},
                     1,
                     false};
  if (!cell->image) return step;
  float length = hypotf(step.change.texcoord.x * (float)cell->image->w,
                        step.change.texcoord.y * (float)cell->image->h);
  step.samples = (int)fmaxf(fminf(ceilf(length - 1e-3F), MOST_SAMPLES), 1);
  step.whole = fabsf(length - 1) < 1e-3F;
  return step;
}

// x and y count from the cell's top left corner.
static void paint_texel(const skin_cell *cell, const texel_step steps[2], float x, float y,
                        uint8_t rgba[4]) {
  const texel_step *across = &steps[0], *down = &steps[1];
  bool smooth = !cell->material->nearest && across->samples * down->samples == 1 &&
                !(across->whole && down->whole);
  mixture mix = {0};
  for (int row = 0; cell->image && row < down->samples; row++) {
    vec2s start =
        glms_vec2_muladds(down->change.texcoord, y + ((float)row + 0.5F) / (float)down->samples,
                          cell->corners[0].texcoord);
    for (int i = 0; i < across->samples; i++) {
      float along = x + ((float)i + 0.5F) / (float)across->samples;
      mix_at(&mix, cell, glms_vec2_muladds(across->change.texcoord, along, start), smooth);
    }
  }
  vec4s colour = glms_vec4_muladds(across->change.colour, x + 0.5F, cell->corners[0].colour);
  finish(cell, &mix, glms_vec4_muladds(down->change.colour, y + 0.5F, colour), rgba);
}

void cell_paint(const skin_cell *cell, SDL_Surface *skin) {
  const SDL_Rect *in = &cell->inside;
  const texel_step steps[2] = {step_toward(cell, 1, in->w), step_toward(cell, 2, in->h)};
  for (int y = -cell->margin; y < in->h + cell->margin; y++) {
    for (int x = -cell->margin; x < in->w + cell->margin; x++) {
      paint_texel(cell, steps, (float)x, (float)y, skin_texel(skin, in->x + x, in->y + y));
    }
  }
}
