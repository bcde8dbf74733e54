// Where each move's poses lie in the models of each half, and the sidecars that say so.
#ifndef ENGINE_PARTS_SIDECARS_H
#define ENGINE_PARTS_SIDECARS_H

#include "bake/moves/moves.h"
#include "write/player_files.h"

typedef struct move_place {
  const move *played;
  bool is_repeat; // an earlier move has the very same poses, and this shares them
  int first[2];   // by half: its first pose there, or -1
} move_place;

typedef struct pose_layout {
  move_place *places; // in the models' order: a half's own moves, and then the whole ones
  int count;
  int pose_counts[2]; // by half
} pose_layout;

// The moves must outlast it. The caller frees `places`.
pose_layout pose_layout_of(const gltf *file, const move_list *moves);

buffer pose_layout_sidecar(const pose_layout *self, half which);

// `waists` has the waist's place in each of the legs' poses.
buffer pose_layout_offsets(const pose_layout *self, const mat4s *waists);

#endif
