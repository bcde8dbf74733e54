// Builds the joint between MD2.5's legs and torso.
#ifndef MD25_LOAD_WAIST_H
#define MD25_LOAD_WAIST_H

#include "load/folder.h"
#include "model/character.h"

// Fills in a waist_pose for each of the legs' poses, from their scenes, and from their tag_waist
// or else offset.dat.
void mdi_build_waist(const folder *files, const md25_mesh *legs, const scene_list *scenes,
                     waist_pose *waist);

#endif
