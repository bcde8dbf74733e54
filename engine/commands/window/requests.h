// Does what the file bar has been asked for, and answers in its note.
#ifndef ENGINE_REQUESTS_H
#define ENGINE_REQUESTS_H

#include "commands/window/window.h"

// Call it between frames. It may replace the window's stage and workbench.
void requests_answer(window *self);

#endif
