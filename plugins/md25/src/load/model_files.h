// Loads a model with the files that complete it: an OBJ's .mtl, a PSK's .psa and an MD2's .tag.
#ifndef MD25_LOAD_MODEL_FILES_H
#define MD25_LOAD_MODEL_FILES_H

#include "load/folder.h"
#include "model/model.h"

// `file` is the model's name in the folder. NULL if it is missing.
model *mdi_load_model_files(const folder *files, const char *file);

// The same, but a damaged model gets a warning and gives NULL.
model *mdi_try_model_files(const folder *files, const char *file);

#endif
