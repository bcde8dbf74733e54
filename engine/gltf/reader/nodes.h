// Reads the default scene's tree of nodes.
#ifndef ENGINE_GLTF_READER_NODES_H
#define ENGINE_GLTF_READER_NODES_H

#include "gltf/reader/reader.h"

bool gltf_read_nodes(gltf_reader *reader);

#endif
