// Unreal's ActorX files: a PSK has a skinned mesh, and the PSA beside it has its animations.
#ifndef MD25_FORMATS_SKELETAL_PSK_H
#define MD25_FORMATS_SKELETAL_PSK_H

#include "model/model.h"

#define PSK_MAGIC "ACTRHEAD"

// `path` must be kept.
model *mdi_read_psk(loader *load, const char *path, md25_file file);

// Replaces the poses and scenes of a model that came from a PSK.
void mdi_read_psa(loader *load, const char *path, md25_file file, model *to);

#endif
