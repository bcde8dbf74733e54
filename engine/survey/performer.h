// A character under its own rules, which can be put in any situation and posed there.
#ifndef ENGINE_SURVEY_PERFORMER_H
#define ENGINE_SURVEY_PERFORMER_H

#include "play/plugin_host.h"
#include "survey/figure.h"

// What a new actor is told. It has half a second to settle, then fires or dies if it is to, and is
// posed `time` seconds later. A zeroed one stands.
typedef struct situation {
  float pitch;
  float turn; // degrees that the view turns at the last moment, which twists a waist
  bool runs, crouches, fires, dies;
  const char *weapon; // NULL for the rules' default
  double time;
} situation;

typedef struct performer {
  const md25_api *api;
  md25_character *character;
  md25_world *world;
  md25_rules *rules, *browser; // its own, and those that hold any scene still
  md25_pose *pose;             // the latest
  bool failed;                 // the rules have failed on some step
} performer;

// Returns false after reporting an error. Close it either way.
bool performer_open(performer *self, const host *owner, const char *path, bool with_skins);
void performer_close(performer *self);

bool performer_takes(const performer *self, const char *input_name);

// These set self->pose.
void performer_act(performer *self, situation wanted);
void performer_hold(performer *self, int scene, int position); // a scene of its first part

// Acts, and gives the result as triangles.
figure performer_figure(performer *self, situation wanted, figure_content content);

typedef struct situation_name {
  char text[120];
} situation_name;

// Such as "running, firing, at pitch -60".
situation_name situation_describe(situation described);

#endif
