#include "capture/frames.h"

#include "base/memory.h"
#include "base/text.h"
#include "play/kept_parts.h"
#include "render/caption.h"

#include <stdlib.h>
#include <string.h>

static take *append(frame_list *self) {
  self->takes = grow_array(self->takes, self->count, sizeof *self->takes);
  return &self->takes[self->count++];
}

void frames_add(frame_list *self, const md25_pose *pose, char *caption) {
  *append(self) =
      (take){.parts = keep_parts(pose), .part_count = pose->part_count, .caption = caption};
}

void frames_add_moment(frame_list *self, const md25_pose *pose, double time) {
  char scenes[224];
  caption_scenes(scenes, sizeof scenes, pose);
  frames_add(self, pose, text_format("%s\n%.3f s", scenes, time));
}

void frames_move(frame_list *from, int index, frame_list *to) {
  *append(to) = from->takes[index];
  from->takes[index] = (take){0};
}

void frames_pose(const frame_list *self, int index, md25_pose *pose) {
  const take *wanted = &self->takes[index];
  pose->part_count = wanted->part_count;
  memcpy(pose->parts, wanted->parts, (size_t)wanted->part_count * sizeof *wanted->parts);
}

void frames_clear(frame_list *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->takes[i].parts);
    free(self->takes[i].caption);
  }
  free(self->takes);
  *self = (frame_list){0};
}
