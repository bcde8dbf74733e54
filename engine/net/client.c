#include "net/client.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_EVENTS_AT_ONCE = 4096 }; // so that a flood cannot hold up the frames

static const double send_rate = 60;       // packets of inputs a second, at most
static const double intervals_behind = 2; // of snapshots, so that one lost leaves no gap

double client_clock(const client *self) {
  return system_seconds() - self->opened;
}

// ---- Listening ---------------------------------------------------------------------------------

static void send_hello(const client *self) {
  const md25_wire_info *wire = self->api->character_wire(self->character);
  packet_hello hello = {PACKET_PROTOCOL, (uint32_t)wire->version, wire->fingerprint};
  endpoint_send(self->server, &(packet){.kind = PACKET_HELLO, .hello = hello});
}

static void handle_welcome(client *self, int slot, const packet_welcome *welcome) {
  self->welcomed = true;
  self->opened = system_seconds();
  self->own_slot = slot;
  self->mode = welcome->classic ? MD25_WIRE_CLASSIC : MD25_WIRE_FULL;
  self->interval = welcome->interval;
  self->declared = allocate((size_t)welcome->count, sizeof *self->declared);
  for (int i = 0; i < welcome->count; i++) {
    md25_input_info *kept = &self->declared[i];
    *kept = welcome->declared[i];
    kept->name = text_copy(kept->name);
    if (kept->text) kept->text = text_copy(kept->text);
  }
  inputs_init_remote(&self->inputs, self->declared, welcome->count);
}

static bool handle_arrival(client *self, const packet *message) {
  client_slot *slot = &self->slots[message->slot];
  if (slot->actor.receiver) return false;
  snprintf(slot->name, sizeof slot->name, "%s%d", message->is_bot ? "bot" : "player",
           (uint8_t)message->slot + 1);
  return replica_open(&slot->actor, self->api, self->character);
}

static bool handle_snapshot(client *self, const packet *message) {
  replica *actor = &self->slots[message->slot].actor;
  if (!actor->receiver || replica_read(actor, &message->snapshot) != MD25_ACCEPTED) return false;
  self->newest = fmax(self->newest, message->snapshot.time);
  return true;
}

// Returns false if the packet changed nothing.
static bool handle_packet(client *self, const packet *message) {
  bool in_place = self->welcomed != (message->kind == PACKET_WELCOME);
  if (!in_place && message->kind != PACKET_REFUSAL) return false;
  switch (message->kind) {
  case PACKET_REFUSAL:
    report(MD25_ERROR, NULL, 0, "%s by %s: %s", self->welcomed ? "dropped" : "refused",
           self->address.text, message->refusal);
    self->lost = true;
    return true;
  case PACKET_WELCOME:
    handle_welcome(self, message->slot, &message->welcome);
    return true;
  case PACKET_ARRIVAL:
    return handle_arrival(self, message);
  case PACKET_DEPARTURE:
    replica_close(&self->slots[message->slot].actor);
    return true;
  case PACKET_SNAPSHOT:
    return handle_snapshot(self, message);
  default:
    return false;
  }
}

static void lose_server(client *self, const char *how) {
  self->lost = true;
  if (self->welcomed) {
    report(MD25_ERROR, NULL, 0, "lost the server at %s: %s", self->address.text, how);
  } else {
    report(MD25_ERROR, NULL, 0, "no answer from %s; check that \"md25 serve\" is running there",
           self->address.text);
  }
}

static void handle(client *self, const endpoint_event *event) {
  if (event->type == PEER_CONNECTED) {
    send_hello(self);
  } else if (event->type == PEER_LEFT) {
    lose_server(self, "it closed the connection");
  } else if (event->type == PEER_TIMED_OUT) {
    lose_server(self, "the connection broke");
  } else if (event->type == PEER_SENT_PACKET && handle_packet(self, &event->message)) {
    self->last_heard = system_seconds();
  } else if (!self->warned) {
    self->warned = true;
    report(MD25_WARNING, NULL, 0, "refused a packet from %s; any more will pass unmentioned",
           self->address.text);
  }
}

// Moves `lead` a little towards the newest snapshot, which hides jitter. After a large error, which
// means that one end has stalled, it jumps.
static void follow_server_clock(client *self, bool first) {
  const double easing = 0.05, far_out = 0.25;
  double error = self->newest - client_clock(self) - self->lead;
  self->lead += first || fabs(error) > far_out ? error : easing * error;
}

bool client_listen(client *self, double seconds) {
  // Silence is measured up to here, so that a stall of this process below is not counted.
  double started = system_seconds();
  double newest = self->newest;
  endpoint_event event;
  for (int i = 0; !self->lost && i < MOST_EVENTS_AT_ONCE; i++) {
    if (!endpoint_receive(&self->socket, i == 0 ? seconds : 0, &event)) break;
    handle(self, &event);
  }
  if (self->newest > newest) follow_server_clock(self, newest < 0);
  if (!self->lost &&
      endpoint_has_timed_out(started - self->last_heard, self->interval, self->timeout))
    lose_server(self, "it went silent");
  return !self->lost;
}

double client_shown_time(client *self, double clock) {
  if (self->newest >= 0) {
    self->shown = fmax(self->shown, clock + self->lead - intervals_behind * self->interval);
  }
  return self->shown;
}

// ---- Sending -----------------------------------------------------------------------------------

static void send_inputs(client *self) {
  packet message = {.kind = PACKET_INPUTS,
                    .inputs = {.sequence = ++self->sequence, .count = self->inputs.count}};
  packet_inputs *sent = &message.inputs;
  for (int i = 0; i < sent->count; i++) {
    const input *item = &self->inputs.items[i];
    sent->values[i] =
        (md25_input_info){.type = item->info->type, .number = item->number, .text = item->text};
  }
  for (int slot = 0; slot < MOST_SLOTS; slot++) {
    double latest = replica_latest(&self->slots[slot].actor);
    if (latest < 0) continue;
    sent->acknowledged[sent->acknowledged_count++] = (packet_acknowledgement){slot, latest};
  }
  if (!endpoint_send(self->server, &message)) {
    report(MD25_ERROR, NULL, 0, "the inputs are over a packet's limit of %d bytes",
           PACKET_MOST_BYTES);
    self->lost = true;
  }
  endpoint_flush(&self->socket);
}

void client_tick(client *self, double now) {
  playback_advance(&self->playback, now);
  if (!self->lost && schedule_is_due(&self->sending, now)) send_inputs(self);
}

// ---- Joining and leaving -----------------------------------------------------------------------

static bool join(client *self, const net_address *address) {
  self->server = endpoint_connect(&self->socket, address);
  if (!self->server) return false;
  self->address = endpoint_describe(&self->server->address);
  self->last_heard = system_seconds();
  while (!self->welcomed && !self->lost) client_listen(self, 0.05);
  return !self->lost;
}

bool client_open(client *self, const host *owner, const simulation_setup *setup,
                 const net_setup *net) {
  *self = (client){.api = owner->api,
                   .timeout = net->timeout,
                   .sending = schedule_create(send_rate, setup->hz),
                   .newest = NOT_ACKNOWLEDGED};
  if (setup->scenario && !host_load_scenario(owner, setup->scenario, &self->scenario)) return false;
  self->character = simulation_load_character(owner, setup);
  return self->character && join(self, &net->address) &&
         playback_init(&self->playback, &self->scenario, &self->inputs);
}

void client_close(client *self) {
  endpoint_close(&self->socket);
  for (int slot = 0; slot < MOST_SLOTS; slot++) replica_close(&self->slots[slot].actor);
  for (int i = 0; i < self->inputs.count; i++) {
    free((void *)self->declared[i].name);
    free((void *)self->declared[i].text);
  }
  free(self->declared);
  playback_free(&self->playback);
  inputs_free(&self->inputs);
  scenario_free(&self->scenario);
  self->api->character_free(self->character);
}
