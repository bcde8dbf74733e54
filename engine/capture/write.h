// Drawing frames into a file, with one camera for many pictures so that they can be compared.
#ifndef ENGINE_CAPTURE_WRITE_H
#define ENGINE_CAPTURE_WRITE_H

#include "capture/frames.h"
#include "render/camera.h"
#include "render/render_context.h"

typedef struct capture_setup {
  const char *output;
  const md25_character *character;
  camera camera;     // with no target; a distance of 0 is the one that fits
  int width, height; // of each picture
  int columns;       // of a sheet
  int fps;           // of an animation; 0 for a sheet
  bool captions;
  bool first_person;
} capture_setup;

// A still is a sheet of one. The context must draw text if there are captions. Returns false after
// reporting an error.
bool capture_write(const md25_api *api, render_context *context, const frame_list *frames,
                   const capture_setup *setup);

#endif
