// What glTF cannot say of a scene, such as its cues, as the lines of a sidecar.
#ifndef ENGINE_EXPORT_SCENE_LINES_H
#define ENGINE_EXPORT_SCENE_LINES_H

#include "export/shown_model.h"

// These return text that the caller frees.

// A model's scenes, in which poses are its morph targets. It is empty if the names of those say
// all.
char *scene_lines_of_model(const search_path *search, const simulation *run,
                           const shown_model *model);

// A line for each animation that is a scene, under its name, as if their poses lay end to end.
char *scene_lines_of_animations(const search_path *search, const keyframes *frames);

#endif
