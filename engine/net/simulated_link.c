#include "net/simulated_link.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool simulated_link_open(simulated_link *self, const simulation *sender, const net_setup *setup) {
  *self = (simulated_link){.sender = sender,
                           .quality = setup->quality,
                           .sending = schedule_create(setup->snapshots, sender->hz),
                           .outward = {.random = 2 * setup->seed},
                           .homeward = {.random = 2 * setup->seed + 1}};
  return simulated_link_set_mode(self, setup->mode);
}

static void reset_link(simulated_link *self) {
  lossy_link_clear(&self->outward);
  lossy_link_clear(&self->homeward);
  replica_close(&self->receiver);
}

void simulated_link_close(simulated_link *self) {
  reset_link(self);
  free(self->record);
}

bool simulated_link_set_mode(simulated_link *self, md25_wire_mode mode) {
  reset_link(self);
  self->capacity = self->sender->api->character_wire(self->sender->character)->max_record_size;
  self->record = reallocate(self->record, (size_t)self->capacity, 1);
  self->mode = mode;
  self->acknowledged = NOT_ACKNOWLEDGED;
  return replica_open(&self->receiver, self->sender->api, self->sender->character);
}

void simulated_link_deliver(simulated_link *self, double now) {
  for (const delayed_snapshot *delayed; (delayed = lossy_link_receive(&self->outward, now));) {
    if (replica_read(&self->receiver, &delayed->contents) != MD25_ACCEPTED) continue;
    snapshot acknowledgement = {.time = delayed->contents.time};
    lossy_link_send(&self->homeward, &self->quality, delayed->due, &acknowledgement);
  }
  for (const delayed_snapshot *delayed; (delayed = lossy_link_receive(&self->homeward, now));) {
    self->acknowledged = fmax(self->acknowledged, delayed->contents.time);
  }
}

static void count_payload(payload *sent, int size) {
  sent->snapshots++;
  sent->bytes += size;
  if (size > sent->largest) sent->largest = size;
}

static void send_snapshot(simulated_link *self, const double position[3]) {
  const simulation *sender = self->sender;
  snapshot taken = {.time = sender->now, .baseline = self->acknowledged, .record = self->record};
  memcpy(taken.position, position, sizeof taken.position);
  taken.size = sender->api->actor_encode(sender->world, sender->actor, self->mode, sender->view,
                                         taken.baseline, self->record, self->capacity);
  if (taken.size < 0) return; // the rules have yet to give a pose
  count_payload(taken.baseline < 0 ? &self->opening : &self->steady, taken.size);
  lossy_link_send(&self->outward, &self->quality, taken.time, &taken);
}

void simulated_link_tick(simulated_link *self, const double position[3]) {
  double now = self->sender->now;
  simulated_link_deliver(self, now);
  if (!schedule_is_due(&self->sending, now)) return;
  send_snapshot(self, position);
  simulated_link_deliver(self, now); // with no latency, it is there already
}

double simulated_link_delay(const simulated_link *self) {
  return self->quality.latency + self->quality.jitter + self->sending.interval;
}

// A time that rounding has put just short of a tick would miss what began on that tick.
double simulated_link_shown_time(const simulated_link *self, double now) {
  double time = now - simulated_link_delay(self), hz = self->sender->hz;
  double nearest_tick = round(time * hz) / hz;
  return fabs(time - nearest_tick) < TIME_ROUNDING ? nearest_tick : time;
}

double payload_average(const payload *sent) {
  return sent->snapshots ? (double)sent->bytes / (double)sent->snapshots : 0;
}
