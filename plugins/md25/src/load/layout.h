// Works out a character's parts from the files in its folder, and from character.lua.
#ifndef MD25_LOAD_LAYOUT_H
#define MD25_LOAD_LAYOUT_H

#include "load/folder.h"
#include "rules/description.h"

// The name of the joint that offset.dat describes.
#define WAIST "waist"

// A character's plan: every part, parents first, and each with a default model.
typedef struct layout {
  folder files;
  description plan;
  bool split; // MD2.5's
} layout;

// `path`, which must be kept, is a folder or a model.
layout *mdi_find_layout(loader *load, const char *path);

// The index of a part, or -1.
int mdi_find_part_plan(const description *plan, const char *name);

#endif
