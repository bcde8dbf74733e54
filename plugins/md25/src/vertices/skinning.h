// Moves a skeletal model's vertices with its bones. Both kernels add in the same order, without
// fusing, and so give the same bits.
#ifndef MD25_VERTICES_SKINNING_H
#define MD25_VERTICES_SKINNING_H

#include "vertices/kernels.h"

void mdi_skin_vertices(kernel with, const md25_mesh *mesh, const md25_transform *palette,
                       md25_vertex *out);

// Works out the normals again, at unit length, for bones that scale their axes unequally. Such a
// bone would tilt a normal the opposite way to its surface.
void mdi_skin_sheared_normals(const md25_mesh *mesh, const md25_transform *palette,
                              md25_vertex *out);

#endif
