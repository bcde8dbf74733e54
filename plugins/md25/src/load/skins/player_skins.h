// Tells a Quake 2 player's skins from the other images in its folder: icons, its weapons' skins,
// screenshots and templates.
#ifndef MD25_LOAD_PLAYER_SKINS_H
#define MD25_LOAD_PLAYER_SKINS_H

#include "load/skins/images.h"
#include "model/character.h"

// A skin's name, from the path of its image as a model's header has it.
span mdi_name_of_skin(const char *stored);

// The names of the skins in a player's folder, the default first and the rest by name. The list is
// in scratch memory, and names may repeat.
file_list mdi_list_player_skins(image_search *search, const folder *in,
                                const md25_character *character);

// As mdi_find_image, but passes over a screenshot that has the name of a PCX.
const char *mdi_find_player_skin(image_search *search, const folder *in, span name);

// Whether a model lies beside a tris.md2, and is not that.
bool mdi_is_player_gear(loader *load, const model *source);

// Whether an image that was found beside a player only shares its name with the one of Quake 2's
// own that a weapon's header has `stored`.
bool mdi_is_only_a_namesake(loader *load, const model *source, const char *stored,
                            const char *image);

// Whether a model is one of a player's further weapons, and is shipped with no image as a rule: it
// wears one of Quake 2's own, or is the single triangle that stands for an empty hand.
bool mdi_is_shipped_bare(loader *load, const model *source);

#endif
