// What a buffer's or an image's URI leads to: data in the URI itself, or a file in the glTF's
// folder or below it, and never anything else.
#ifndef ENGINE_GLTF_URI_H
#define ENGINE_GLTF_URI_H

#include "gltf/reader/document.h"
#include "write/bundle.h"

// The relative path that a URI spells, for the caller to free; NULL if it holds data instead.
char *gltf_uri_name(const char *uri);

// Fills an empty buffer. Returns NULL, or else why it could not and what to try, for the caller to
// free.
char *gltf_uri_read(const gltf_document *document, const char *uri, buffer *contents);

#endif
