// A Quake 3 player's animation.cfg, which lists the scenes of both halves by position.
#ifndef MD25_FORMATS_SIDECAR_ANIMATION_CFG_H
#define MD25_FORMATS_SIDECAR_ANIMATION_CFG_H

#include "model/scene.h"

// The scenes of the legs, or else of the torso. `path` must be kept.
scene_list mdi_read_animation_cfg(loader *load, const char *path, md25_file file, bool legs,
                                  int pose_count);

#endif
