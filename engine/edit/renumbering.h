// Words the warning that scenes are about to get other numbers.
#ifndef ENGINE_RENUMBERING_H
#define ENGINE_RENUMBERING_H

// Start with a zeroed one.
typedef struct renumbering {
  int count;
  char *listed; // the first few
} renumbering;

// Does nothing if the numbers are the same.
void renumbering_add(renumbering *self, const char *scene, int from, int to);

// Returns the warning, for the caller to free; or NULL if nothing is renumbered.
char *renumbering_finish(renumbering *self);

#endif
