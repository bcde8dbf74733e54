// Finds clip maps, and binds shapes to a character's parts.
#ifndef MD25_LOAD_SHAPES_H
#define MD25_LOAD_SHAPES_H

#include "clip/clip_map.h"
#include "load/layout.h"
#include "model/character.h"

// As md25_clip_map_load does.
clip_map *mdi_load_clip_map(loader *load, const char *path);

void mdi_bind_shapes(const layout *found, md25_character *character);

#endif
