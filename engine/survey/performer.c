#include "survey/performer.h"

#include "base/memory.h"
#include "play/inputs.h"

#include <stdlib.h>
#include <string.h>

enum { HZ = 20, SETTLING_TICKS = 10, RUN_SPEED = 300, CROUCHED_SPEED = 100 };

bool performer_open(performer *self, const host *owner, const char *path, bool with_skins) {
  *self = (performer){.api = owner->api, .pose = allocate(1, sizeof *self->pose)};
  self->pose->size = sizeof *self->pose;
  md25_character_options options = {.size = sizeof options, .no_skins = !with_skins};
  self->character = owner->api->character_load(&owner->callbacks, path, &options);
  if (self->character) self->world = owner->api->world_create(&owner->callbacks);
  if (self->world) self->rules = host_load_rules(owner, self->world, self->character, NULL);
  if (self->rules) self->browser = host_load_rules(owner, self->world, self->character, "browse");
  return self->browser != NULL;
}

void performer_close(performer *self) {
  if (!self->api) return;
  self->api->world_destroy(self->world);
  self->api->character_free(self->character);
  free(self->pose);
  *self = (performer){0};
}

bool performer_takes(const performer *self, const char *input_name) {
  const md25_input_info *info;
  for (int i = 0; (info = self->api->rules_input(self->rules, i)); i++) {
    if (strcmp(info->name, input_name) == 0) return true;
  }
  return false;
}

static inputs start_actor(const performer *self, md25_rules *rules) {
  inputs given;
  md25_actor actor = self->api->actor_create(self->world, rules, 1);
  inputs_init(&given, self->api, self->world, rules, actor);
  return given;
}

static void step(performer *self, double time) {
  if (!self->api->world_step(self->world, time)) self->failed = true;
}

static void finish_actor(performer *self, inputs *given, double time) {
  step(self, time);
  self->api->actor_pose(self->world, given->actor, time, MD25_THIRD_PERSON, self->pose);
  self->api->actor_destroy(self->world, given->actor);
  inputs_free(given);
}

static void set(inputs *given, const char *name, md25_value_type type, double value) {
  inputs_set_number(given, inputs_find_typed(given, name, type), value);
}

static void send(inputs *given, const char *name, double time) {
  inputs_signal(given, inputs_find_typed(given, name, MD25_EVENT), time);
}

void performer_act(performer *self, situation wanted) {
  inputs given = start_actor(self, self->rules);
  set(&given, "pitch", MD25_NUMBER, wanted.pitch);
  set(&given, "crouched", MD25_FLAG, wanted.crouches);
  if (wanted.runs)
    set(&given, "forward", MD25_NUMBER, wanted.crouches ? CROUCHED_SPEED : RUN_SPEED);
  if (wanted.weapon)
    inputs_set_text(&given, inputs_find_typed(&given, "weapon", MD25_TEXT), wanted.weapon);

  double end = (double)SETTLING_TICKS / HZ + wanted.time;
  for (int tick = 0; (double)tick / HZ < end; tick++) {
    double now = (double)tick / HZ;
    if (tick == SETTLING_TICKS && wanted.fires)
      send(&given, inputs_find(&given, "fire") ? "fire" : "attack", now);
    if (tick == SETTLING_TICKS && wanted.dies) {
      set(&given, "dead", MD25_FLAG, true);
      send(&given, "die", now);
    }
    step(self, now);
  }
  set(&given, "yaw", MD25_NUMBER, wanted.turn);
  finish_actor(self, &given, end);
}

void performer_hold(performer *self, int scene, int position) {
  inputs given = start_actor(self, self->browser);
  inputs_set_text(&given, inputs_find_typed(&given, "part", MD25_TEXT),
                  self->api->character_part(self->character, 0)->name);
  set(&given, "scene", MD25_NUMBER, scene);
  set(&given, "position", MD25_NUMBER, position);
  finish_actor(self, &given, 0);
}

figure performer_figure(performer *self, situation wanted, figure_content content) {
  performer_act(self, wanted);
  return figure_of_pose(self->api, self->pose, content);
}

situation_name situation_describe(situation described) {
  const char *stances[2][2] = {{"standing", "running"}, {"crouched", "walking crouched"}};
  situation_name name;
  snprintf(name.text, sizeof name.text, "%s%s at pitch %g%s%s",
           stances[described.crouches][described.runs], described.fires ? " and firing" : "",
           described.pitch, described.weapon ? " with " : "",
           described.weapon ? described.weapon : "");
  return name;
}
