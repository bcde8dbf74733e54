// Some of a model's triangles, on their way to being an MD2 of their own.
#ifndef ENGINE_SPLIT_PIECE_H
#define ENGINE_SPLIT_PIECE_H

#include "bake/md2_writer.h"
#include "split/posture.h"
#include "split/scenes.h"

typedef struct piece {
  const model *shape;
  int *vertex_of; // for each of the mesh's vertices: its number here, or -1
  group sources;  // for each vertex here: the mesh's
  md2_triangle *triangles;
  md2_writer writer;
} piece;

// The model and the skin's name, which may be NULL, must last until the piece is finished.
piece piece_begin(const model *shape, const char *skin);

// Add all of the triangles first, then any cap, then the poses.
void piece_add_triangle(piece *self, int triangle);

// Closes the opening along a seam with a fan about one more vertex, the tip.
void piece_add_cap(piece *self, const seam *opening);

// `tip` is used if there is a cap.
void piece_add_pose(piece *self, const recipe *made, const posture *shaped, md2_vertex tip);

// Returns the file, and frees the piece.
buffer piece_finish(piece *self);

#endif
