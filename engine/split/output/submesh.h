// Some of a mesh's triangles, written as an MD2 of their own.
#ifndef ENGINE_SPLIT_SUBMESH_H
#define ENGINE_SPLIT_SUBMESH_H

#include "split/bend/bent_pose.h"
#include "split/output/scene_table.h"
#include "write/cap.h"
#include "write/md2_writer.h"

typedef struct submesh {
  const welded_mesh *shape;
  int *vertex_of;    // for each of the mesh's vertices: its number here, or -1
  point_set sources; // for each vertex here: the mesh's
  md2_triangle *triangles;
  caps fans;
  md2_writer writer;
} submesh;

// The model must last until the submesh is finished.
submesh submesh_begin(const welded_mesh *shape, const md2_skins *skins);

// Add all of the triangles first, then any caps, then the poses.
void submesh_add_triangle(submesh *self, int triangle);

// Closes each opening along a seam's ring with a fan about one more vertex. `up` is as in cap.h.
void submesh_add_caps(submesh *self, const point_set *ring, float up);

void submesh_add_pose(submesh *self, const pose_plan *plan, const bent_pose *shaped);

// Returns the file, and frees the submesh.
buffer submesh_finish(submesh *self);

#endif
