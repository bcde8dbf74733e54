// The window of "md25 view --crowd": many actors, and where each frame's time goes.
#ifndef ENGINE_CROWD_VIEW_H
#define ENGINE_CROWD_VIEW_H

#include "render/render_context.h"
#include "workbench/crowd.h"

// A distance of 0 takes in the whole crowd.
render_view crowd_render_view(const crowd *actors, batches *posed, camera viewpoint);

// Runs until the window is closed or `seconds` have passed, and then prints the mean times. Returns
// false after reporting an error.
bool crowd_view(render_context *graphics, crowd *actors, camera viewpoint, double seconds);

#endif
