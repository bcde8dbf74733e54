// Reads a glTF's animations as clips, once its nodes and meshes have been read.
#ifndef ENGINE_GLTF_READER_ANIMATIONS_H
#define ENGINE_GLTF_READER_ANIMATIONS_H

#include "gltf/reader/reader.h"

bool gltf_read_animations(gltf_reader *reader);

#endif
