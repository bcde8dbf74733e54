// All that an actor's pose depends on: its tracks, its parts' fields and its bone controls.
#ifndef MD25_POSE_ANIM_STATE_H
#define MD25_POSE_ANIM_STATE_H

#include "pose/part_fields.h"
#include "pose/track.h"

typedef struct control_list {
  md25_bone_control items[MD25_MAX_CONTROLS];
  int count;
} control_list;

typedef struct anim_state {
  const md25_character *character;
  track *tracks;
  part_state *parts;
  control_list *controls; // NULL unless the character has bones
  double clock_offset; // seconds that the slots' times are ahead of the host's; see actor/clock.h
} anim_state;

static inline double actor_time(const anim_state *anim, double host_time) {
  double time = host_time + anim->clock_offset;
  return time < LARGEST_NUMBER ? time : LARGEST_NUMBER;
}

// Gives every track and part its defaults.
void mdi_reset_anim_state(anim_state *anim);

// Returns false if the control is out of range or not finite, or there is no room for it.
bool mdi_add_control(anim_state *anim, md25_bone_control control);

#endif
