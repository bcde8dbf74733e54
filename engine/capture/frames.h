// Poses that are waiting to be drawn, each with a caption.
#ifndef ENGINE_CAPTURE_FRAMES_H
#define ENGINE_CAPTURE_FRAMES_H

#include <md25/md25.h>

// Its parts point into the character, which must outlive it.
typedef struct captured_frame {
  md25_part *parts;
  int part_count;
  char *caption;    // one line or two
  int camera_group; // neighbours with the same number share a camera; 0 at first
} captured_frame;

// A zeroed one is empty.
typedef struct frame_list {
  captured_frame *items;
  int count;
} frame_list;

// The list frees the caption.
void frames_add(frame_list *self, const md25_pose *pose, char *caption);

// Adds a pose whose caption is its time and its scenes.
void frames_add_moment(frame_list *self, const md25_pose *pose, double time);

// Moves a frame to the end of another list, and leaves an empty one in its place.
void frames_move(frame_list *from, int index, frame_list *to);

void frames_pose(const frame_list *self, int index, md25_pose *pose);

// Leaves the list empty and ready for use.
void frames_clear(frame_list *self);

#endif
