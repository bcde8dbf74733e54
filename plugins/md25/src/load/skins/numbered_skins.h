// An MDL's skins, "0", "1" and so on: those inside it, and images that replace them or add more.
#ifndef MD25_LOAD_NUMBERED_SKINS_H
#define MD25_LOAD_NUMBERED_SKINS_H

#include "load/skins/images.h"
#include "model/character.h"

// 0 for a model of another kind.
int mdi_count_numbered_skins(image_search *search, const model *source);

// `number` must be below that count.
skin_frames mdi_numbered_skin(image_search *search, const model *source, int number);

#endif
