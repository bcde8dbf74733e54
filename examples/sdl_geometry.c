// Draws a character with SDL_RenderGeometry, and no OpenGL.
//   sdl_geometry GAME_FOLDER [SECONDS FILE.bmp]     a window, or a picture of one moment
#include "trooper.h"

#include <SDL.h>
#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 480, HEIGHT = 600, MAX_SKINS = 64, MAX_VERTICES = 8192, MAX_TRIANGLES = 16384 };

// The camera is level, 150 units from the actor, ahead of it and to its right.
static const float eye[3] = {90, -120, 4}, ahead[3] = {-0.6F, 0.8F, 0}, right[3] = {0.8F, 0.6F, 0};
static const float focal_length = 2 * HEIGHT; // in pixels

typedef struct triangle {
  SDL_Vertex corners[3];
  SDL_Texture *texture;
  float depth;
} triangle;

typedef struct painter {
  const md25_host *host;
  SDL_Renderer *renderer;
  struct {
    const char *path; // it lasts as long as the character
    SDL_Texture *texture;
  } skins[MAX_SKINS];
  int skin_count, triangle_count;
  md25_vertex vertices[MAX_VERTICES];
  triangle triangles[MAX_TRIANGLES];
} painter;

// The plugin finds a skin, and the host decodes it.
static SDL_Texture *load_texture(const painter *self, const char *path) {
  md25_file file = {0};
  if (self->host->read_file(self->host->user, path, &file) != MD25_FILE_READ) return NULL;
  SDL_RWops *bytes = SDL_RWFromConstMem(file.bytes, (int)file.size);
  SDL_Texture *texture = IMG_LoadTextureTyped_RW(self->renderer, bytes, 1, "TGA");
  self->host->release_file(self->host->user, &file);
  return texture;
}

static SDL_Texture *texture_of(painter *self, const char *path) {
  if (!path) return NULL;
  for (int i = 0; i < self->skin_count; i++) {
    if (SDL_strcmp(self->skins[i].path, path) == 0) return self->skins[i].texture;
  }
  if (self->skin_count == MAX_SKINS) return NULL;
  SDL_Texture *texture = load_texture(self, path);
  self->skins[self->skin_count].path = path;
  self->skins[self->skin_count++].texture = texture;
  return texture;
}

static float dot(const float a[3], const float b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Takes a vertex from its part's space to the screen, lit from the eye. Returns its depth.
static float project(const md25_vertex *vertex, const float matrix[16], SDL_Vertex *corner) {
  float point[3], normal[3];
  for (int i = 0; i < 3; i++) {
    const float row[3] = {matrix[i], matrix[4 + i], matrix[8 + i]};
    point[i] = dot(row, vertex->position) + matrix[12 + i] - eye[i];
    normal[i] = dot(row, vertex->normal);
  }
  float depth = dot(point, ahead), facing = -dot(normal, ahead) / SDL_sqrtf(dot(matrix, matrix));
  Uint8 light = (Uint8)(128 + 127 * SDL_clamp(facing, 0, 1));
  corner->position.x = WIDTH / 2.0F + focal_length * dot(point, right) / depth;
  corner->position.y = HEIGHT / 2.0F - focal_length * point[2] / depth;
  corner->color = (SDL_Color){light, light, light, 255};
  return depth;
}

static bool is_clockwise(const SDL_Vertex corners[3]) {
  SDL_FPoint a = corners[0].position, b = corners[1].position, c = corners[2].position;
  return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
}

static void add_triangle(painter *self, const md25_part *part, int first, SDL_Texture *texture) {
  triangle added = {.texture = texture};
  for (int i = 0; i < 3; i++) {
    uint32_t index = part->mesh->indices[first + i];
    const float *texcoord = &part->mesh->texcoords[2 * index];
    added.depth += project(&self->vertices[index], part->matrix, &added.corners[i]);
    added.corners[i].tex_coord = (SDL_FPoint){texcoord[0], texcoord[1]};
  }
  bool faces_us = is_clockwise(added.corners) == part->mesh->clockwise;
  if (faces_us && self->triangle_count < MAX_TRIANGLES) {
    self->triangles[self->triangle_count++] = added;
  }
}

static void add_part(painter *self, const md25_part *part) {
  if (md25_part_vertices(part, self->vertices, MAX_VERTICES) > MAX_VERTICES) return;
  for (int i = 0; i < part->mesh->surface_count; i++) {
    if (part->skins[i].hidden) continue;
    const md25_surface *surface = &part->mesh->surfaces[i];
    SDL_Texture *texture = texture_of(self, part->skins[i].image);
    for (int at = 0; at < surface->index_count; at += 3) {
      add_triangle(self, part, surface->first_index + at, texture);
    }
  }
}

static int farthest_first(const void *a, const void *b) {
  float first = ((const triangle *)a)->depth, second = ((const triangle *)b)->depth;
  return (first < second) - (first > second);
}

// SDL's renderer has no depth buffer, so near triangles are painted over far ones.
static void paint(painter *self, trooper *actor, double now) {
  trooper_advance(actor, now);
  self->triangle_count = 0;
  for (int i = 0; i < actor->pose.part_count; i++) add_part(self, &actor->pose.parts[i]);
  qsort(self->triangles, (size_t)self->triangle_count, sizeof(triangle), farthest_first);

  SDL_SetRenderDrawColor(self->renderer, 200, 215, 230, 255);
  SDL_RenderClear(self->renderer);
  for (const triangle *next = self->triangles; next < self->triangles + self->triangle_count;
       next++) {
    SDL_RenderGeometry(self->renderer, next->texture, next->corners, 3, NULL, 0);
  }
}

static bool save_picture(painter *self, trooper *actor, double now, const char *file) {
  SDL_Surface *picture =
      SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
  self->renderer = picture ? SDL_CreateSoftwareRenderer(picture) : NULL;
  if (self->renderer) paint(self, actor, now);
  bool saved =
      self->renderer && SDL_RenderFlush(self->renderer) == 0 && !SDL_SaveBMP(picture, file);
  if (self->renderer) SDL_DestroyRenderer(self->renderer);
  SDL_FreeSurface(picture);
  return saved;
}

static bool show_window(painter *self, trooper *actor) {
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // or SDL would show its pixels with OpenGL
  SDL_Window *window = NULL;
  if (SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &self->renderer) != 0) return false;
  while (!SDL_QuitRequested()) {
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    paint(self, actor, (double)SDL_GetTicks64() / 1000);
    SDL_RenderPresent(self->renderer);
    SDL_Delay(10);
  }
  SDL_DestroyRenderer(self->renderer);
  SDL_DestroyWindow(window);
  return true;
}

int main(int argc, char **argv) {
  if (argc != 2 && argc != 4) {
    fputs("usage: sdl_geometry GAME_FOLDER [SECONDS FILE.bmp]\n", stderr);
    return 2;
  }
  static painter self;
  static trooper actor;
  bool done = trooper_open(&actor, argv[1]);
  self.host = actor.host;
  if (done) {
    done = argc == 4 ? save_picture(&self, &actor, SDL_atof(argv[2]), argv[3])
                     : show_window(&self, &actor);
    if (!done) fprintf(stderr, "%s\n", SDL_GetError());
  }
  trooper_close(&actor);
  SDL_Quit();
  return done ? 0 : 1;
}
