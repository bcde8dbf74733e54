// The numbers by which the server names models and sounds to its clients. A map has about 255 of
// each, and asking for one more ends the server. The engine cannot be asked what it holds, so this
// keeps a copy. The mod borrows numbers that are free, and gives them up if the game needs them.
//
// Clients are sent each new path, and one for whom 1400 bytes are waiting is dropped. So once a map
// runs, the mod takes only a few numbers a tick.
#ifndef QUAKE2_NUMBERS_H
#define QUAKE2_NUMBERS_H

#include "quake2.h"

typedef enum number_kind { MODEL_NUMBERS, SOUND_NUMBERS } number_kind;

// For a new map.
void numbers_clear(void);

// Notes a config string that a saved level has brought back. Any but a path's is ignored.
void numbers_restore(int string, const char *text);

// What the game gets in place of the engine's own answer.
int numbers_for_game(number_kind kind, const char *path);

enum { NO_NUMBER = 0, NUMBER_NOT_YET = -1 };

// Returns NO_NUMBER if none is left, and NUMBER_NOT_YET if this tick has had its share.
int numbers_borrow(number_kind kind, const char *path);

// Puts a path in line, to be borrowed by one of the next two.
void numbers_request(number_kind kind, const char *path);

// Only while a map loads, when nothing is sent.
void numbers_grant_all(void);

// Grants requests with what is left of this tick's share, and starts the next.
void numbers_end_tick(void);

// "" for a number that is not in use.
const char *numbers_path(number_kind kind, int number);

#endif
