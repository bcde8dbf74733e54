// The keys of a part in character.lua that say where it sits: offset, angles, scale and pivot.
#ifndef MD25_LOAD_DESCRIPTION_REST_PLANS_H
#define MD25_LOAD_DESCRIPTION_REST_PLANS_H

#include "load/description/table_reader.h"

// Reads the value on top of the stack, which was given under one of those keys.
void mdi_read_rest_entry(const reader *r, const char *key, rest_plan *into);

#endif
