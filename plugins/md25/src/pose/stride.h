// Scenes that play on one phase, as `move` plays a walk and a run. A phase counts cycles from a
// scene's first cue. The first slot sets the pace, and its partner in the second slot follows.
#ifndef MD25_POSE_STRIDE_H
#define MD25_POSE_STRIDE_H

#include "pose/track.h"

static inline int cycle_poses(const md25_scene *s) {
  return s->count - s->lead_in;
}

static inline double cycle_seconds(const md25_scene *s) {
  return cycle_poses(s) / (double)s->fps;
}

// The scene in the second slot, if that is the first's partner; otherwise -1.
static inline int partner_of(const track *t) {
  return t->slots[1].moves ? t->slots[1].scene : -1;
}

// A slot that plays another scene from `time` on, with the phase and the pace of `leader`.
slot mdi_in_phase(const slot *leader, const scene_list *scenes, int scene_number, double time);

// Whether a partner could come in at `time` and leave every fade as it is.
bool mdi_has_room_for_partner(const track *t, double time);

// Gives the first slot a partner, with a share of the weight that the fades leave. There must be
// room, unless the share is 0: then it has none.
void mdi_set_partner(track *t, const scene_list *scenes, int scene_number, double share,
                     double time);

#endif
