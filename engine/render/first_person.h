// The first-person camera.
#ifndef ENGINE_FIRST_PERSON_H
#define ENGINE_FIRST_PERSON_H

#include "render/renderer.h"

// Moves a picture's camera to the player's eye, and raises the first-person parts of `pose` to it.
// The camera faces the way that those parts do, or keeps its angles if there are none.
void first_person_view(render_view *picture, const md25_api *api, md25_pose *pose,
                       float eye_height);

#define USUAL_EYE_HEIGHT 22.0F // above the origin, as in Quake

#endif
