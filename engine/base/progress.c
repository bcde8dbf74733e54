#include "base/progress.h"

#include "base/system.h"

enum { WIDTH = 40 };

// The cursor goes back to the start, so that a message that comes meanwhile writes over the line.
static void show_line(const char *text) {
  if (system_is_terminal(stderr)) fprintf(stderr, "%-*s\r", WIDTH, text);
}

void progress_show(const char *verb, int done, int total) {
  char text[WIDTH + 1];
  snprintf(text, sizeof text, "%s %d of %d", verb, done, total);
  show_line(text);
}

void progress_clear(void) {
  show_line("");
}
