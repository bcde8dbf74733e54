// Reads a model of any kind that its first bytes tell, which is all but an OBJ.
#ifndef MD25_FORMATS_DETECT_H
#define MD25_FORMATS_DETECT_H

#include "model/model.h"

// `path` must be kept.
model *mdi_read_model(loader *load, const char *path, md25_file file);

#endif
