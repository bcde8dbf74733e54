// The scenes of a character that are worth listing to a person.
#ifndef ENGINE_SCENE_LIST_H
#define ENGINE_SCENE_LIST_H

#include <md25/plugin.h>

// The part whose scenes this one plays: itself, unless it follows another.
int part_leader(const md25_api *api, const md25_character *character, int part);

// Whether a part has scenes of its own, unlike a follower or a rigid thing that another carries.
bool part_is_animated(const md25_api *api, const md25_character *character, int part);

// The numbers of a part's scenes, ending in -1, for the caller to free. A model with no list of
// scenes has one for each pose; then these are its guessed runs, and the poses that no run has.
int *scene_list_of_part(const md25_api *api, const md25_character *character, int part);

// Such as "poses 5-10, 12 fps, loops". The caller frees it.
char *scene_describe(const md25_scene *scene);

#endif
