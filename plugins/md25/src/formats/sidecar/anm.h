// UFO: Alien Invasion's lists of scenes. They have no loop flag, so every scene loops.
#ifndef MD25_FORMATS_SIDECAR_ANM_H
#define MD25_FORMATS_SIDECAR_ANM_H

#include "model/scene.h"

// `path` must be kept.
scene_list mdi_read_anm(loader *load, const char *path, md25_file file, int pose_count);

#endif
