// character.lua: a plain table that describes a character's parts.
#ifndef MD25_LOAD_DESCRIPTION_DESCRIPTION_H
#define MD25_LOAD_DESCRIPTION_DESCRIPTION_H

#include "load/description/plan.h"

// Fills a zeroed description. `path` must be kept.
void mdi_read_description(loader *load, const char *path, description *out);

#endif
