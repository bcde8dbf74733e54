// Welds triangles that index positions and texture coordinates separately into vertices with one
// index each, which is what a GPU draws.
#ifndef MD25_FORMATS_MESH_WELD_H
#define MD25_FORMATS_MESH_WELD_H

#include "model/model.h"

// One corner of a triangle. `point` is the file's number for its position. `texcoord` and `normal`
// are any numbers that tell corners apart.
typedef struct corner {
  int point, texcoord, normal;
} corner;

// Numbers the distinct corners from 0, in the order that they first come. Writes each corner's
// number to `numbers`, and each distinct corner to `distinct`, which may be `corners`. Returns
// how many there are.
int mdi_number_corners(loader *load, const corner *corners, int count, uint32_t *numbers,
                       corner *distinct);

// Makes one vertex of each distinct corner, then stores the points that no corner uses. Sets the
// model's indices, its counts of vertices, and where each point is stored. Returns the corner for
// each stored vertex, in scratch memory. Every corner's point must be in range.
const corner *mdi_weld(loader *load, const corner *corners, int corner_count, int point_count,
                       model *out);

// Gives each vertex of a pose the mean normal of the clockwise triangles at its point, so that
// shading is smooth across the skin's seams. `sums` has room for each point, and `bytes` are the
// pose's.
void mdi_compute_normals(const model *m, const corner *vertices, const md25_stored_pose *pose,
                         vec3 *sums, uint8_t *bytes);

#endif
