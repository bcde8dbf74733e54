// Reads the meshes that the nodes show, with their skins and morphs' weights.
#ifndef ENGINE_GLTF_READER_MESHES_H
#define ENGINE_GLTF_READER_MESHES_H

#include "gltf/reader/reader.h"

bool gltf_read_meshes(gltf_reader *reader);

#endif
