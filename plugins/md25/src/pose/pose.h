// Poses an actor at a time: each part's blend, bones and placement. These are pure functions.
#ifndef MD25_POSE_POSE_H
#define MD25_POSE_POSE_H

#include "pose/anim_state.h"

static inline bool is_view(md25_view view) {
  return view == MD25_THIRD_PERSON || view == MD25_FIRST_PERSON;
}

// Returns false if the time or the view is out of range.
bool mdi_make_pose(const anim_state *anim, double host_time, md25_view view, md25_pose *pose);

// One part's bones in model space, at a time on the actor's clock. Its model must be skeletal.
void mdi_pose_part_bones(const anim_state *anim, int index, double time, transform *bones);

#endif
