// Writes a part's scenes as one sidecar, in the form that every reader takes alike.
#ifndef ENGINE_PACK_PLAIN_SIDECAR_H
#define ENGINE_PACK_PLAIN_SIDECAR_H

#include "pack/package.h"

// Five plain fields a line, and then the annotations of the line that the scene came from.
// `character` was loaded from the package. Only the part's first `count` scenes are written.
buffer plain_sidecar(const package *packed, const md25_character *character, int part, int count);

#endif
