#include "workbench/crowd.h"

#include "base/memory.h"
#include "measure/geometry.h"

#include <stdlib.h>

enum { BEATS_A_SECOND = 10, BEATS_A_ROUTINE = 80 };

// No input, unless the rules declare it.
static md25_input declared_input(const crowd *self, const char *name) {
  const input *found = inputs_find(&self->first.inputs, name);
  return found ? found->handle : (md25_input){0};
}

bool crowd_open(crowd *self, const host *owner, const simulation_setup *setup, int count) {
  *self = (crowd){.actors = allocate((size_t)count, sizeof(md25_actor)),
                  .across = (int)ceil(sqrt(count)),
                  .pose = allocate(1, sizeof(md25_pose))};
  self->pose->size = sizeof *self->pose;
  if (!simulation_open(&self->first, owner, setup)) return false;
  const md25_api *api = owner->api;
  md25_world *world = self->first.world;
  self->yaw = declared_input(self, "yaw");
  self->forward = declared_input(self, "forward");
  self->crouched = declared_input(self, "crouched");
  self->fire = declared_input(self, "fire");
  for (self->actors[self->count++] = self->first.actor; self->count < count; self->count++) {
    self->actors[self->count] =
        api->actor_create(world, self->first.rules, (uint64_t)self->count + 1);
    if (!self->actors[self->count].generation) return false;
  }
  if (!crowd_step(self, 0)) return false;
  simulation_pose(&self->first, 0, self->pose);
  self->spacing = 1.7F * geometry_pose_bounds(api, self->pose).radius;
  return true;
}

void crowd_close(crowd *self) {
  simulation_close(&self->first);
  free(self->actors);
  free(self->pose);
}

// Sets one actor's inputs for this beat. It stands, runs, crouches and runs again, with a turn
// between and a burst of fire in each.
static void script_actor(const crowd *self, int index, double now) {
  const md25_api *api = self->first.api;
  md25_world *world = self->first.world;
  md25_actor actor = self->actors[index];
  int64_t beat = self->beats + (int64_t)index * 7919 % (4 * BEATS_A_ROUTINE);
  int act = (int)(beat / (BEATS_A_ROUTINE / 4) % 4), within = (int)(beat % (BEATS_A_ROUTINE / 4));
  if (within == 0 || self->beats == 0) {
    api->actor_set_number(world, actor, self->yaw, (double)((beat / 20 * 67 + index * 29) % 360));
    api->actor_set_number(world, actor, self->forward, act % 2 ? 240 + index % 7 * 15 : 0);
    api->actor_set_flag(world, actor, self->crouched, act == 2);
  }
  if (within == 10 || within == 12) api->actor_signal(world, actor, self->fire, now);
}

bool crowd_step(crowd *self, double clock) {
  double now = floor(clock * self->first.hz) / self->first.hz;
  if (now <= self->first.now) return true;
  self->first.now = now;
  for (; (double)self->beats <= now * BEATS_A_SECOND; self->beats++) {
    for (int i = 0; i < self->count; i++) script_actor(self, i, now);
  }
  return self->first.api->world_step(self->first.world, now);
}

// An actor out of view may still cast a shadow into it, which is no longer than the actor is tall.
static bool may_show(const crowd *self, md25_actor actor, vec3s origin, vec4s frustum[6]) {
  md25_box box;
  if (!self->first.api->actor_bounds(self->first.world, actor, &box)) return false;
  float shadow = box.high[2] - box.low[2];
  vec3s corners[2] = {{{box.low[0] - shadow, box.low[1] - shadow, box.low[2]}},
                      {{box.high[0] + shadow, box.high[1] + shadow, box.high[2]}}};
  for (int i = 0; i < 2; i++) corners[i] = glms_vec3_add(corners[i], origin);
  return glms_aabb_frustum(corners, frustum);
}

void crowd_pose(const crowd *self, double clock, mat4s view_projection, batches *into) {
  const md25_api *api = self->first.api;
  double time = clock - 1 / self->first.hz;
  float middle = (float)(self->across - 1) / 2;
  vec4s frustum[6];
  glms_frustum_planes(view_projection, frustum);
  batches_clear(into);
  for (int i = 0; i < self->count; i++) {
    int row = i / self->across, column = i % self->across;
    vec3s origin = {
        {(middle - (float)row) * self->spacing, (middle - (float)column) * self->spacing, 0}};
    if (!may_show(self, self->actors[i], origin, frustum)) continue;
    api->actor_pose(self->first.world, self->actors[i], time, MD25_THIRD_PERSON, self->pose);
    batches_add(into, api, self->pose, origin);
  }
}
