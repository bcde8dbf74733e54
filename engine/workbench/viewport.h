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
  const posed_actor *actors; // the first is the one that the camera follows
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
  camera viewpoint;   // from the command line
  float size;         // the character's usual radius; 0 until a pose has been framed
  float floor_height; // relative to the actor's origin
  bool framed_at_eye; // it was framed in first person, so the body must be framed again

  // What a simulated link has sent: in the second up to `counted_at`, and in all.
  payload recent, counted;
  double counted_at;

  // For the frame that is being drawn.
  md25_pose *others;
  md25_pose *at_eye;
  pane panes[2];
} viewport;

// The render context and the controls must outlive it.
void viewport_init(viewport *self, render_context *graphics, controls *state, camera viewpoint);
void viewport_free(viewport *self);

// Call it at the start, and after each reload.
void viewport_set_session(viewport *self, const session *run);

// Draws the pictures into the window. Returns false after reporting an error.
bool viewport_draw(viewport *self, const viewport_frame *frame);

// Finds what a pixel showed of the user's own actor. Returns false if it showed none of it.
bool viewport_pick(const viewport *self, const viewport_frame *frame, SDL_Point at, md25_hit *hit);

// Draws names, captions and lines over the pictures. Call it after viewport_draw.
void viewport_annotate(viewport *self, const viewport_frame *frame, ui *gui);

#endif
