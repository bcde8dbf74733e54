// The clips that a bake can draw on, the character's own and its lenders', and which of them plays
// each role. Whoever made a clip, its poses are given on the character's own skeleton.
#ifndef ENGINE_CLIPS_H
#define ENGINE_CLIPS_H

#include "bake/clips/clip_names.h"
#include "bake/moves/take.h"

typedef struct clip_library clip_library;

// A stretch of one of a library's clips.
typedef struct clip_cut {
  int clip;
  float start, end; // seconds from the clip's first key
  bool is_weak;     // it matched only a weak pattern
  bool is_lent;
} clip_cut;

// The rigs and the recipe must outlast it.
clip_library *clips_create(const rig *character, const rig *lenders, int lender_count,
                           recipe *choices);
void clips_free(clip_library *self);

// Whether a choice of the user's has been refused. The error has been reported.
bool clips_failed(const clip_library *self);

// Gives the whole of the clip for a role: the one that the recipe's key "clip.ROLE" names, or else
// the best match, which goes to the recipe. Returns false if there is none.
bool clips_choose(clip_library *self, const clip_role *role, clip_cut *cut);

// Clips that a guess passes over. The user may still choose them.
typedef struct clip_filter {
  const clip_cut *used;
  int used_count;
  bool lent;
} clip_filter;

bool clips_choose_except(clip_library *self, const clip_role *role, clip_filter except,
                         clip_cut *cut);

// Shortens a cut to the recipe's "trim.ROLE", or else to the guess given, which goes to the recipe.
void clips_trim(clip_library *self, const clip_role *role, clip_cut *cut, float start, float end);

// Whether the clip ends in the pose that it starts in, wherever it has travelled to.
bool clips_loops(clip_library *self, const clip_cut *cut);

// `time` is in seconds from the clip's first key.
void clips_pose(clip_library *self, const clip_cut *cut, float time, gltf_pose *pose);

// The caller frees it. It does not loop.
take clips_take(clip_library *self, const clip_cut *cut);

// The character's. They last as long as the library.
body_points *clips_points(clip_library *self);

typedef struct clip_sampling {
  bool loops;     // the cut's end is its start again, and is left out
  bool in_place;  // the hips' steady travel over the ground is taken out
  int most_poses; // at least 1
  float seconds;  // how long the move lasts, or 0 for as long as the cut
} clip_sampling;

// A move of one row, with the fewest poses that stay near the clip when vertices are blended
// between them. The caller gives it a name and a half.
move clips_sample(clip_library *self, const clip_cut *cut, clip_sampling how);

#endif
