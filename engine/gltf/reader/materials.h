// Reads materials, and the images of their base colours, as primitives come to use them.
#ifndef ENGINE_GLTF_READER_MATERIALS_H
#define ENGINE_GLTF_READER_MATERIALS_H

#include "gltf/reader/reader.h"

// The material of a primitive, or NULL after an error.
const material_place *gltf_read_material(gltf_reader *reader, const element *primitive);

#endif
