#include "workbench/editor/lanes.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>

enum { LAST_LANE = 63 }; // whatever fits no other shares it

pose_range scene_extent(const md25_scene *scene) {
  return (pose_range){scene->first - scene->rows / 2 * scene->count, scene->rows * scene->count};
}

static int take_lane(lanes *self, pose_range range, int pose_count) {
  int first = SDL_max(range.first, 0), end = SDL_min(range.first + range.count, pose_count);
  uint64_t taken = 0;
  for (int pose = first; pose < end; pose++) taken |= self->at_pose[pose];
  int lane = 0;
  while (lane < LAST_LANE && taken >> lane & 1) lane++;
  for (int pose = first; pose < end; pose++) self->at_pose[pose] |= (uint64_t)1 << lane;
  return lane;
}

void lanes_fill(lanes *self, const browser *scenes) {
  int pose_count = scenes->all_poses.count;
  lanes_free(self);
  self->scene_count = browser_scene_count(scenes);
  self->of_scene = allocate((size_t)self->scene_count + 1, sizeof *self->of_scene);
  self->at_pose = allocate((size_t)pose_count + 1, sizeof *self->at_pose);
  for (int i = 0; i < self->scene_count; i++) {
    self->of_scene[i] = take_lane(self, scene_extent(browser_scene_at(scenes, i)), pose_count);
    self->count = SDL_max(self->count, self->of_scene[i] + 1);
  }
  for (int pose = 0; pose < pose_count; pose++) self->unused_poses += !self->at_pose[pose];
}

void lanes_free(lanes *self) {
  free(self->of_scene);
  free(self->at_pose);
  *self = (lanes){0};
}
