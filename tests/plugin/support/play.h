// Random play under any rules, and a digest of all that a host can see of it.
#ifndef TEST_PLAY_H
#define TEST_PLAY_H

#include "stage.h"

// Changes one of the inputs that the rules declare.
void change_any_input(void);

// Of the last step's cues, the state, and both views' poses at the step and a little after it.
uint64_t digest_of_step(void);

// Takes an uneven step, with a change of input before one in every `rarity`. Returns its digest.
uint64_t play_a_step(int rarity);

// Each kind of character that has stock rules.
typedef struct cast_member {
  const char *character;
  const char *rules; // a module
} cast_member;

enum { CAST_SIZE = 8 };
extern const cast_member cast[CAST_SIZE];

// Makes its files if need be, and loads it under rules that extend its own with this update.
void load_cast_member(int index, const char *update);

#endif
