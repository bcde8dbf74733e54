// Where each action starts among a Quake 2 player's poses. The game goes by number, never by name.
#ifndef ENGINE_QUAKE2_POSES_H
#define ENGINE_QUAKE2_POSES_H

enum {
  CLASSIC_STAND = 0,
  CLASSIC_RUN = 40,
  CLASSIC_ATTACK = 46,
  CLASSIC_PAIN1 = 54,
  CLASSIC_PAIN2 = 58,
  CLASSIC_PAIN3 = 62,
  CLASSIC_JUMP = 66,
  CLASSIC_LAND = 68,
  CLASSIC_FLIP = 72,
  CLASSIC_SALUTE = 84,
  CLASSIC_TAUNT = 95,
  CLASSIC_WAVE = 112,
  CLASSIC_POINT = 123,
  CLASSIC_CROUCH = 135,
  CLASSIC_CROUCH_WALK = 154,
  CLASSIC_CROUCH_ATTACK = 160,
  CLASSIC_CROUCH_PAIN = 169,
  CLASSIC_CROUCH_DEATH = 173,
  CLASSIC_DEATH1 = 178,
  CLASSIC_DEATH2 = 184,
  CLASSIC_DEATH3 = 190,
  CLASSIC_POSES = 198,

  CLASSIC_LIVING_POSES = CLASSIC_CROUCH_DEATH, // a corpse may come apart, and holds no weapon
  CLASSIC_STRIDE_POSES = 6,                    // in the run, and in the crouched walk
  CLASSIC_ATTACK_POSES = 8                     // the crouched attack has one more
};

#endif
