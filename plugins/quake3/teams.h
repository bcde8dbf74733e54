// Telling teams apart.
#ifndef QUAKE3_TEAMS_H
#define QUAKE3_TEAMS_H

#include "running_mod.h"

// Puts the team's skin on each part of a pose that wears the default. For a character with no such
// skin it gives the team's colour as `tint`, which is otherwise white.
void wear_team_colours(const running_mod *mod, int team, md25_pose *pose, float tint[3]);

#endif
