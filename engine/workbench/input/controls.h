// The keyboard and the mouse: what they do to the character and the camera.
#ifndef ENGINE_CONTROLS_H
#define ENGINE_CONTROLS_H

#include "render/camera.h"
#include "session/live_session.h"
#include "workbench/input/key_bindings.h"
#include "workbench/input/prompt.h"

// What the controls may change.
typedef enum controls_scope {
  SCOPE_CAMERA, // only the camera, as while the past is shown
  SCOPE_KEYS,   // inputs too, but the mouse stays free, as while paused
  SCOPE_ALL
} controls_scope;

typedef struct controls {
  controls_scope scope;
  controller controller;
  key_bindings keys;
  prompt prompt;
  input *fire; // the event `fire`, or else `attack`; NULL if the rules have neither

  camera camera;
  float fitted_distance; // the middle of the zoom's range
  bool chasing;          // the camera turns with the character
  bool aiming;           // the window has captured the mouse
  bool trigger_held;     // by the mouse
  bool quit;
} controls;

// Needs a window, to know the keyboard's layout. SDL points to the controls until they are freed.
void controls_init(controls *self, const live_session *live, key_filter *is_reserved);
void controls_free(controls *self);

// Finds the inputs again after a reload.
void controls_rebind(controls *self, const live_session *live);

void controls_set_scope(controls *self, controls_scope scope);

// Opens the prompt for the value of a number or a text.
void controls_ask(controls *self, const input *target);

// Whether a click in the viewport would capture the mouse.
bool controls_can_aim(const controls *self);

// The distance becomes the middle of the zoom's range.
void controls_set_camera(controls *self, camera viewpoint);

// `now` is the time of the tick that comes next.
void controls_handle(controls *self, const SDL_Event *event, double now);

// Call it after each frame's events.
void controls_end_frame(const controls *self);

// Applies the keys that are held, for a tick of this length.
void controls_tick(controls *self, double now, double seconds);

// The camera, once it has followed the character.
camera controls_camera(const controls *self);

#endif
