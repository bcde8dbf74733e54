// Measuring a walk from its vertices: how fast the ground passes, and when each foot lands.
#ifndef ENGINE_STRIDE_H
#define ENGINE_STRIDE_H

#include <cglm/struct.h>
#include <md25/plugin.h>

enum { MOST_FOOTSTEPS = 64 };

// All zero for a scene that does not walk.
typedef struct stride {
  double speed; // of a planted foot, whichever way it goes, in units a second, to three figures
  vec2s way;    // a unit vector in the model: how the ground moves, which is -X in a walk forwards
  int footstep_count;
  int footsteps[MOST_FOOTSTEPS]; // the poses in which a foot lands, from 0, rising
} stride;

// A cycle of poses on the spot, with +Z up. Its last pose leads back to its first.
typedef struct point_cycle {
  const vec3s *points; // pose after pose
  int point_count, pose_count;
  double fps;
} point_cycle;

stride stride_of_cycle(const point_cycle *cycle);

// The same for a cycle that is known to be a walk, so that any swing of its feet will do.
stride stride_of_walk(const point_cycle *cycle);

// The scene may be any range, of no sidecar. Footsteps count from its first pose in the order of
// play, as a sidecar's cues do.
stride stride_of_scene(const md25_api *api, const md25_mesh *mesh, const md25_scene *scene);

#endif
