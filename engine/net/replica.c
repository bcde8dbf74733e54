#include "net/replica.h"

#include <string.h>

bool replica_open(replica *self, const md25_api *api, const md25_character *character) {
  *self = (replica){.api = api, .receiver = api->receiver_create(character)};
  return self->receiver != NULL;
}

void replica_close(replica *self) {
  if (self->receiver) self->api->receiver_destroy(self->receiver);
  *self = (replica){0};
}

md25_receipt replica_read(replica *self, const snapshot *arrived) {
  md25_receipt receipt = self->api->receiver_read(self->receiver, arrived->time, arrived->baseline,
                                                  arrived->record, arrived->size);
  if (receipt != MD25_ACCEPTED) return receipt;
  if (self->count == TRAIL_LENGTH) {
    memmove(self->trail, self->trail + 1, (size_t)--self->count * sizeof *self->trail);
  }
  waypoint *added = &self->trail[self->count++];
  added->time = arrived->time;
  memcpy(added->position, arrived->position, sizeof added->position);
  return receipt;
}

double replica_latest(const replica *self) {
  return self->count ? self->trail[self->count - 1].time : NOT_ACKNOWLEDGED;
}

// Beyond either end of the trail, the actor stays at that end.
static void locate(const replica *self, double time, double position[3]) {
  const waypoint *after = self->trail, *last = &self->trail[self->count - 1];
  while (after < last && after->time < time) after++;
  bool between = after > self->trail && time < after->time;
  const waypoint *before = between ? after - 1 : after;
  double share = between ? (time - before->time) / (after->time - before->time) : 0;
  for (int axis = 0; axis < 3; axis++) {
    position[axis] = before->position[axis] * (1 - share) + after->position[axis] * share;
  }
}

bool replica_pose(const replica *self, double time, md25_view view, md25_pose *pose,
                  double position[3]) {
  if (self->count == 0) return false;
  locate(self, time, position);
  pose->size = sizeof *pose;
  return self->api->receiver_pose(self->receiver, time, view, pose);
}

bool replica_cue(replica *self, double time, md25_cue *cue) {
  const md25_cue *taken = self->api->receiver_cue(self->receiver, time);
  if (taken) *cue = *taken;
  return taken != NULL;
}
