// What the window writes over the picture: the keys, what each part plays, messages and the prompt.
#ifndef ENGINE_HUD_H
#define ENGINE_HUD_H

#include "net/client.h"
#include "render/overlay.h"
#include "workbench/controls.h"

// The last message of one severity.
typedef struct hud_notice {
  int count;    // how many there had been when it was first shown
  double since; // and when that was
} hud_notice;

// A zeroed one is ready.
typedef struct hud {
  hud_notice notices[MD25_PRINT + 1];
} hud;

// Text that names something in the picture.
typedef struct hud_label {
  char text[96];
  SDL_FPoint at; // the middle of the text, in pixels
  int line;      // how many lines below that to put it
  bool strong;
  bool backed; // by a panel, for when it may lie over an actor
} hud_label;

typedef struct hud_frame {
  const controls *controls;
  const md25_pose *pose;
  const client *client; // NULL unless it plays on a server
  const hud_label *labels;
  int label_count;
  double now;
  bool rules_failed; // keeps the last error on screen
  int width, height;
} hud_frame;

// The pixels at each side of a window of this size that the panels usually take up.
int hud_side_width(int width, int height);

void hud_draw(hud *self, overlay *text, const hud_frame *frame);

#endif
