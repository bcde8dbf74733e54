// Posed parts, gathered so that all which share a mesh and skins take one instanced draw.
#ifndef ENGINE_BATCHES_H
#define ENGINE_BATCHES_H

#include "render/data_texture.h"

#include <cglm/struct.h>
#include <md25/plugin.h>

// Four floats or whole numbers, as part.vert reads them.
typedef union texel {
  float numbers[4];
  uint32_t bits[4];
} texel;

typedef struct texel_list {
  texel *items;
  int count, capacity;
} texel_list;

typedef struct batch {
  const md25_mesh *mesh;
  const md25_skin *skins;
  int instance_count;
  texel_list instances; // the matrix of each, and where its blend is
  int first_texel;      // where `instances` starts in the instance buffer
} batch;

// A zeroed one is empty. It points into characters, so clear it before freeing those.
typedef struct batches {
  batch *items;
  int count, capacity;
  texel_list blends; // weighted poses, or palettes of bones
  data_texture blend_texture;
  GLuint instance_buffer;
} batches;

// Keeps its memory for the next frame.
void batches_clear(batches *self);
void batches_free(batches *self);

void batches_add(batches *self, const md25_api *api, const md25_pose *pose, vec3s offset);

// Call it once after adding. Returns false after reporting that the driver cannot hold them.
bool batches_upload(batches *self);

#endif
