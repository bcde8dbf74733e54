// The keyboard and the mouse: what they do to the character, the camera and the window.
#ifndef ENGINE_CONTROLS_H
#define ENGINE_CONTROLS_H

#include "net/relay.h"
#include "render/camera.h"
#include "workbench/bindings.h"
#include "workbench/prompt.h"

typedef struct controls {
  player player;
  bindings bindings;
  prompt prompt;
  input *fire; // NULL if the rules lack it
  relay *link; // NULL if there is none

  camera camera;
  float fitted_distance; // the middle of the zoom's range
  bool chasing;          // the camera turns with the character
  bool aiming;           // the window has taken the mouse
  bool trigger_held;     // by the mouse
  bool keys_hidden;
  bool quit;
} controls;

// Needs a window, to know the keyboard's layout. SDL points to the controls until they are freed.
// `link` is NULL if there is none.
void controls_init(controls *self, inputs *targets, relay *link);
void controls_free(controls *self);

// The distance becomes the middle of the zoom's range.
void controls_set_camera(controls *self, camera viewpoint);

// Takes every event that is waiting. `now` is the time of the tick that comes next.
void controls_poll(controls *self, double now);

// Applies the keys that are held, for a tick of this length.
void controls_tick(controls *self, double now, double seconds);

// The camera, once it has followed the character.
camera controls_camera(const controls *self);

#endif
