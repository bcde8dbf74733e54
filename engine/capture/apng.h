// Writes an animated PNG that loops for ever. A viewer that knows only PNG shows the first frame.
#ifndef ENGINE_APNG_H
#define ENGINE_APNG_H

#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct apng {
  FILE *stream; // whose errors are left for the caller to find
  int width, height, fps;
  uint32_t sequence; // counts the chunks of the animation
  uint8_t *shown;    // the last frame, of which the next replaces only what differs
} apng;

// Exactly `frames` must follow.
void apng_begin(apng *self, FILE *stream, int width, int height, int frames, int fps);

// Takes an RGB24 image of that size. Returns false after reporting an error.
bool apng_add(apng *self, const SDL_Surface *frame);

// Ends the file, and frees what `self` holds.
void apng_end(apng *self);

#endif
