// What a split player turns to aim its weapon.
#ifndef ENGINE_SPLIT_AIMING_ARMS_H
#define ENGINE_SPLIT_AIMING_ARMS_H

typedef enum aiming_arms {
  AIM_WITH_GUESS = 0,
  AIM_WITH_LEFT = 1 << 0,
  AIM_WITH_RIGHT = 1 << 1,
  AIM_WITH_BOTH = AIM_WITH_LEFT | AIM_WITH_RIGHT,
  AIM_WITH_CHEST = 1 << 2 // the arms keep their places on it
} aiming_arms;

// The word that --aim-with takes for one.
static inline const char *aiming_arms_name(aiming_arms which) {
  static const char *const names[] = {"guess", "left", "right", "both", "chest"};
  return names[which];
}

#endif
