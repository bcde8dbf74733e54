#include "numbers.h"

#include "server.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { NUMBERS = 256, LAST = Q2_PLAYER_MODEL - 1 };

// In bytes: what the mod's paths may add to each client's messages, and what each adds to its text.
enum { SHARE_A_TICK = 200, STRING_OVERHEAD = 4 };

typedef enum holder {
  HELD_BY_SAVE, // nobody has asked for it since the level was loaded
  HELD_BY_GAME,
  HELD_BY_MOD
} holder;

// The engine gives out numbers in order, from 1.
typedef struct number_list {
  char paths[NUMBERS][Q2_PATH_SIZE];
  holder holders[NUMBERS];
  int highest;

  char requests[NUMBERS][Q2_PATH_SIZE];
  int request_count, granted; // the first `granted` of them are done with
} number_list;

static const int first_strings[] = {Q2_MODEL_STRINGS, Q2_SOUND_STRINGS};

static number_list lists[2];
static int share_left;

static int find(const number_list *list, const char *path) {
  for (int number = 1; number <= list->highest; number++) {
    if (strcmp(list->paths[number], path) == 0) return number;
  }
  return 0;
}

static int note(number_list *list, int number, const char *path, holder by) {
  if (number < 1 || number >= NUMBERS) return number;
  snprintf(list->paths[number], Q2_PATH_SIZE, "%s", path);
  list->holders[number] = by;
  if (number > list->highest) list->highest = number;
  return number;
}

static int ask_engine(number_kind kind, const char *path) {
  return kind == MODEL_NUMBERS ? engine.model_number(path) : engine.sound_number(path);
}

// The engine finds a path by its config string, so changing that hands the number over.
static void give_up_one(number_kind kind, const char *path) {
  for (int number = LAST; number > 0; number--) {
    if (lists[kind].holders[number] != HELD_BY_MOD) continue;
    engine.set_string(first_strings[kind] + number, path);
    return;
  }
}

void numbers_clear(void) {
  memset(lists, 0, sizeof lists);
}

void numbers_restore(int string, const char *text) {
  for (number_kind kind = MODEL_NUMBERS; kind <= SOUND_NUMBERS; kind++) {
    if (*text) note(&lists[kind], string - first_strings[kind], text, HELD_BY_SAVE);
  }
}

int numbers_for_game(number_kind kind, const char *path) {
  number_list *list = &lists[kind];
  if (!path || !*path) return ask_engine(kind, path);
  bool is_of_the_map = kind == MODEL_NUMBERS && *path == '*'; // the engine has numbered those
  if (list->highest >= LAST && !is_of_the_map && !find(list, path)) give_up_one(kind, path);
  return note(list, ask_engine(kind, path), path, HELD_BY_GAME);
}

int numbers_borrow(number_kind kind, const char *path) {
  number_list *list = &lists[kind];
  int number = find(list, path);
  if (number > LAST || (!number && list->highest >= LAST)) return NO_NUMBER;
  if (number && list->holders[number] != HELD_BY_SAVE) return number;
  int bytes = number ? 0 : (int)strlen(path) + STRING_OVERHEAD;
  if (bytes > share_left) return NUMBER_NOT_YET;
  share_left -= bytes;
  return note(list, ask_engine(kind, path), path, HELD_BY_MOD);
}

void numbers_request(number_kind kind, const char *path) {
  number_list *list = &lists[kind];
  for (int i = list->granted; i < list->request_count; i++) {
    if (strcmp(list->requests[i], path) == 0) return;
  }
  if (list->request_count < NUMBERS)
    snprintf(list->requests[list->request_count++], Q2_PATH_SIZE, "%s", path);
}

static void grant(number_kind kind) {
  number_list *list = &lists[kind];
  for (; list->granted < list->request_count; list->granted++) {
    if (numbers_borrow(kind, list->requests[list->granted]) == NUMBER_NOT_YET) return;
  }
  list->request_count = list->granted = 0;
}

void numbers_grant_all(void) {
  share_left = INT_MAX;
  numbers_end_tick();
}

void numbers_end_tick(void) {
  grant(MODEL_NUMBERS);
  grant(SOUND_NUMBERS);
  share_left = SHARE_A_TICK;
}

const char *numbers_path(number_kind kind, int number) {
  return number > 0 && number < NUMBERS ? lists[kind].paths[number] : "";
}
