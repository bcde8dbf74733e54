// Measures how far each part reaches in each scene; see model/extent.h.
#ifndef MD25_LOAD_EXTENTS_H
#define MD25_LOAD_EXTENTS_H

#include "model/character.h"

// Fills in each part's tables. The parts must have been joined, waists and all.
void mdi_measure_extents(loader *load, md25_character *character);

#endif
