#include "numbers.h"

#include "server.h"

#include <stdio.h>
#include <string.h>

enum { NUMBERS = 256, LAST = Q2_PLAYER_MODEL - 1 };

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
} number_list;

static const int first_strings[] = {Q2_MODEL_STRINGS, Q2_SOUND_STRINGS};

static number_list lists[2];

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
  if (number > LAST || (!number && list->highest >= LAST)) return 0;
  if (number && list->holders[number] != HELD_BY_SAVE) return number;
  return note(list, ask_engine(kind, path), path, HELD_BY_MOD);
}

const char *numbers_path(number_kind kind, int number) {
  return number > 0 && number < NUMBERS ? lists[kind].paths[number] : "";
}
