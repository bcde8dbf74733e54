// A gait is a list of scenes that each suit one speed over the ground, such as a walk and a run.
// This picks the two for a speed, and changes a track's pace without a footstep lost or doubled.
#ifndef MD25_MIXER_GAIT_H
#define MD25_MIXER_GAIT_H

#include "mixer/timeline.h"

typedef struct gait_scene {
  int scene;
  double speed; // units a second; 0 if there is no such scene
} gait_scene;

// Set `speed`, and then offer each scene of the list.
typedef struct gait_choice {
  double speed;              // units a second; below 0 goes backwards
  gait_scene slower, faster; // the nearest on each side. One of the very speed counts as slower
  uint32_t hash;             // of the scenes, in any order
} gait_choice;

void mdi_offer_to_gait(gait_choice *choice, gait_scene offered);

// Fills in a request's scenes, share and rate. At least one scene must have been offered.
void mdi_request_gait(const gait_choice *choice, const scene_list *scenes, double max_rate,
                      play_request *wanted);

// Whether a track's move can go on as the request asks, with no fade.
bool mdi_continues_gait(const track *t, const play_request *wanted);

// The slot that takes over from `leader` at `time`, in phase, to play a request's scene.
slot mdi_next_stride(const slot *leader, const scene_list *scenes, const play_request *wanted,
                     double time);

// The cue_lead for when `next` takes over from a track's first slot.
float mdi_cue_lead(const track *t, const scene_list *scenes, const slot *next);

#endif
