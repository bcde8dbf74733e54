// A character and its keyframes as a glTF.
#ifndef ENGINE_EXPORT_CHARACTER_H
#define ENGINE_EXPORT_CHARACTER_H

#include "export/glb.h"
#include "export/keyframes.h"

// Adds a node for each model that the keyframes show, with its bones and tags below it, and their
// animations. Returns false after reporting an error.
bool export_character(glb *file, const search_path *search, const simulation *run,
                      const keyframes *frames);

#endif
