// How much each point of a player follows each of the joints that aim, from 0 to 1.
#ifndef ENGINE_SPLIT_AIM_WEIGHTS_H
#define ENGINE_SPLIT_AIM_WEIGHTS_H

#include "split/bend/arms.h"

typedef struct aim_weights {
  float *spine; // 0 at the waist, and 1 at the neck and the arms
  float *stoop; // in its place when looking down
  float *head, *hair;
  float *arm[STANCES];
  float *hand; // 0 at an arm's shoulder, and 1 from its elbow on
  int *arm_of; // the number of the arm that it is on or borders on, wherever `arm` is not 0
  bool *slack; // it may give way to ease a stretch: it is in neither the head nor a stiff arm
} aim_weights;

aim_weights aim_weights_find(const anatomy *biped, const arms *limbs);
void aim_weights_free(aim_weights *self);

#endif
