// Any glTF as one MD2, at its own size and origin, with a sidecar and a skin.
#ifndef ENGINE_ONE_MODEL_H
#define ENGINE_ONE_MODEL_H

#include "bake/bake_request.h"

// Prints the names of the files. Returns false after reporting an error, and then nothing has been
// written.
bool bake_one_model(const bake_request *request);

#endif
