// Finds the vertices at which a character's parts meet, as at the waist and neck of a split player.
#ifndef MD25_LOAD_SEAMS_H
#define MD25_LOAD_SEAMS_H

#include "model/character.h"

// Says of each vertex of a model's mesh whether it is on a seam. The array is in scratch memory.
// The parts must have their models and tracks.
const bool *mdi_find_seams(loader *load, const md25_character *character, const model *of);

#endif
