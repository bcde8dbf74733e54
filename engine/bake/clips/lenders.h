// The files that lend clips to a bake: those of --borrow, or else those that the recipe remembers.
#ifndef ENGINE_LENDERS_H
#define ENGINE_LENDERS_H

#include "bake/bake_request.h"
#include "bake/rig/rig.h"

// A zeroed one is empty.
typedef struct lender_list {
  rig *rigs; // each owns its file
  int count;
} lender_list;

// The recipe's paths count from `folder`, which need not be there yet. Returns false after
// reporting an error. Free the list either way.
bool lender_list_read(lender_list *self, const bake_request *request, const char *folder,
                      float height, recipe *choices);
void lender_list_free(lender_list *self);

#endif
