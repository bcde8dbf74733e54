// A picture's place in the window, and what is drawn over it at points in the world.
#ifndef ENGINE_PANE_H
#define ENGINE_PANE_H

#include "render/camera.h"
#include "workbench/ui/ui.h"

typedef struct pane {
  SDL_Rect area;
  camera camera;
  float size; // the character's usual radius
} pane;

// Writes a name, centred on a point.
void pane_draw_tag(const pane *self, ui *gui, vec3s point, const char *name, SDL_Color colour);

void pane_draw_line(const pane *self, const ui *gui, vec3s from, vec3s to, SDL_Color colour);
void pane_draw_box(const pane *self, const ui *gui, md25_box box, SDL_Color colour);

// Draws the edges of each part's clip shape, moved by `offset`.
void pane_draw_shapes(const pane *self, const ui *gui, const md25_api *api, const md25_pose *pose,
                      vec3s offset);

// The direction in which the camera sees a pixel of the window.
vec3s pane_ray(const pane *self, SDL_Point at);

// Finds what a pixel of the window showed of a pose. Returns false if it showed none of it.
bool pane_pick(const pane *self, const md25_api *api, const md25_pose *pose, SDL_Point at,
               md25_hit *hit);

// Draws the axes of one matrix, and its name.
void pane_draw_attachment(const pane *self, ui *gui, const float matrix[16], const char *name);

// Draws the axes of each part and each of its attachments: X red, Y green and Z blue.
void pane_draw_axes(const pane *self, ui *gui, const md25_api *api, const md25_pose *pose);

#endif
