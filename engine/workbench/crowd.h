// Many actors of one character, in rows, each going through a routine of its own.
#ifndef ENGINE_CROWD_H
#define ENGINE_CROWD_H

#include "play/simulation.h"
#include "render/batches.h"

enum { MOST_IN_CROWD = 100000 };

// It must stay where it was opened.
typedef struct crowd {
  simulation first; // whose world holds the rest
  md25_actor *actors;
  int count, across;
  float spacing;
  md25_input yaw, forward, crouched, fire;
  int64_t beats; // tenths of a second that the routines have gone through
  md25_pose *pose;
} crowd;

// Returns false after reporting an error. Close it either way.
bool crowd_open(crowd *self, const host *owner, const simulation_setup *setup, int count);
void crowd_close(crowd *self);

// Runs the latest tick that is due by `clock`, if it has not run, and skips any before it. Returns
// false if the rules have failed, which has been reported.
bool crowd_step(crowd *self, double clock);

// Poses the actors that may show in a view, a tick behind the clock, so that they turn smoothly.
// The middle of the crowd is at the origin.
void crowd_pose(const crowd *self, double clock, mat4s view_projection, batches *into);

#endif
