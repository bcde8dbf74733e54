// Lends one skeleton's scenes to another, bone by bone.
#ifndef MD25_LOAD_RETARGET_H
#define MD25_LOAD_RETARGET_H

#include "load/description/plan.h"
#include "model/model.h"

typedef struct lender {
  const borrow_plan *plan;
  const char *part; // the borrower's name
  const model *poses;
  const model *bones; // the skeleton that the poses were made for; if nameless, the borrower's
  scene_list scenes;
} lender;

// Returns a copy of the model with each lender's poses in turn after its own, and adds their scenes
// to `scenes`, in place of any earlier ones of the same names.
const model *mdi_borrow(loader *load, const model *borrower, scene_list *scenes, lender *lenders,
                        int lender_count);

#endif
