// DarkPlaces' .framegroups sidecars: a scene a line, as `first count [fps [loop [name]]]`.
#ifndef MD25_FORMATS_SIDECAR_FRAMEGROUPS_H
#define MD25_FORMATS_SIDECAR_FRAMEGROUPS_H

#include "model/scene.h"

#define ANY_POSE_COUNT INT32_MAX

// `path` must be kept. The list is empty, after a warning, if the file has no scenes.
scene_list mdi_read_framegroups(loader *load, const char *path, md25_file file, int pose_count);

#endif
