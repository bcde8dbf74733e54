// All that an actor's pose depends on, and the pose that it gives.
#ifndef MD25_POSE_FIGURE_H
#define MD25_POSE_FIGURE_H

#include "model/character.h"
#include "pose/track.h"

typedef struct part_state {
  double yaw, pitch, roll; // degrees, relative to the parent
  int model, skin;         // in the part's and the character's lists
  bool hidden;
  uint16_t written; // a bit for each kind of field that the last tick set
} part_state;

typedef struct figure {
  const md25_character *character;
  track *tracks;
  part_state *parts;
} figure;

static inline bool is_view(md25_view view) {
  return view == MD25_THIRD_PERSON || view == MD25_FIRST_PERSON;
}

void mdi_reset_figure(figure *f);

// Returns false if the time or the view is out of range.
bool mdi_pose_figure(const figure *f, double time, md25_view view, md25_pose *pose);

// An attachment's transform in its model's space.
transform mdi_blend_attachment(const attachment *a, const md25_weight *blend, int count);

#endif
