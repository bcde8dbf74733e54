// Matches whole-body scenes across a character's parts.
#ifndef MD25_LOAD_WHOLE_SCENES_H
#define MD25_LOAD_WHOLE_SCENES_H

#include "model/character.h"

// Makes a scene that is @whole in one part so in all, and warns if they would fall out of step.
void mdi_match_whole_scenes(loader *load, md25_character *character);

#endif
