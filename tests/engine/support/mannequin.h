// A character held in any pose, through the plugin's public API alone, for measuring.
#ifndef TEST_MANNEQUIN_H
#define TEST_MANNEQUIN_H

#include <cglm/struct.h>
#include <md25/md25.h>

enum { LEGS, TORSO, HEAD, WEAPON, SPLIT_PARTS };

typedef struct mannequin {
  md25_character *character;
  md25_world *world;
  md25_actor actor;
  double now;
} mannequin;

// Any message from the plugin fails the test.
mannequin mannequin_load(const char *path);
void mannequin_free(mannequin *self);

const md25_mesh *mannequin_mesh(const mannequin *self, int part);

// Where a vertex is in a stored pose.
vec3s stored_position(const md25_mesh *mesh, int pose, int vertex);

typedef struct pose_request {
  const char *legs, *torso; // scenes
  double legs_at, torso_at; // poses into them
  double pitch, twist;      // degrees
  double dying;             // the weight of the start of death_a, in both halves
} pose_request;

// Each part's vertices about the actor's origin, kept until the test ends.
typedef struct posed_parts {
  vec3s *parts[SPLIT_PARTS];
} posed_parts;

// For a split character.
posed_parts mannequin_pose(mannequin *self, pose_request wanted);

#endif
