// The survey's contact sheets, which have a row of pictures for each character.
#ifndef ENGINE_SURVEY_SHEET_H
#define ENGINE_SURVEY_SHEET_H

#include "survey/performer.h"
#include "survey/verdict.h"

enum {
  SHEET_COLUMNS = 9,
  PICTURE_WIDTH = 200,
  PICTURE_HEIGHT = 210,
  HEADING_HEIGHT = 24,
  SHEET_WIDTH = SHEET_COLUMNS * PICTURE_WIDTH,
  ROW_HEIGHT = HEADING_HEIGHT + PICTURE_HEIGHT,
  ROWS_A_SHEET = 6
};

typedef struct sheet_row {
  const char *name;
  const verdict *judged;
  performer *original; // NULL if it did not load
  performer *split;    // NULL if there is none
} sheet_row;

// Draws into an RGB24 image, from `top` down. Returns false after reporting an error.
bool sheet_draw_row(const host *owner, const sheet_row *row, SDL_Surface *sheet, int top);

#endif
