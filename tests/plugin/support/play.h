// Random play under any rules, and a digest of all that a host can see of it.
#ifndef TEST_PLAY_H
#define TEST_PLAY_H

#include "fixture.h"

// Changes one of the inputs that the rules declare.
void change_any_input(void);

// Of the last step's cues, the state, and both views' poses at the step and a little either side of
// it.
uint64_t digest_of_step(void);

// Takes an uneven step, with a change of input before one in every `rarity`. Returns its digest.
uint64_t play_a_step(int rarity);

// Each kind of character that has stock rules.
typedef struct stock_player {
  const char *character;
  const char *rules; // a module
} stock_player;

enum { STOCK_PLAYER_COUNT = 8 };
extern const stock_player stock_players[STOCK_PLAYER_COUNT];

// Makes its files if need be, and loads it under rules that extend its own with this update.
void load_stock_player(int index, const char *update);

#endif
