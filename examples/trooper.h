// The game that the small drawing examples share: a trooper who runs on the spot, looks about and
// fires.
#ifndef EXAMPLES_TROOPER_H
#define EXAMPLES_TROOPER_H

#include <md25/files.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct trooper {
  md25_files *files;
  const md25_host *host; // reads its skins
  md25_character *character;
  md25_world *world;
  md25_actor actor;
  md25_input forward, pitch, fire;
  int ticks; // so far
  md25_pose pose;
} trooper;

// `game` is a folder or an archive. Returns false after printing an error; close the trooper either
// way.
bool trooper_open(trooper *self, const char *game);
void trooper_close(trooper *self);

// Runs the ticks that are due by `now`, and sets `pose`.
void trooper_advance(trooper *self, double now);

#ifdef __cplusplus
}
#endif

#endif
