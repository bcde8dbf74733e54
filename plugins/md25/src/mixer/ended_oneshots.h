// The one-shots that an actor has played to their ends. Rules go on asking for a one-shot long
// after that, and its event's age would make it seem to be running again if its rate fell.
#ifndef MD25_MIXER_ENDED_ONESHOTS_H
#define MD25_MIXER_ENDED_ONESHOTS_H

#include "base/host.h"

typedef struct ended_oneshot {
  double start; // of the latest playing of this scene that has ended, in seconds
  int track, scene;
} ended_oneshot;

// One item for each scene. It points into itself, so it must not move.
typedef struct ended_list {
  ended_oneshot *items; // `first`, until there are too many
  int count, capacity;
  ended_oneshot first[4];
} ended_list;

void mdi_init_ended(ended_list *list);
void mdi_free_ended(ended_list *list, const md25_host *host);

// Whether this playing, or a later one of the same scene that began by `now`, has ended.
bool mdi_has_ended(const ended_list *list, ended_oneshot playing, double now);

// Returns false if memory has run out.
bool mdi_note_ended(ended_list *list, const md25_host *host, ended_oneshot playing, double now);

#endif
