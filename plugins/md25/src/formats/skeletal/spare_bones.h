// Brings a skeleton within MD25_MAX_BONES, which is as many as a md25_rigged_vertex can number.
#ifndef MD25_FORMATS_SKELETAL_SPARE_BONES_H
#define MD25_FORMATS_SKELETAL_SPARE_BONES_H

#include "model/model.h"

// Call it once a model has all its poses. Each bone that has to go becomes a socket on its nearest
// ancestor that stays, and that one takes its vertices.
void mdi_fold_spare_bones(loader *load, model *m);

#endif
