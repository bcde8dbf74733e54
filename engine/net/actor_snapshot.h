// One actor at one tick: the plugin's record, and what the host carries beside it.
#ifndef ENGINE_ACTOR_SNAPSHOT_H
#define ENGINE_ACTOR_SNAPSHOT_H

#include <stdint.h>

#define NOT_ACKNOWLEDGED (-1.0)

typedef struct snapshot {
  double time;     // on the sender's clock
  double baseline; // the time that the record is encoded against, or NOT_ACKNOWLEDGED
  double position[3];
  const uint8_t *record;
  int size;
} snapshot;

#endif
