#include "movement/props.h"

#include "base/memory.h"
#include "measure/geometry.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// A prop is turned by its matrices, since its rules may take no yaw.
static void pose_prop(prop *self, double time) {
  mat4s place = glms_rotate_z(glms_translate_make(self->origin), glm_rad(self->yaw));
  simulation_pose(&self->run, time, &self->pose);
  for (md25_part *part = self->pose.parts; part < self->pose.parts + self->pose.part_count;
       part++) {
    mat4s own;
    memcpy(&own, part->matrix, sizeof own);
    own = glms_mat4_mul(place, own);
    memcpy(part->matrix, &own, sizeof own);
  }
}

bool props_open(props *self, const host *owner, const prop_setup *setups, int count) {
  *self = (props){.api = owner->api, .items = allocate((size_t)count, sizeof(prop))};
  for (const prop_setup *setup = setups; setup < setups + count; setup++) {
    prop *added = &self->items[self->count++];
    simulation_setup simulated = {
        .character = setup->character, .skin = setup->skin, .hz = USUAL_HZ};
    if (!simulation_open(&added->run, owner, &simulated)) return false;
    added->name = path_file_name(setup->character);
    added->yaw = (float)fmod(setup->yaw, 360);
    added->origin = (vec3s){{(float)setup->x, (float)setup->y,
                             -geometry_floor_height(owner->api, added->run.character)}};
    pose_prop(added, 0);
  }
  return true;
}

void props_close(props *self) {
  for (int i = 0; i < self->count; i++) simulation_close(&self->items[i].run);
  free(self->items);
  *self = (props){0};
}

void props_pose(props *self, double time) {
  for (int i = 0; i < self->count; i++) pose_prop(&self->items[i], time);
}

void props_step(props *self, double now) {
  for (int i = 0; i < self->count; i++) self->api->world_step(self->items[i].run.world, now);
  props_pose(self, now);
}

bool props_sweep(const props *self, vec3s from, vec3s to, float radius, float height,
                 md25_hit *hit) {
  bool found = false;
  for (const prop *p = self->items; p && p < self->items + self->count; p++) {
    for (const md25_part *part = p->pose.parts; part < p->pose.parts + p->pose.part_count; part++) {
      md25_hit met;
      if (!self->api->shape_sweep(part->shape, part->matrix, from.raw, to.raw, radius, height,
                                  &met))
        continue;
      if (!found || met.inside || met.distance < hit->distance) *hit = met;
      found = true;
    }
  }
  return found;
}

static void flinch(prop *self, const float struck[3], double now) {
  vec3s offset = glms_vec3_sub((vec3s){{struck[0], struck[1], struck[2]}}, self->origin);
  bool on_left = offset.y * cosf(glm_rad(self->yaw)) > offset.x * sinf(glm_rad(self->yaw));
  inputs *own = &self->run.inputs;
  inputs_signal(own, inputs_find_typed(own, on_left ? "pain_left" : "pain_right", MD25_EVENT), now);
}

const prop *props_shoot(props *self, vec3s from, vec3s to, double now, md25_hit *hit) {
  prop *struck = NULL;
  for (int i = 0; i < self->count; i++) {
    if (!self->api->pose_ray(&self->items[i].pose, from.raw, to.raw, hit)) continue;
    struck = &self->items[i];
    glm_vec3_copy(hit->position, to.raw); // so that only a nearer one can follow
  }
  if (struck) flinch(struck, hit->position, now);
  return struck;
}
