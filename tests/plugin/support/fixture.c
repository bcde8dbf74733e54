#include "fixture.h"

#include "link.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

fixture_state fixture;

void unload(void) {
  close_link();
  md25_world_destroy(fixture.world);
  md25_character_free(fixture.character);
  fixture = (fixture_state){0};
}

int tear_down(void **unused) {
  (void)unused;
  unload();
  reset_host();
  return 0;
}

bool load_character(const char *path) {
  unload();
  fixture.character = md25_character_load(&test_host, path, NULL);
  return fixture.character != NULL;
}

bool load_rules(const char *path) {
  md25_world_destroy(fixture.world);
  fixture = (fixture_state){.character = fixture.character, .world = md25_world_create(&test_host)};
  fixture.rules = md25_rules_load(fixture.world, fixture.character, path);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, 1);
  return fixture.actor.generation != 0;
}

void start_character(const char *path, const char *rules) {
  if (!load_character(path) || !load_rules(rules)) fail_msg("%s", messages);
  step(0);
}

bool load_sidecar(const char *text) {
  put_blob("m.md2", make_md2(64, NULL));
  put_text("m.tga", "");
  if (text) put_text("m.md2.framegroups", text);
  return load_character("m.md2");
}

bool load_update(const char *body) {
  put_text("r.lua",
           text_of("local md25 = require 'md25' return md25.rules { state = { x = 0 }, "
                   "input = { a = 0, b = 0, name = '', fire = md25.event, hit = md25.event }, "
                   "update = function(rig, input, state) %s\nend }",
                   body));
  return load_rules("r.lua");
}

void set_number(const char *input, double value) {
  assert_true(md25_actor_set_number(fixture.world, fixture.actor,
                                    md25_world_input(fixture.world, input), value));
}

void set_text(const char *input, const char *value) {
  assert_true(md25_actor_set_text(fixture.world, fixture.actor,
                                  md25_world_input(fixture.world, input), value));
}

void signal_at(const char *input, double time) {
  assert_true(md25_actor_signal(fixture.world, fixture.actor,
                                md25_world_input(fixture.world, input), time));
}

bool try_step(double now) {
  fixture.now = now;
  bool succeeded = md25_world_step(fixture.world, now);
  const md25_cue *cue;
  for (int i = 0; (cue = md25_world_cue(fixture.world, i)); i++) {
    size_t used = strlen(fixture.cues);
    snprintf(fixture.cues + used, sizeof fixture.cues - used, "%s@%.3f ", cue->name, cue->time);
  }
  return succeeded;
}

void step(double now) {
  if (!try_step(now)) fail_msg("the step to %g failed: %s", now, messages);
}

void step_to(double end) {
  for (long tick = lround(fixture.now * 100) + 1; (double)tick / 100 < end - 1e-9; tick++)
    step((double)tick / 100);
  step(end);
}

void step_for(double seconds) {
  step_to(fixture.now + seconds);
}

void happen(const char *event) {
  signal_at(event, fixture.now);
  step(fixture.now);
}

int steps_awake_until(double end) {
  int awake = 0;
  while (fixture.now < end) {
    step(fixture.now + 1.0 / 64);
    awake += md25_world_awake(fixture.world);
  }
  return awake;
}

const md25_part *posed_at(const char *name, double time) {
  static md25_pose pose = {.size = sizeof pose};
  assert_true(md25_actor_pose(fixture.world, fixture.actor, time, fixture.view, &pose));
  for (int i = 0; i < pose.part_count; i++) {
    if (strcmp(pose.parts[i].name, name) == 0) return &pose.parts[i];
  }
  return NULL;
}

const md25_part *posed(const char *name) {
  return posed_at(name, fixture.now);
}

const char *blend_of(const md25_part *part) {
  const char *text = "";
  for (int i = 0; part && i < part->weight_count; i++) {
    text = text_of("%s%s%d:%.3g", text, i > 0 ? " " : "", part->weights[i].pose,
                   part->weights[i].weight);
  }
  return text;
}

double yaw_of(const float matrix[16]) {
  return atan2((double)matrix[1], (double)matrix[0]) * 180 / acos(-1);
}
