// Nodes that move and weights that change, as the channels of a glTF's animations.
#ifndef ENGINE_EXPORT_CHANNELS_H
#define ENGINE_EXPORT_CHANNELS_H

#include "export/glb.h"
#include "export/shown_model.h"

// The caller frees `times`.
typedef struct channel_writer {
  glb *file;
  const keyframes *frames;
  int *times; // for each animation, the accessor of its keys' times
} channel_writer;

// Adds the animations, with no channels yet.
channel_writer channels_begin(glb *file, const keyframes *frames);

// Puts a node at rest, and animates whatever ever leaves its rest. `places` has its matrix at each
// key, from its parent and in glTF's axes. Where `shows`, which may be NULL, is false its scale is
// 0.
void channels_move_node(const channel_writer *self, int node, const mat4s *places,
                        const bool *shows);

void channels_blend_targets(const channel_writer *self, int node, const shown_model *model);

// glTF wants a channel in every animation, so one in which nothing moves holds this node still.
void channels_fill_empty(const channel_writer *self, int node);

#endif
