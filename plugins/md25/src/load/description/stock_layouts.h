// Reads data/layouts/layouts.lua, which says what each of these fields means.
#ifndef MD25_LOAD_DESCRIPTION_STOCK_LAYOUTS_H
#define MD25_LOAD_DESCRIPTION_STOCK_LAYOUTS_H

#include "load/description/plan.h"

typedef struct stock_part {
  part_plan plan;
  name_list search, models, guesses;
  const char *beside;
} stock_part;

typedef struct stock_layout {
  name_list found_by;
  const char *rules;
  stock_part *parts;
  int part_count;
} stock_layout;

typedef struct stock_layouts {
  stock_layout *items;
  int count;
} stock_layouts;

// The lists are in scratch memory, and their texts are kept.
stock_layouts mdi_read_stock_layouts(loader *load);

#endif
