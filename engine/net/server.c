#include "net/server.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
  SPARE_PEERS = 8,          // so that a full server can still say that it is
  MOST_EVENTS_AT_ONCE = 512 // so that a flood cannot hold up the ticks
};

static const md25_wire_info *own_wire(const server *self) {
  return self->world->api->character_wire(self->world->character);
}

static bool prepare_welcome(server *self) {
  if (own_wire(self)->max_record_size > PACKET_MOST_BYTES - PACKET_SNAPSHOT_HEADER) {
    return FAIL(NULL, 0, "the character has too many parts for a packet's limit of %d bytes",
                PACKET_MOST_BYTES);
  }
  self->welcome = (packet){.kind = PACKET_WELCOME,
                           .welcome = {.classic = self->setup.mode == MD25_WIRE_CLASSIC,
                                       .interval = self->sending.interval}};
  packet_welcome *welcome = &self->welcome.welcome;
  const md25_input_info *declared = NULL;
  while ((declared = self->world->api->rules_input(self->world->rules, welcome->count)) &&
         welcome->count < PACKET_MOST_INPUTS) {
    welcome->declared[welcome->count++] = *declared;
  }
  uint8_t bytes[PACKET_MOST_BYTES];
  if (!declared && packet_write(&self->welcome, bytes) >= 0) return true;
  return FAIL(NULL, 0,
              "the rules' inputs are over a server's limits: %d of them, %d bytes in a name and %d "
              "in all",
              PACKET_MOST_INPUTS, PACKET_LONGEST_TEXT, PACKET_MOST_BYTES);
}

bool server_open(server *self, server_world *world, const net_setup *setup) {
  *self = (server){.world = world,
                   .setup = *setup,
                   .sending = schedule_create(setup->snapshots, world->hz),
                   .capacity = setup->clients + SPARE_PEERS};
  self->players = allocate((size_t)self->capacity, sizeof *self->players);
  self->fits = prepare_welcome(self);
  if (!self->fits || !endpoint_listen(&self->socket, &setup->address, self->capacity)) return false;
  printf("listening on %s\n", endpoint_describe(&self->socket.socket->address).text);
  fflush(stdout);
  return true;
}

void server_close(server *self) {
  endpoint_close(&self->socket);
  free(self->players);
}

// ---- Joining and leaving -----------------------------------------------------------------------

static void broadcast(const server *self, const packet *message) {
  for (const remote_player *other = self->players; other < self->players + self->capacity;
       other++) {
    if (other->inputs) endpoint_send(other->peer, message);
  }
}

static int count_players(const server *self) {
  int count = 0;
  for (int i = 0; i < self->capacity; i++) count += self->players[i].inputs != NULL;
  return count;
}

// Returns NULL if the client may join, or else why not, in words that suit both ends. The caller
// frees them.
static char *reason_to_refuse(const server *self, const packet_hello *hello) {
  const md25_wire_info *wire = own_wire(self);
  if (hello->protocol != PACKET_PROTOCOL) {
    return text_format("the protocol versions differ: the server's is %d and the client's %" PRIu32
                       "; run the same release of md25 at both ends",
                       PACKET_PROTOCOL, hello->protocol);
  }
  if (hello->wire_version != (uint32_t)wire->version) {
    return text_format("the wire versions differ: the server's is %d and the client's %" PRIu32
                       "; run the same release of md25 at both ends",
                       wire->version, hello->wire_version);
  }
  if (hello->fingerprint != wire->fingerprint) {
    return text_format("the scenes differ: the server's fingerprint is %016" PRIx64
                       " and the client's %016" PRIx64
                       "; use the same character and sidecars at both ends",
                       wire->fingerprint, hello->fingerprint);
  }
  if (!self->fits) return text_copy("the server's files are over the limits of a packet");
  if (count_players(self) < self->setup.clients) return NULL;
  return text_format("the server is full; its --clients is %d", self->setup.clients);
}

// Sends the reason. The client disconnects once it has read that, or else times out.
static void refuse_client(remote_player *client, const char *reason) {
  report(MD25_WARNING, NULL, 0, "refused %s: %s", client->address.text, reason);
  endpoint_send(client->peer, &(packet){.kind = PACKET_REFUSAL, .refusal = reason});
  client->refused = true;
}

static void spawn_player(server *self, remote_player *client) {
  int slot = server_world_join(self->world);
  if (slot < 0) {
    refuse_client(client, "the server cannot make another actor");
    return;
  }
  broadcast(self, &(packet){.kind = PACKET_ARRIVAL, .slot = slot});
  remote_player_spawn(client, slot, &self->world->slots[slot].inputs);
  self->welcome.slot = slot;
  endpoint_send(client->peer, &self->welcome);
  for (int i = 0; i < MOST_SLOTS; i++) {
    const server_slot *present = &self->world->slots[i];
    if (!present->taken) continue;
    endpoint_send(client->peer,
                  &(packet){.kind = PACKET_ARRIVAL, .slot = i, .is_bot = present->is_bot});
  }
  printf("player%d joined from %s\n", slot + 1, client->address.text);
  fflush(stdout);
}

static void handle_hello(server *self, remote_player *client, const packet_hello *hello) {
  char *reason = reason_to_refuse(self, hello);
  if (reason) {
    refuse_client(client, reason);
  } else {
    spawn_player(self, client);
  }
  free(reason);
}

static void drop_client(server *self, remote_player *client, const char *how) {
  bool spawned = client->inputs != NULL;
  int slot = client->slot;
  int64_t refused = client->refused_packets;
  *client = (remote_player){0};
  if (!spawned) return;

  server_world_leave(self->world, slot);
  broadcast(self, &(packet){.kind = PACKET_DEPARTURE, .slot = slot});
  for (int i = 0; i < self->capacity; i++) self->players[i].acknowledged[slot] = NOT_ACKNOWLEDGED;
  printf("player%d %s", slot + 1, how);
  if (refused > 0) printf("; packets refused: %" PRId64, refused);
  putchar('\n');
  fflush(stdout);
}

// ---- Listening ---------------------------------------------------------------------------------

// Returns NULL, or else why the packet changed nothing.
static const char *handle_packet(server *self, remote_player *client, const packet *message) {
  if (message->kind == PACKET_INPUTS && client->inputs) {
    return remote_player_read(client, &message->inputs, self->world->now);
  }
  if (message->kind != PACKET_HELLO || client->inputs || client->refused) {
    return "it is out of place";
  }
  handle_hello(self, client, &message->hello);
  return NULL;
}

static void receive_packet(server *self, remote_player *client, const endpoint_event *event) {
  bool is_inputs = event->type == PEER_SENT_PACKET && event->message.kind == PACKET_INPUTS;
  if (is_inputs && client->refused) return; // it sent them before the refusal reached it
  const char *fault = event->type == PEER_SENT_PACKET ? handle_packet(self, client, &event->message)
                                                      : "it is malformed";
  if (!fault) {
    client->last_heard = system_seconds();
  } else if (client->refused_packets++ == 0) {
    report(MD25_WARNING, NULL, 0, "refused a packet from %s: %s; any more are only counted",
           client->address.text, fault);
  }
}

static void handle(server *self, const endpoint_event *event) {
  remote_player *client = &self->players[event->peer->incomingPeerID];
  switch (event->type) {
  case PEER_CONNECTED:
    *client = (remote_player){.peer = event->peer,
                              .address = endpoint_describe(&event->peer->address),
                              .connected = system_seconds(),
                              .last_heard = system_seconds()};
    break;
  case PEER_LEFT:
    drop_client(self, client, "left");
    break;
  case PEER_TIMED_OUT:
    drop_client(self, client, "was dropped: the connection broke");
    break;
  default:
    if (client->peer) receive_packet(self, client, event);
  }
}

void server_listen(server *self, double seconds) {
  // Silence is measured up to here, so that a stall of this process below is not counted.
  double started = system_seconds();
  endpoint_event event;
  for (int i = 0; i < MOST_EVENTS_AT_ONCE; i++) {
    if (!endpoint_receive(&self->socket, i == 0 ? seconds : 0, &event)) break;
    handle(self, &event);
  }
  for (remote_player *client = self->players; client < self->players + self->capacity; client++) {
    double silence = started - client->last_heard, interval = remote_player_send_interval(client);
    if (!client->peer || !endpoint_has_timed_out(silence, interval, self->setup.timeout)) continue;
    endpoint_drop(client->peer);
    drop_client(self, client, "was dropped: it went silent");
  }
}

// ---- Reloading ---------------------------------------------------------------------------------

static void drop_outdated_player(server *self, remote_player *client) {
  remote_player still_connected = {
      .peer = client->peer, .address = client->address, .last_heard = system_seconds()};
  drop_client(self, client, "was dropped: its scenes are no longer the server's");
  *client = still_connected;
  refuse_client(client,
                "the server has reloaded, and its scenes now differ from the client's; join "
                "again with the same character and sidecars");
}

static void announce_reload(const reloader *files) {
  printf("reloaded %s\n", files->saved);
  fflush(stdout);
}

void server_reload(server *self, reloader *files) {
  if (server_world_reload_script(self->world, files)) announce_reload(files);
  if (!reloader_begin(files)) return;
  uint64_t fingerprint = own_wire(self)->fingerprint; // which every player's matches
  bool reloaded = server_world_reload(self->world, files);
  reloader_end(files, reloaded);
  if (!reloaded) return;

  announce_reload(files);
  self->fits = prepare_welcome(self);
  if (own_wire(self)->fingerprint == fingerprint) return;
  for (remote_player *client = self->players; client < self->players + self->capacity; client++) {
    if (client->inputs) drop_outdated_player(self, client);
  }
}

// ---- Ticking -----------------------------------------------------------------------------------

static void send_snapshots(server *self, const remote_player *client) {
  uint8_t record[PACKET_MOST_BYTES - PACKET_SNAPSHOT_HEADER];
  packet message = {.kind = PACKET_SNAPSHOT};
  for (int slot = 0; slot < MOST_SLOTS; slot++) {
    message.slot = slot;
    md25_view view = slot == client->slot ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
    if (self->world->slots[slot].taken &&
        server_world_snapshot(self->world, slot, self->setup.mode, view, client->acknowledged[slot],
                              record, (int)sizeof record, &message.snapshot)) {
      endpoint_send(client->peer, &message);
    }
  }
}

void server_tick(server *self) {
  remote_player *end = self->players + self->capacity;
  for (remote_player *client = self->players; client < end; client++) {
    if (client->inputs) remote_player_signal_events(client, server_world_next_time(self->world));
  }
  server_world_tick(self->world);
  if (!schedule_is_due(&self->sending, self->world->now)) return;
  for (const remote_player *client = self->players; client < end; client++) {
    if (client->inputs) send_snapshots(self, client);
  }
  endpoint_flush(&self->socket);
}
