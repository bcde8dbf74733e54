// The strip of a part's poses: where things are on it, and what the mouse does to them. It draws
// nothing. Sizes are in pixels.
#ifndef ENGINE_STRIP_H
#define ENGINE_STRIP_H

#include "workbench/editor/scene_editor.h"

#include <SDL.h>

typedef enum strip_target {
  AT_NOTHING,
  AT_RULER,
  AT_POSES, // or where a lane is empty
  AT_CUT,
  AT_SCENE,
  AT_START,
  AT_END,
  AT_SCROLL_BAR,
  AT_CELLS,
  AT_CUE_ROW,
  AT_CUE
} strip_target;

typedef struct strip_hit {
  strip_target target;
  int number; // of the cut, the scene or the cue
} strip_hit;

// A zeroed one shows every pose.
typedef struct strip {
  // From top to bottom. The last two are the chosen scene alone, across the whole width.
  SDL_Rect ruler, poses, cuts, lanes, scroll_bar, cells, cue_row;
  int row; // the height of a lane
  int pose_count;

  double left, shown; // in poses: where the view starts, and how many it spans
  int top_lane;

  strip_hit held; // what the button went down on
  double held_at; // the pose under it then
  pose_range held_range;
} strip;

// Call it in each frame, before the rest. Where room is short, the lanes give way.
void strip_lay_out(strip *self, const scene_editor *editor, SDL_Rect area, int row, bool with_cuts);

// Where a pose begins. It is clamped to a little way outside the strip.
int strip_x(const strip *self, double pose);
SDL_Rect strip_span(const strip *self, SDL_Rect band, pose_range range);
SDL_Rect strip_lane(const strip *self, int lane);
SDL_Rect strip_thumb(const strip *self);
SDL_Rect strip_cue(const strip *self, const written_scene *scene, int cue);

strip_hit strip_hit_at(const strip *self, const scene_editor *editor, SDL_Point at);

// Keeps the pose at `x` where it is. Above 0 zooms in.
void strip_zoom(strip *self, int x, int notches);
void strip_reveal(strip *self, const scene_editor *editor); // scrolls to the chosen scene

// The left button. Call `drag` in each frame once the mouse has left where it was pressed, and
// `release` with whether it ever did.
void strip_press(strip *self, scene_editor *editor, SDL_Point at);
void strip_drag(strip *self, scene_editor *editor, int x);
void strip_release(strip *self, scene_editor *editor, int x, bool dragged);

#endif
