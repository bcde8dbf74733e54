#include "capture/frames.h"

#include "base/memory.h"
#include "base/text.h"
#include "play/pose_copy.h"
#include "render/caption.h"

#include <stdlib.h>
#include <string.h>

static captured_frame *append(frame_list *self) {
  self->items = grow_array(self->items, self->count, sizeof *self->items);
  return &self->items[self->count++];
}

void frames_add(frame_list *self, const md25_pose *pose, char *caption) {
  *append(self) = (captured_frame){
      .parts = pose_copy_parts(pose), .part_count = pose->part_count, .caption = caption};
}

void frames_add_moment(frame_list *self, const md25_pose *pose, double time) {
  char scenes[224];
  caption_scenes(scenes, sizeof scenes, pose);
  frames_add(self, pose, text_format("%s\n%.3f s", scenes, time));
}

void frames_move(frame_list *from, int index, frame_list *to) {
  *append(to) = from->items[index];
  from->items[index] = (captured_frame){0};
}

void frames_pose(const frame_list *self, int index, md25_pose *pose) {
  const captured_frame *wanted = &self->items[index];
  pose->part_count = wanted->part_count;
  memcpy(pose->parts, wanted->parts, (size_t)wanted->part_count * sizeof *wanted->parts);
}

void frames_clear(frame_list *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->items[i].parts);
    free(self->items[i].caption);
  }
  free(self->items);
  *self = (frame_list){0};
}
