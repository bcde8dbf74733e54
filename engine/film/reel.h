// Poses that are waiting to be drawn, each with a caption.
#ifndef ENGINE_REEL_H
#define ENGINE_REEL_H

#include <md25/md25.h>

// Its parts point into the character, which must outlive it.
typedef struct take {
  md25_part *parts;
  int part_count;
  char *caption; // one line or two
  int framing;   // neighbours with the same number share a camera; 0 unless it is changed
} take;

// A zeroed one is empty.
typedef struct reel {
  take *takes;
  int count;
} reel;

// Takes over the caption.
void reel_add(reel *self, const md25_pose *pose, char *caption);

// Adds a pose whose caption is its time and its scenes.
void reel_add_moment(reel *self, const md25_pose *pose, double time);

// Moves a take to the end of another reel, and leaves an empty one in its place.
void reel_move(reel *from, int index, reel *to);

void reel_pose(const reel *self, int index, md25_pose *pose);

// Leaves the reel empty and ready for use.
void reel_clear(reel *self);

#endif
