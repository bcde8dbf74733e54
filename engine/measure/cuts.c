#include "measure/cuts.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/md25/src/formats/sidecar/pose_runs.h"

#include <stdlib.h>

// docs/development.md says which models these were fitted to, and how they do on others.
static const float LEAST_BREAK = 0.01F; // of the model's size: no shorter step is a break
static const float LEAP = 3;            // of the steps on its calmer side
static const float CLOSES = 0.75F;      // of a step: a loop's own seam is shorter than this
static const float KEEPS_UP = 0.8F;     // of the steps beside it: the least step out of a loop

enum { FEWEST_IN_A_LOOP = 4 };

static proposal empty_proposal(const motion *moves) {
  return (proposal){.scenes = allocate((size_t)moves->pose_count + 1, sizeof(proposed_scene))};
}

static proposed_scene *add_scene(proposal *self, const motion *moves, int first, int end) {
  bool loop = motion_seam(moves, first, end - first).kind != SEAM_JUMPS;
  self->scenes[self->count] = (proposed_scene){first, end - first, loop, ""};
  return &self->scenes[self->count++];
}

// ---- By motion ---------------------------------------------------------------------------------

static float step_from(const motion *moves, int pose) {
  return pose >= 0 && pose < moves->pose_count ? moves->steps[pose] : 0;
}

static float longer_step(const motion *moves, int one, int other) {
  return fmaxf(step_from(moves, one), step_from(moves, other));
}

// The step out of a pose is longer than those beside it, and far longer than those on one side.
static bool leaps_after(const motion *moves, int pose) {
  float before = pose > 0 ? longer_step(moves, pose - 2, pose - 1) : INFINITY;
  float calmer = fminf(before, longer_step(moves, pose + 1, pose + 2));
  return moves->steps[pose] > fmaxf(longer_step(moves, pose - 1, pose + 1), LEAP * calmer);
}

// A pose leads back to the first of its scene better than it leads on to the next.
static bool loops_after(const motion *moves, int first, int pose) {
  float step = moves->steps[pose];
  return pose + 1 - first >= FEWEST_IN_A_LOOP &&
         step > KEEPS_UP * longer_step(moves, pose - 1, pose + 1) &&
         motion_between(moves, pose, first) < CLOSES * step;
}

static bool ends_scene(const motion *moves, int first, int pose) {
  if (pose + 1 == moves->pose_count) return true;
  return moves->steps[pose] >= LEAST_BREAK * moves->size &&
         (leaps_after(moves, pose) || loops_after(moves, first, pose));
}

proposal cuts_from_motion(const motion *moves) {
  proposal self = empty_proposal(moves);
  for (int first = 0, pose = 0; pose < moves->pose_count; pose++) {
    if (!ends_scene(moves, first, pose)) continue;
    add_scene(&self, moves, first, pose + 1);
    first = pose + 1;
  }
  return self;
}

// ---- By names ----------------------------------------------------------------------------------

static proposal cuts_from_names(const md25_mesh *mesh, const motion *moves) {
  proposal self = empty_proposal(moves);
  self.from_names = true;
  for (int first = 0, end = 0; first < mesh->pose_count; first = end) {
    end = mdi_end_of_run(mesh, first, EGOBOO_NAMES_TOO);
    run_name run = mdi_name_run(&mesh->poses[first], EGOBOO_NAMES_TOO);
    proposed_scene *scene = add_scene(&self, moves, first, end);
    SDL_strlcpy(scene->name, scene->count > 1 ? run.text : mesh->poses[first].name,
                sizeof scene->name);
  }
  return self;
}

// Names tell nothing if they make one run, as frame1 to frame200 do, or leave most poses alone.
proposal cuts_propose(const md25_mesh *mesh, const motion *moves) {
  proposal named = cuts_from_names(mesh, moves);
  if (named.count > 1 && 2 * named.count <= mesh->pose_count) return named;
  free(named.scenes);
  return cuts_from_motion(moves);
}
