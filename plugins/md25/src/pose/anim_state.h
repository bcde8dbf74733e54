// All that an actor's pose depends on, and the pose that it gives.
#ifndef MD25_POSE_ANIM_STATE_H
#define MD25_POSE_ANIM_STATE_H

#include "model/character.h"
#include "pose/track.h"

typedef struct part_state {
  double yaw, pitch, roll; // degrees, relative to the parent
  int model, skin;         // in the part's and the character's lists
  bool hidden;
  uint16_t written; // a bit for each kind of field that the last tick set
} part_state;

typedef struct control_list {
  md25_bone_control items[MD25_MAX_CONTROLS];
  int count;
} control_list;

typedef struct anim_state {
  const md25_character *character;
  track *tracks;
  part_state *parts;
  control_list *controls; // NULL unless the character has bones
} anim_state;

static inline bool is_view(md25_view view) {
  return view == MD25_THIRD_PERSON || view == MD25_FIRST_PERSON;
}

void mdi_reset_anim_state(anim_state *f);

// Returns false if the time or the view is out of range.
bool mdi_make_pose(const anim_state *f, double time, md25_view view, md25_pose *pose);

// One part's bones in model space. Its model must be skeletal.
void mdi_pose_part_bones(const anim_state *f, int index, double time, transform *bones);

// Returns false if the control is out of range or not finite, or there is no room for it.
bool mdi_add_control(anim_state *f, md25_bone_control control);

// Finds a bone or another attachment, in model space. Without `bones`, they come from the blend.
bool mdi_locate(const model *m, const char *name, const md25_weight *blend, int count,
                const md25_transform *bones, transform *found);

#endif
