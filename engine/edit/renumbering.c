#include "edit/renumbering.h"

#include "base/text.h"

#include <stdlib.h>

enum { MOST_LISTED = 4 };

void renumbering_add(renumbering *self, const char *scene, int from, int to) {
  if (from == to || ++self->count > MOST_LISTED) return;
  char *earlier = self->listed;
  self->listed = text_format("%s%s%s from %d to %d", earlier ? earlier : "", earlier ? ", " : "",
                             scene, from, to);
  free(earlier);
}

char *renumbering_finish(renumbering *self) {
  if (self->count == 0) return NULL;
  char *warning = text_format(
      "It renumbers %d scene%s: %s%s. DarkPlaces games play scenes by number.", self->count,
      self->count == 1 ? "" : "s", self->listed, self->count > MOST_LISTED ? ", and so on" : "");
  free(self->listed);
  return warning;
}
