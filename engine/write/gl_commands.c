#include "write/gl_commands.h"

#include "base/memory.h"
#include "plugins/md25/src/base/bytes.h"

#include <stdlib.h>
#include <string.h>

enum { CORNER_WORDS = 3, MOST_VERTICES = 65536 };

// As it is in the file: one corner of a strip or a fan.
typedef struct corner {
  float s, t;
  int32_t vertex;
} corner;

typedef struct matching {
  const md2_writer *model;
  int *first, *next; // lists of the triangles not drawn yet, by their least vertex; -1 ends one
  int left;
} matching;

static corner corner_at(const uint8_t *words, int index) {
  const uint8_t *at = words + 4 * CORNER_WORDS * (size_t)index;
  return (corner){read_f32(at), read_f32(at + 4), read_i32(at + 8)};
}

static int least_of(int a, int b, int c) {
  return SDL_min(a, SDL_min(b, c));
}

static matching matching_begin(const md2_writer *model) {
  matching self = {model, allocate(MOST_VERTICES, sizeof(int)),
                   allocate((size_t)model->triangle_count, sizeof(int)), model->triangle_count};
  for (int i = 0; i < MOST_VERTICES; i++) self.first[i] = -1;
  for (int t = model->triangle_count - 1; t >= 0; t--) {
    const int *v = model->triangles[t].vertices;
    int *first = &self.first[least_of(v[0], v[1], v[2])];
    self.next[t] = *first;
    *first = t;
  }
  return self;
}

static bool is_same_corner(const md2_writer *model, const md2_triangle *triangle, int k,
                           corner drawn) {
  const float *texcoord = &model->texcoords[2 * triangle->texcoords[k]];
  return drawn.vertex == triangle->vertices[k] &&
         fabsf(drawn.s - texcoord[0]) * (float)model->skins.width <= 1 &&
         fabsf(drawn.t - texcoord[1]) * (float)model->skins.height <= 1;
}

static bool is_same_triangle(const md2_writer *model, const md2_triangle *triangle,
                             const corner drawn[3]) {
  for (int turn = 0; turn < 3; turn++) {
    int k = 0;
    while (k < 3 && is_same_corner(model, triangle, (k + turn) % 3, drawn[k])) k++;
    if (k == 3) return true;
  }
  return false;
}

// Returns false if the model has no such triangle left.
static bool cross_off(matching *self, const corner drawn[3]) {
  int least = least_of(drawn[0].vertex, drawn[1].vertex, drawn[2].vertex);
  if (least < 0 || least >= MOST_VERTICES) return false;
  for (int *link = &self->first[least]; *link >= 0; link = &self->next[*link]) {
    if (!is_same_triangle(self->model, &self->model->triangles[*link], drawn)) continue;
    *link = self->next[*link];
    self->left--;
    return true;
  }
  return false;
}

// Every other triangle of a strip is turned over, so that all face one way.
static bool cross_off_command(matching *self, const uint8_t *corners, int count, bool fan) {
  for (int i = 2; i < count; i++) {
    int odd = !fan && i % 2;
    const corner drawn[3] = {corner_at(corners, fan ? 0 : i - 2 + odd),
                             corner_at(corners, i - 1 - odd), corner_at(corners, i)};
    if (!cross_off(self, drawn)) return false;
  }
  return true;
}

static int cross_off_all(matching *self, const uint8_t *words, int word_count) {
  for (int at = 0; at < word_count;) {
    int64_t command = read_i32(words + 4 * (size_t)at++),
            count = llabs(command); // a fan's is negative
    if (command == 0) return self->left == 0 ? at : 0;
    if (count < 3 || CORNER_WORDS * count > word_count - at) return 0;
    if (!cross_off_command(self, words + 4 * (size_t)at, (int)count, command < 0)) return 0;
    at += CORNER_WORDS * (int)count;
  }
  return 0;
}

int gl_commands_check(const md2_writer *model, const uint8_t *words, int word_count) {
  if (model->skins.width <= 0 || model->skins.height <= 0) return 0;
  matching self = matching_begin(model);
  int used = cross_off_all(&self, words, word_count);
  free(self.first);
  free(self.next);
  return used;
}
