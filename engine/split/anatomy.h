// Finding the legs, the torso and the head of a classic player, as it stands in pose 0.
#ifndef ENGINE_SPLIT_ANATOMY_H
#define ENGINE_SPLIT_ANATOMY_H

#include "split/seam.h"

typedef enum body_part { BODY_LEGS, BODY_TORSO, BODY_HEAD, BODY_PARTS } body_part;

typedef struct anatomy {
  const welded_mesh *body; // must outlive the anatomy
  surface graph;
  int feet[2], crown; // points
  float sole, crotch; // heights
  float height;       // from sole to crown: the unit of every proportion
  seam waist, neck;

  // For each point. One on a seam is in the parts on both sides of it.
  bool *in_part[BODY_PARTS];
  float *from_waist, *from_neck; // along the surface

  float belly; // how far the torso may be reshaped to meet the legs, along the surface
} anatomy;

// Returns NULL, or the reason why the model cannot be cut. Free the anatomy either way.
const char *anatomy_find(anatomy *self, const welded_mesh *body);
void anatomy_free(anatomy *self);

body_part anatomy_part_of(const anatomy *self, int triangle);

// The centre of the waist's ring in a classic pose.
vec3s anatomy_waist(const anatomy *self, int pose);

#endif
