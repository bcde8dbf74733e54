// Meshes whose triangles index points and texture coordinates separately, as hosts cannot draw
// them.
#ifndef MD25_FORMATS_MESH_WELD_H
#define MD25_FORMATS_MESH_WELD_H

#include "model/model.h"

// A point is a vertex as the file numbers them. The other two mean whatever the reader likes.
typedef struct corner {
  int point, texcoord, normal;
} corner;

// Makes one vertex of each distinct corner, then stores the points that no corner uses. Sets the
// model's indices, its counts of vertices, and where each point is stored. Returns the corner for
// each stored vertex, in scratch memory. Every corner's point must be in range.
const corner *mdi_weld(loader *load, const corner *corners, int corner_count, int point_count,
                       model *out);

// Gives each vertex of a pose the mean normal of the clockwise triangles at its point, so that
// shading is smooth across the skin's seams. `sums` has room for each point, and `bytes` are the
// pose's.
void mdi_work_out_normals(const model *m, const corner *vertices, const md25_stored_pose *pose,
                          vec3 *sums, uint8_t *bytes);

#endif
