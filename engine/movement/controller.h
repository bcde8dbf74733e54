// Player movement: running, turning, jumping and crouching, as inputs for its rules.
// It writes an input only while a key or the mouse is changing it, so a scenario can play as well.
#ifndef ENGINE_CONTROLLER_H
#define ENGINE_CONTROLLER_H

#include "movement/pace.h"
#include "movement/props.h"
#include "play/inputs.h"

#include <SDL.h>

typedef struct controller {
  inputs *inputs;
  input *forward, *left, *yaw, *pitch, *on_ground, *crouched; // NULL if the rules lack it
  const input *dead;
  pace pace; // a player's, until the owner sets another

  const props *obstacles; // what it bumps into; NULL for nothing
  double position[3];     // z is the height above the floor
  double ground;          // the height of what it last stood on
  double rise;            // units a second, during a jump or a fall
  bool jumping, driving, crouch_held;
} controller;

void controller_init(controller *self, inputs *targets);

// Finds its inputs again after a reload, and keeps its place.
void controller_rebind(controller *self, inputs *targets);

// Whether the controller sets this input, so that it needs no key binding.
bool controller_drives(const controller *self, const input *candidate);
bool controller_uses_key(const controller *self, SDL_Scancode key);

// Whether the rules take a player's movement: sideways, and off the ground.
bool controller_is_for_player(const controller *self);

// By degrees: positive turns left, and looks down.
void controller_turn(controller *self, double yaw, double pitch);
void controller_jump(controller *self);

// Moves by the current inputs, whether keys, a scenario or a client set them.
void controller_move(controller *self, double seconds);

// Applies the keys, then moves. `held` is indexed by scancode.
void controller_update(controller *self, const Uint8 *held, double seconds);

// Where its eye is, and how far that is above its feet.
vec3s controller_eye(const controller *self);
float controller_eye_height(const controller *self);

// Which way it faces, in degrees.
double controller_heading(const controller *self);

#endif
