// An actor as a receiver knows it: the plugin's receiver for its pose, and the host's own trail of
// positions. Both are read at the same time, so that its feet agree with its travel.
#ifndef ENGINE_REPLICA_H
#define ENGINE_REPLICA_H

#include "net/actor_snapshot.h"

#include <md25/plugin.h>

enum { TRAIL_LENGTH = 32 }; // as many records as a receiver keeps

typedef struct waypoint {
  double time, position[3];
} waypoint;

// A zeroed one is closed.
typedef struct replica {
  const md25_api *api;
  md25_receiver *receiver;
  waypoint trail[TRAIL_LENGTH]; // oldest first
  int count;
} replica;

// The character must outlive it. Returns false after reporting an error.
bool replica_open(replica *self, const md25_api *api, const md25_character *character);
void replica_close(replica *self);

// A snapshot that is not accepted changes nothing.
md25_receipt replica_read(replica *self, const snapshot *arrived);

// The time of the latest snapshot accepted, or NOT_ACKNOWLEDGED.
double replica_latest(const replica *self);

// `time` is on the sender's clock. Returns false before the first snapshot.
bool replica_pose(const replica *self, double time, md25_view view, md25_pose *pose,
                  double position[3]);

// As md25_receiver_cue. A closed replica has none.
bool replica_cue(replica *self, double time, md25_cue *cue);

#endif
