// Texture coordinates for triangles that were simplified with no regard for the skin's seams.
#ifndef ENGINE_REPAINT_H
#define ENGINE_REPAINT_H

#include "bake/flat/flat_mesh.h"

// Each of `simpler` keeps its vertices, which `source` must use too, and takes the rest from the
// nearest triangle of `source` that it touches.
void repaint_triangles(const flat_mesh *mesh, const vec3s *positions, triangle_list source,
                       triangle_list simpler);

#endif
