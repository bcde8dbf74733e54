// The real window, on an X server of the test's own, worked with xdotool. The waits give up only
// after a long while, and measure nothing.
#ifndef TEST_WINDOW_H
#define TEST_WINDOW_H

#include "support/results.h"

#include <stdbool.h>

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 400 };

// Starts the server, for whatever the test runs from then on.
void start_display(void);

// Starts the server and "md25 view ARGUMENTS --log", which writes to view.log and view.err.
// Returns the viewer's process.
int open_view(const char *arguments);

// The same on a screen of another size, which await_screen cannot read.
int open_view_of(const char *arguments, int width, int height);

// Starts "md25 PATHS" as open_view does "md25 view".
int open_with_no_command(const char *paths);

// Presses Escape, and gives the exit status.
int close_view(void);

void xdotool(const char *arguments);

// The same while the viewer is stopped, as if its frame were slow.
void xdotool_in_one_frame(int process, const char *arguments);

// Waits until the log shows a part starting a scene, later than the one last waited for.
void await_scene(const char *part, const char *scene);

// The same, doing something with xdotool again and again meanwhile.
void repeat_until_scene(const char *arguments, const char *part, const char *scene);

// Waits until the screen passes a test, and returns it.
picture await_screen(bool (*passes)(picture screen));

// The part of the screen that is clear of panels and banners, whichever of them show.
picture viewport_of(picture screen);

// Whether there is a red banner along the bottom.
bool shows_error(picture screen);

#endif
