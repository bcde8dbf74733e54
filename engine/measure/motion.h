// How far a model moves between its poses, and how well a range of them loops.
#ifndef ENGINE_MOTION_H
#define ENGINE_MOTION_H

#include <cglm/struct.h>
#include <md25/plugin.h>

// A sample of a model's vertices in every pose. Make one for each model, and keep it: whatever is
// then asked of it is quick. It points to nothing of the model's. A zeroed one has no poses.
typedef struct motion {
  vec3s *points; // pose after pose
  int point_count, pose_count;
  float size;         // the diagonal of the box round the first pose
  float *steps;       // for each pose, motion_between it and the next; 0 for the last
  float longest_step; // of those
} motion;

motion motion_of_mesh(const md25_api *api, const md25_mesh *mesh);
void motion_free(motion *self);

// The mean distance that a vertex goes from one pose to another, in the model's units.
float motion_between(const motion *self, int from, int to);

typedef enum seam_kind {
  SEAM_STILL,   // there is one pose, or nothing moves
  SEAM_SMOOTH,  // the last pose leads to the first as any leads to the next
  SEAM_REPEATS, // the last pose is the first again, so a loop halts there: leave it out
  SEAM_JUMPS    // the last pose is far from the first
} seam_kind;

// Where a loop goes from its last pose back to its first. A range looks like a loop unless it
// jumps.
typedef struct loop_seam {
  seam_kind kind;
  float jump;       // from the last pose to the first
  float usual_step; // the median of the range's own steps
} loop_seam;

// A range that is not all within the model is still.
loop_seam motion_seam(const motion *self, int first, int count);

#endif
