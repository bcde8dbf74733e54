// A glTF as bytes that the plugin reads as a model.
#ifndef ENGINE_GLTF_MODEL_CONVERT_H
#define ENGINE_GLTF_MODEL_CONVERT_H

#include "gltf/gltf.h"

// The result is empty after an error has been reported to the host. An image that cannot be
// decoded is an error if `needs_images`, and otherwise a warning.
buffer gltf_convert(const gltf *file, const md25_host *host, bool needs_images);

#endif
