// Works out a character's parts from the files in its folder, and from character.lua.
#ifndef MD25_LOAD_LAYOUT_H
#define MD25_LOAD_LAYOUT_H

#include "load/description/description.h"
#include "load/folder.h"

// The name of the joint that offset.dat describes.
#define WAIST "waist"

// A character's plan: every part, parents first, and each with a default model.
typedef struct layout {
  folder files;
  description plan;
  const char *rules; // the stock ones for a known layout, or NULL
} layout;

// `path`, which must be kept, is a folder or a model.
layout *mdi_find_layout(loader *load, const char *path);

// Plans the parts of a folder that is laid out as some game does it. Otherwise adds none.
void mdi_plan_known_layout(layout *out, place where);

// A later model takes the place of an earlier one of its name.
void mdi_add_model_plan(loader *load, part_plan *to, model_plan added);

part_plan *mdi_plan_body(layout *out, const char *file, place where);

// The index of a part, or -1.
int mdi_find_part_plan(const description *plan, const char *name);

#endif
