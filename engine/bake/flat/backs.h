// Which triangles need a back. Blender makes every material two-sided unless it is told otherwise,
// but the inside of a closed shell is never seen.
#ifndef ENGINE_BACKS_H
#define ENGINE_BACKS_H

#include "gltf/gltf.h"

// `corners` has three points for each triangle, as indices of `positions`. Sets `seen` for each
// triangle of a shell that is a sheet, has wide holes, or faces inward anywhere.
void backs_find(const int *corners, int triangle_count, const vec3s *positions, int point_count,
                bool *seen);

#endif
