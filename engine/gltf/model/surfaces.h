// A glTF's primitives as surfaces, each with one image that holds all of its colour.
#ifndef ENGINE_GLTF_MODEL_SURFACES_H
#define ENGINE_GLTF_MODEL_SURFACES_H

#include "gltf/gltf.h"

typedef struct surface_vertex {
  int source; // in its primitive
  float texcoord[2];
} surface_vertex;

typedef struct model_surface {
  surface_vertex *vertices; // only those that triangles use
  int vertex_count;
  int *indices; // as many as its primitive has
  int skin;
} model_surface;

// Surface N is primitive N.
typedef struct model_surfaces {
  model_surface *items;
  int count;
  SDL_Surface **skins; // SDL_PIXELFORMAT_RGBA32
  int skin_count;
  char *bad_image; // the name of an image that could not be decoded, a colon, and why; or NULL
} model_surfaces;

model_surfaces surfaces_create(const gltf *file);
void surfaces_free(model_surfaces *self);

#endif
