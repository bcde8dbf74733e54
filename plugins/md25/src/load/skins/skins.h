// Finds the images of a character's skins. The host decodes them.
#ifndef MD25_LOAD_SKINS_H
#define MD25_LOAD_SKINS_H

#include "load/layout.h"
#include "model/character.h"

// Names the character's skins, finds its icon, and gives each of its models an image for each skin.
void mdi_find_skins(const layout *found, md25_character *character,
                    const md25_character_options *options);

#endif
