// Fits a folder to one of the stock layouts, which data/layouts/layouts.lua lists.
#ifndef MD25_LOAD_KNOWN_LAYOUTS_H
#define MD25_LOAD_KNOWN_LAYOUTS_H

#include "load/description/plan.h"
#include "load/folder.h"

// Gives a plan with no parts those of the first layout that fits, if any does. Returns the name of
// that layout's rules, or NULL if the scenes must decide.
const char *mdi_plan_known_layout(const folder *files, description *plan, place where);

#endif
