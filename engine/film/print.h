// Drawing a reel into a file, with one camera for many pictures so that they can be compared.
#ifndef ENGINE_PRINT_H
#define ENGINE_PRINT_H

#include "film/reel.h"
#include "play/host.h"
#include "render/camera.h"

typedef struct print_setup {
  const char *output;
  const md25_character *character;
  camera camera;     // with no target; a distance of 0 is the one that fits
  int width, height; // of each picture
  int columns;       // of a sheet
  int fps;           // of an animation; 0 for a sheet
  bool captions;
  bool first_person;
} print_setup;

// A still is a sheet of one. Returns false after reporting an error.
bool print_reel(const host *owner, const reel *film, const print_setup *setup);

#endif
