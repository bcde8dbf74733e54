// Cutting a classic player at the waist and the neck.
#ifndef ENGINE_SPLIT_CUTS_H
#define ENGINE_SPLIT_CUTS_H

#include "split/body/anatomy.h"

// `weapon` may be NULL. Returns NULL, or why the model has no waist. Free the anatomy either way.
const char *cuts_find(anatomy *self, const welded_mesh *body, const welded_mesh *weapon,
                      const cut_heights *wanted);

#endif
