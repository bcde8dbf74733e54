// What the window writes over the picture: the keys, what each part plays, messages and the prompt.
#ifndef ENGINE_HUD_H
#define ENGINE_HUD_H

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

typedef struct hud_frame {
  const controls *controls;
  const md25_pose *pose;
  double now;
  bool rules_failed; // keeps the last error on screen
  int width, height;
} hud_frame;

void hud_draw(hud *self, overlay *text, const hud_frame *frame);

#endif
