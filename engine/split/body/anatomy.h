// The legs, the torso and the head of a classic player, as it stands in pose 0.
#ifndef ENGINE_SPLIT_ANATOMY_H
#define ENGINE_SPLIT_ANATOMY_H

#include "split/body/seam.h"
#include "split/cut_heights.h"

typedef enum body_part { BODY_LEGS, BODY_TORSO, BODY_HEAD, BODY_PARTS } body_part;

// A grip is a hand, or whatever else carries the default weapon.
typedef enum point_role { ROLE_NONE, ROLE_FOOT, ROLE_HAND, ROLE_GRIP } point_role;

typedef struct anatomy {
  const welded_mesh *body; // must outlive the anatomy
  surface graph;
  int feet[2], crown;           // points
  int hands[2];                 // likewise, or -1; the first holds the weapon
  bool strides;                 // the feet take turns in the run
  float sole, crotch, shoulder; // heights
  float fork;                   // likewise: below it there are surely two legs, or it is the sole
  float height;                 // from sole to crown: the unit of every proportion
  seam waist, neck;
  bool has_neck; // otherwise the head is only the top of the trunk, and should not nod

  // For each point. One that both sides of a seam share is in both parts.
  bool *in_part[BODY_PARTS];
  point_role *roles;  // by how it moves
  float *attached_at; // a height: its own on the trunk or a leg, and its root's on an arm or a tail
  float *from_waist, *from_neck; // along the surface

  float belly; // how far the torso may be reshaped to meet the legs, along the surface; above 0
} anatomy;

// Fills in `in_part`, the distances and `belly` from the seams, or frees them. The neck may be
// zeroed.
void anatomy_map(anatomy *self);
void anatomy_unmap(anatomy *self);

void anatomy_free(anatomy *self);

// The height that is a percentage of the way from the sole to the crown.
float anatomy_height_at(const anatomy *self, double percent);

body_part anatomy_part_of(const anatomy *self, int triangle);

// Where each point is in pose 0.
const vec3s *anatomy_rest(const anatomy *self);

// The centre of the waist's ring in a classic pose.
vec3s anatomy_waist(const anatomy *self, int pose);

// Where it was cut, to the nearest percent.
cut_heights anatomy_cuts(const anatomy *self);

#endif
