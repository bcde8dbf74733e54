// Cutting a classic player across, at about a height.
#ifndef ENGINE_SPLIT_BAND_H
#define ENGINE_SPLIT_BAND_H

#include "split/body/anatomy.h"

// A seam lies between what is attached at `bottom` and at `top`, and is drawn towards `best`.
typedef struct band {
  float bottom, best, top;
} band;

// For a height that the user gave.
band band_round(const anatomy *self, float height);

// `kept_below` is for each triangle, and may be NULL.
seam band_cut(const anatomy *self, band within, const bool *kept_below);

#endif
