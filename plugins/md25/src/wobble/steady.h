// The cure for wobble. MD2 and MDL round each coordinate to one of 256 steps, differently in each
// pose, so that surfaces ripple as they move. This estimates where in its step each one was.
#ifndef MD25_WOBBLE_STEADY_H
#define MD25_WOBBLE_STEADY_H

#include "model/model.h"

static inline bool can_wobble(const model *m) {
  return m->mesh.bone_count == 0 && m->mesh.vertex_count > 0 && !m->mesh.poses[0].fine;
}

// Gives fine bytes and a new id to a model that can wobble. No coordinate moves by half
// a step, and vertices that coincide in a pose still do. `pinned` says of each of the mesh's
// vertices whether it must not move at all.
void mdi_steady_model(loader *load, model *m, const bool *pinned);

#endif
