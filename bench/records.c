// What sending a crowd to one receiver costs.
#include "bench.h"

typedef struct sender {
  crowd actors;
  void (*tick)(void *actors);
  double acknowledged;
} sender;

// The receiver has acknowledged the last step.
static void advance(void *context) {
  sender *self = context;
  self->acknowledged = crowd_time(&self->actors);
  self->tick(&self->actors);
}

static void encode(const sender *self) {
  static uint8_t bytes[4096];
  for (int i = 0; i < self->actors.count; i++) {
    if (md25_actor_encode(self->actors.world, self->actors.actors[i], MD25_WIRE_FULL,
                          MD25_THIRD_PERSON, self->acknowledged, bytes, sizeof bytes) < 0)
      give_up("an actor has no record");
  }
}

static void timed_records(void *context) {
  encode(context);
}

// Sends more records than a sender keeps. Returns the memory that this took, for one actor.
static double start_sending(sender *self, const char *rules, void (*tick)(void *actors)) {
  *self = (sender){.tick = tick, .acknowledged = -1};
  crowd_open(&self->actors, rules, USUAL_CROWD);
  crowd_warm_up(&self->actors, tick);
  double bytes = 0;
  for (int i = 0; i < 40; i++) {
    if (i > 0) advance(self);
    bytes -= (double)heap_in_use();
    encode(self);
    bytes += (double)heap_in_use();
  }
  return bytes / self->actors.count;
}

static result measure_record(const char *rules, void (*tick)(void *actors)) {
  sender self;
  start_sending(&self, rules, tick);
  runner records = {
      .run = timed_records, .context = &self, .items = self.actors.count, .prepare = advance};
  double call = race_a_call(&records, 0.7);
  crowd_close(&self.actors);
  return (result){records.ns, "ns", records.ns / call};
}

result measure_idle_record(const char *subject) {
  return measure_record(subject, crowd_tick_idle);
}

result measure_busy_record(const char *subject) {
  return measure_record(subject, crowd_tick_busy);
}

result measure_sender_memory(const char *subject) {
  sender self;
  double bytes = start_sending(&self, subject, crowd_tick_busy);
  crowd_close(&self.actors);
  return (result){bytes, "bytes", bytes};
}
