// Works out a character's parts from the files in its folder, and from character.lua.
#ifndef MD25_LOAD_LAYOUT_H
#define MD25_LOAD_LAYOUT_H

#include "load/description/plan.h"
#include "load/folder.h"

// A character's plan: every part, parents first, and each with a default model.
typedef struct layout {
  folder files;
  description plan;
  bool is_lone_model;
  const char *rules; // the stock ones for a known layout, or NULL
} layout;

// `path`, which must be kept, is a folder or a model.
layout *mdi_find_layout(loader *load, const char *path);

#endif
