// The pictures in the middle of the window: the actors in one pane or, with a simulated link, the
// sender and the receiver in two.
#ifndef ENGINE_VIEWPORT_H
#define ENGINE_VIEWPORT_H

#include "render/render_context.h"
#include "session/session.h"
#include "workbench/input/controls.h"
#include "workbench/prop_view.h"
#include "workbench/ui/pane.h"

// What one pane shows.
typedef struct pane_actors {
  const posed_actor *actors; // the one that the camera follows first
  int count;
  const md25_pose *ghost; // or NULL
} pane_actors;

typedef struct viewport_options {
  bool wireframe, axes, skins, shapes, first_person;
} viewport_options;

// All that one frame of the viewport shows.
typedef struct viewport_frame {
  const session *run;
  pane_actors contents[2];
  int pane_count; // 2 only with a simulated link
  SDL_Rect area;
  SDL_Point window;
  const prop_view *prop_view; // or NULL
  double clock;
  const char *selected; // a part's name
  viewport_options show;
} viewport_frame;

typedef struct viewport {
  render_context *render_context;
  controls *controls;
  camera viewpoint;         // as it was asked for
  float size, floor_height; // as in a shot; a size of 0 until there is a pose to frame
  payload recent, counted;  // by a simulated link: in the second up to `counted_at`, and ever
  double counted_at;
  bool framed_at_eye; // the pose that was framed is the arms, and no guide to the body

  md25_pose *others; // the rest is for the frame that is being drawn
  md25_pose *at_eye;
  pane panes[2];
} viewport;

// The studio and the controls must outlive it.
void viewport_init(viewport *self, render_context *graphics, controls *state, camera viewpoint);
void viewport_free(viewport *self);

// Call it at the start, and after each reload.
void viewport_set_session(viewport *self, const session *run);

// Draws the pictures into the window. Returns false after reporting an error.
bool viewport_draw(viewport *self, const viewport_frame *frame);

// Finds what a pixel showed of the watcher's own actor. Returns false if it showed none of it.
bool viewport_pick(const viewport *self, const viewport_frame *frame, SDL_Point at, md25_hit *hit);

// After drawing, draws the words and the lines over the pictures.
void viewport_annotate(viewport *self, const viewport_frame *frame, ui *gui);

#endif
