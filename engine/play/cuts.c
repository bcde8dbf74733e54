#include "play/cuts.h"

#include "base/memory.h"

static void add_scene(proposal *self, const motion *moves, int first, int end) {
  bool loop = motion_seam(moves, first, end - first).kind != SEAM_JUMPS;
  self->scenes[self->count++] = (proposed_scene){first, end - first, loop, ""};
}

static bool breaks_after(const motion *moves, int pose) {
  float before = pose > 0 ? moves->steps[pose - 1] : 0;
  return moves->steps[pose] > 2 * fmaxf(before, moves->steps[pose + 1]);
}

proposal cuts_from_motion(const motion *moves) {
  proposal self = {.scenes = allocate((size_t)moves->pose_count + 1, sizeof *self.scenes)};
  for (int first = 0, end = 1; end <= moves->pose_count; end++) {
    if (end < moves->pose_count && !breaks_after(moves, end - 1)) continue;
    add_scene(&self, moves, first, end);
    first = end;
  }
  return self;
}

proposal cuts_propose(const md25_mesh *mesh, const motion *moves) {
  (void)mesh;
  return cuts_from_motion(moves);
}
