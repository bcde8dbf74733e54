// What the clips for the legs and the whole body go by. clip_names.h explains the patterns.
#ifndef ENGINE_LEG_ROLES_H
#define ENGINE_LEG_ROLES_H

#include "bake/clips/clip_names.h"

extern const clip_role ROLE_STAND, ROLE_CROUCH, ROLE_JUMP, ROLE_LAND;
extern const clip_role ROLE_RUN, ROLE_STIFF_RUN, ROLE_JOG, ROLE_WALK, ROLE_CROUCH_WALK,
    ROLE_STRAFES[2];
extern const clip_role ROLE_DEATHS[3], ROLE_DEATH_CROUCH;

#endif
