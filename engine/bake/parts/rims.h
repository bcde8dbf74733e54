// The rims of a part: the loops and chains of edges at which its surface ends.
#ifndef ENGINE_PARTS_RIMS_H
#define ENGINE_PARTS_RIMS_H

#include "bake/parts/cut.h"
#include "write/cap.h"

// Those that run through the points with a flag. `up` is as in cap.h.
caps rims_find(const body_cut *cut, const triangle_list *part, const bool *through, float up);

// Whether a rim goes most of the way round an upright line.
bool rim_surrounds(const cap *rim, const vec3s *rest, vec3s on_line);

// Whether a fan from its centre would lie inside it. That of a cape's edge would be a fin.
bool rim_takes_cap(const cap *rim, const vec3s *rest);

#endif
