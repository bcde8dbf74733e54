// The files that say where the legs carry the torso: at the centre of the waist's ring.
#ifndef ENGINE_SPLIT_WAIST_FILES_H
#define ENGINE_SPLIT_WAIST_FILES_H

#include "split/bend/aim.h"
#include "write/bundle.h"

// A UFO: Alien Invasion .tag file with one tag, tag_waist, which is exact in every pose.
buffer waist_tag_file(const aim_rig *rig);

// MD2.5's offset.dat, which has only a mean for each stance.
buffer waist_offset_file(const anatomy *biped);

#endif
