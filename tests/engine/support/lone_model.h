// A model loaded as the program loads it, and held in stored poses with no rules.
#ifndef TEST_LONE_MODEL_H
#define TEST_LONE_MODEL_H

#include "play/plugin_host.h"

#include <cglm/struct.h>

typedef struct lone_model {
  host *owner;
  md25_character *character;
  const md25_mesh *mesh; // of the first part
} lone_model;

// `game` may be NULL. The path may also be a character's. It must load.
lone_model lone_model_load(const char *game, const char *path);
void lone_model_free(lone_model *self);

void lone_model_pose(const lone_model *self, int stored_pose, mat4s matrix, md25_pose *pose);

#endif
