// The parts of `pack --for darkplaces` that have files of their own.
#ifndef ENGINE_PACK_DARKPLACES_H
#define ENGINE_PACK_DARKPLACES_H

#include "pack/package.h"

// Gives each model a sidecar from which DarkPlaces reads the scenes that md25 plays on it.
void darkplaces_convert_sidecars(package *packed);

// Makes DarkPlaces find each model's images, with the character's Nth skin as its skin N.
void darkplaces_convert_skins(package *packed);

#endif
