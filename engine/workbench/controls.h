// The keyboard and the mouse: what they do to the character, the camera and the window.
#ifndef ENGINE_CONTROLS_H
#define ENGINE_CONTROLS_H

#include "render/camera.h"
#include "workbench/bindings.h"
#include "workbench/prompt.h"

typedef struct controls {
  player player;
  bindings bindings;
  prompt prompt;
  input *fire; // NULL if the rules lack it

  camera camera;
  float fitted_distance; // the middle of the zoom's range
  bool chasing;          // the camera turns with the character
  bool aiming;           // the window has taken the mouse
  bool trigger_held;     // by the mouse
  bool keys_hidden;
  bool quit;
} controls;

// Needs a window, to know the keyboard's layout.
void controls_init(controls *self, inputs *targets, camera viewpoint);
void controls_free(controls *self);

// `now` is the time of the tick that comes next.
void controls_handle(controls *self, const SDL_Event *event, double now);

// Applies the keys that are held, for a tick of this length.
void controls_tick(controls *self, double now, double seconds);

// The camera, once it has followed the character.
camera controls_camera(const controls *self);

#endif
