// Writes a scene into a sidecar's text, in the style of the lines that are there. Each call takes
// the reading of the text as it is.
#ifndef ENGINE_LINE_WRITER_H
#define ENGINE_LINE_WRITER_H

#include "edit/revised_scene.h"

// Changes only the fields and annotations that differ. `old` is the scene with any annotations that
// it has from a stock sidecar: those that it would lose are written out.
void line_rewrite(sidecar_text *text, const sidecar_reading *reading, const ordered_scene *old,
                  const revised_scene *wanted);

// After the last scene.
void line_append(sidecar_text *text, const sidecar_reading *reading, const scene_values *added);

// With the comments that follow its fields.
void line_remove(sidecar_text *text, const scene_line *line);

#endif
