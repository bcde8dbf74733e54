// What a sidecar says in a scene's comment: its name, @aim, @cue, @whole and the rest.
#ifndef MD25_FORMATS_SIDECAR_ANNOTATIONS_H
#define MD25_FORMATS_SIDECAR_ANNOTATIONS_H

#include "formats/sidecar/sidecar_lines.h"
#include "model/scene.h"

// `into` has its numbers already, and its name if a field gave one.
void mdi_read_annotations(loader *load, const sidecar_line *line, scene *into);

#endif
