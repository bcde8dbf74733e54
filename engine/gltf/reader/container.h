// From a file's bytes to its JSON: the .glb wrapping, the version, and the required extensions.
#ifndef ENGINE_GLTF_CONTAINER_H
#define ENGINE_GLTF_CONTAINER_H

#include "gltf/reader/document.h"

// Sets the document's `root` and `binary`, which points into the file. Returns false after an
// error.
bool gltf_open_container(gltf_document *document, md25_file file);

#endif
