// Numbers as text, both ways.
#ifndef ENGINE_NUMBER_H
#define ENGINE_NUMBER_H

#include <float.h>
#include <stdbool.h>
#include <stdio.h>

// Reads a string that is one finite decimal number and nothing else.
bool number_parse(const char *text, double *value);

typedef struct number_text {
  char text[DBL_MAX_10_EXP + 32];
} number_text;

// These write a fixed number of decimals, and never "-0".
number_text number_format(double value, int decimals);
void number_print(FILE *stream, double value, int decimals);

// The fewest digits that read back as the same double.
number_text number_format_exactly(double value);

// Writes the fewest digits that read back as the same float.
void number_print_shortest(FILE *stream, float value);

#endif
