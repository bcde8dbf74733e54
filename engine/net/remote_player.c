#include "net/remote_player.h"

#include <math.h>

void remote_player_spawn(remote_player *self, int slot, inputs *targets) {
  self->slot = slot;
  self->inputs = targets;
  for (int i = 0; i < MOST_SLOTS; i++) self->acknowledged[i] = NOT_ACKNOWLEDGED;
  self->declared_count = targets->count;
  for (int i = 0; i < targets->count; i++) {
    self->declared[i] =
        (remote_player_input){targets->items[i].handle, targets->items[i].type, 0, 0};
  }
}

// NULL if the rules no longer declare it.
static input *target_of(const remote_player *self, const remote_player_input *declared) {
  for (int i = 0; i < self->inputs->count; i++) {
    if (self->inputs->items[i].handle.id == declared->handle.id) return &self->inputs->items[i];
  }
  return NULL;
}

static const char *find_fault(const remote_player *self, const packet_inputs *sent, double now) {
  static const char other_inputs[] = "its inputs are not those of the rules";
  if (sent->sequence <= self->sequence) return "it is stale";
  if (sent->count != self->declared_count) return other_inputs;
  for (int i = 0; i < sent->count; i++) {
    const md25_input_info *value = &sent->values[i];
    if (value->type != self->declared[i].type) return other_inputs;
    if (value->type == MD25_EVENT && value->number < self->declared[i].sent) {
      return "an event's count goes back";
    }
  }
  for (int i = 0; i < sent->acknowledged_count; i++) {
    if (sent->acknowledged[i].time > now) return "it acknowledges what has not been sent";
  }
  return NULL;
}

const char *remote_player_read(remote_player *self, const packet_inputs *sent, double now) {
  const char *fault = find_fault(self, sent, now);
  if (fault) return fault;

  self->sequence = sent->sequence;
  for (int i = 0; i < sent->count; i++) {
    const md25_input_info *value = &sent->values[i];
    if (value->type == MD25_EVENT) {
      self->declared[i].sent = value->number;
    } else if (value->type == MD25_TEXT) {
      inputs_set_text(self->inputs, target_of(self, &self->declared[i]), value->text);
    } else {
      inputs_set_number(self->inputs, target_of(self, &self->declared[i]), value->number);
    }
  }
  for (int i = 0; i < sent->acknowledged_count; i++) {
    double *latest = &self->acknowledged[sent->acknowledged[i].slot];
    *latest = fmax(*latest, sent->acknowledged[i].time);
  }
  return NULL;
}

double remote_player_send_interval(const remote_player *self) {
  return self->sequence > 1 ? fmin((self->last_heard - self->connected) / (self->sequence - 1), 1)
                            : 1;
}

void remote_player_signal_events(remote_player *self, double time) {
  for (remote_player_input *declared = self->declared;
       declared < self->declared + self->declared_count; declared++) {
    if (declared->signalled >= declared->sent) continue;
    declared->signalled++;
    inputs_signal(self->inputs, target_of(self, declared), time);
  }
}
