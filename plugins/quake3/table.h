// Reading the rows of md25-quake3.txt, whose keys are mostly the game's numbers for things.
#ifndef QUAKE3_TABLE_H
#define QUAKE3_TABLE_H

#include "../wrapper/game_table.h"

// In any letter case.
bool table_row_is(const table_row *row, const char *kind);

// NULL if there is no such row.
const table_row *table_numbered_row(const game_table *table, const char *kind, int number);

// The number that a row has as its key, or -1.
int table_row_number(const table_row *row);

// The red, green and blue that a row has from its value `first` on, as 0 to 1. Returns false if
// they are not three numbers from 0 to 255.
bool table_row_colour(const table_row *row, int first, float colour[3]);

// What is wrong with a row, or NULL.
const char *table_row_fault(const table_row *row);

#endif
