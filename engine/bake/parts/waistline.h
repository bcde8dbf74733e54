// Choosing the edges along which the waist is cut. Weights alone give a line like a saw's, whose
// teeth stick out when the torso twists. This one stays near that, but is short and level,
// and keeps near the joint that the torso turns about.
#ifndef ENGINE_PARTS_WAISTLINE_H
#define ENGINE_PARTS_WAISTLINE_H

#include "bake/flat/flat_mesh.h"

// For each vertex, `rest` is its place and `upper` is how much of its weight is above the waist.
// `level` is the height of the spine's first joint, and `height` is the body's. Returns whether
// each triangle is above the line; the caller frees that.
bool *waistline_find(const flat_mesh *mesh, const vec3s *rest, const float *upper, float level,
                     float height);

#endif
