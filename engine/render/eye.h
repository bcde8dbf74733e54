// The player's own view.
#ifndef ENGINE_EYE_H
#define ENGINE_EYE_H

#include "render/renderer.h"

// Makes a shot of `pose` look from its player's eye, the way that its first-person parts face; with
// none showing, the way that the shot's camera did. It raises those parts to the eye.
void eye_take_over(shot *picture, const md25_api *api, md25_pose *pose, float eye_height);

#define USUAL_EYE_HEIGHT 22.0F // above the origin, as in Quake

#endif
