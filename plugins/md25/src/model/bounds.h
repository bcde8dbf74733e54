// Boxes from which a posed model's bounds follow without looking at its vertices.
#ifndef MD25_MODEL_BOUNDS_H
#define MD25_MODEL_BOUNDS_H

#include "model/model.h"

// Fills in model.boxes, for a skeletal model or one with 16 bits to an axis.
void mdi_compute_bounds(loader *load, model *m);

// Fills in a skeleton's limits from its poses.
void mdi_compute_limits(loader *load, model *m);

md25_box mdi_pose_box(const model *m, int pose);

// Grows a box to hold another, once that has been transformed.
void mdi_add_box(md25_box *to, const md25_box *added, const transform *by);

#endif
