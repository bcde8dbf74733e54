// All that an actor's pose depends on: its tracks, its parts' fields and its bone controls.
#ifndef MD25_POSE_ANIM_STATE_H
#define MD25_POSE_ANIM_STATE_H

#include "pose/part_fields.h"
#include "pose/track.h"

typedef struct control_list {
  md25_bone_control *items; // room for MD25_MAX_CONTROLS; NULL if there have never been any
  int count;
} control_list;

typedef struct anim_state {
  const md25_character *character;
  track *tracks;
  part_state *parts;
  control_list *controls; // NULL unless the character has bones
  double clock_offset; // seconds that the slots' times are ahead of the host's; see actor/clock.h
} anim_state;

// Room for any character's anim_state, for one that lasts only as long as a call.
typedef struct anim_storage {
  track tracks[MD25_MAX_PARTS];
  part_state parts[MD25_MAX_PARTS];
  control_list controls;
  md25_bone_control control_room[MD25_MAX_CONTROLS];
} anim_storage;

// Whether two controls do the same thing to the same bones, by whatever amounts.
static inline bool has_same_target(const md25_bone_control *a, const md25_bone_control *b) {
  return a->action == b->action && a->part == b->part && a->first == b->first && a->last == b->last;
}

static inline double actor_time(const anim_state *anim, double host_time) {
  double time = host_time + anim->clock_offset;
  return time < LARGEST_NUMBER ? time : LARGEST_NUMBER;
}

// It has no controls, and its tracks and parts are yet to be filled in.
anim_state mdi_anim_state_in(anim_storage *storage, const md25_character *character);

// These take two of one character, and leave out the clock.
void mdi_copy_anim_state(anim_state *to, const anim_state *from);
bool mdi_looks_the_same(const anim_state *a, const anim_state *b);

// Gives every track and part its defaults.
void mdi_reset_anim_state(anim_state *anim);

// The list must have its `items`. Returns false if it is full, or the control is out of range or
// not finite.
bool mdi_add_control(anim_state *anim, md25_bone_control control);

#endif
