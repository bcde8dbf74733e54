// The `shapes` of character.lua.
#ifndef MD25_LOAD_DESCRIPTION_SHAPE_PLANS_H
#define MD25_LOAD_DESCRIPTION_SHAPE_PLANS_H

#include "load/description/table_reader.h"

// Reads the table on top of the stack.
void mdi_read_shape_plans(const reader *r);

#endif
