// MD2.5's offset.dat: where the torso's pivot is, for each stance of the legs.
#ifndef MD25_FORMATS_SIDECAR_OFFSETS_H
#define MD25_FORMATS_SIDECAR_OFFSETS_H

#include "base/loader.h"
#include "base/transform.h"

typedef struct offset_sets {
  const vec3 *items; // scratch
  int count;
} offset_sets;

offset_sets mdi_read_offsets(loader *load, const char *path, md25_file file);

#endif
