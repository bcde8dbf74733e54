// The happenings of an actor's events since its last tick that succeeded. An input holds only the
// latest time of each event, so this list keeps the times that those have replaced.
#ifndef MD25_BINDINGS_HAPPENINGS_H
#define MD25_BINDINGS_HAPPENINGS_H

#include "base/host.h"

enum { MAX_HAPPENINGS = 8 }; // of one event in a tick. Beyond that the oldest are forgotten

typedef struct happening {
  double replaced; // the event's time until then, in seconds
  int input;
  bool since_step; // that time too was signalled since the last step
} happening;

// In order of signalling. All zeros is an empty list.
typedef struct happening_list {
  happening *more; // NULL until there are too many for `first`
  int count, capacity;
  happening first[1];
} happening_list;

static inline happening *happenings_in(happening_list *list) {
  return list->more ? list->more : list->first;
}

// Returns false if memory has run out.
bool mdi_add_happening(happening_list *list, const md25_host *host, happening added);

// Gives the time of an event before its fresh happenings, and then theirs, which end at `latest`
// and never go back. Returns how many are fresh.
int mdi_times_of_event(happening_list *list, int input, double latest,
                       double times[1 + MAX_HAPPENINGS]);

#endif
