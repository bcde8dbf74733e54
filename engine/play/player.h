// The game's side of a character: running, turning, jumping and crouching, as inputs for its rules.
// It writes an input only while a key or the mouse is changing it, so a scenario can play as well.
#ifndef ENGINE_PLAYER_H
#define ENGINE_PLAYER_H

#include "play/inputs.h"
#include "play/props.h"

#include <SDL.h>

typedef struct player {
  inputs *inputs;
  input *forward, *left, *yaw, *pitch, *on_ground, *crouched; // NULL if the rules lack it
  const input *dead;

  const props *among; // what it bumps into; NULL for nothing
  double position[3]; // z is the height above the floor
  double ground;      // the height of what it last stood on
  double rise;        // units a second, during a jump or a fall
  bool jumping, driving, crouch_held;
} player;

void player_init(player *self, inputs *targets);

// Finds its inputs again after a reload, and keeps its place.
void player_rebind(player *self, inputs *targets);

// Whether the player works this input, so that it needs no key of its own.
bool player_works(const player *self, const input *candidate);
bool player_uses_key(SDL_Scancode key);

// By degrees: positive turns left, and looks down.
void player_turn(player *self, double yaw, double pitch);
void player_jump(player *self);

// Goes where the inputs say, whoever set them.
void player_move(player *self, double seconds);

// Applies the keys, then moves. `held` is indexed by scancode.
void player_update(player *self, const Uint8 *held, double seconds);

// Where its eye is, and how far that is above its feet.
vec3s player_eye(const player *self);
float player_eye_height(const player *self);

// Which way it faces, in degrees.
double player_heading(const player *self);

#endif
