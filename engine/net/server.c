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
  return self->game->api->character_wire(self->game->character);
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
  while ((declared = self->game->api->rules_input(self->game->rules, welcome->count)) &&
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

bool server_open(server *self, game *played, const net_setup *setup) {
  *self = (server){.game = played,
                   .setup = *setup,
                   .sending = schedule_create(setup->snapshots, played->hz),
                   .capacity = setup->clients + SPARE_PEERS};
  self->guests = allocate((size_t)self->capacity, sizeof *self->guests);
  self->fits = prepare_welcome(self);
  if (!self->fits || !endpoint_listen(&self->socket, &setup->address, self->capacity)) return false;
  printf("listening on %s\n", endpoint_describe(&self->socket.socket->address).text);
  fflush(stdout);
  return true;
}

void server_close(server *self) {
  endpoint_close(&self->socket);
  free(self->guests);
}

// ---- Coming and going --------------------------------------------------------------------------

static void tell_players(const server *self, const packet *message) {
  for (const guest *other = self->guests; other < self->guests + self->capacity; other++) {
    if (other->inputs) endpoint_send(other->peer, message);
  }
}

static int count_players(const server *self) {
  int count = 0;
  for (int i = 0; i < self->capacity; i++) count += self->guests[i].inputs != NULL;
  return count;
}

// Returns NULL if the client may join, or else why not, in words that suit both ends. The caller
// frees them.
static char *find_objection(const server *self, const packet_hello *hello) {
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

// The client hangs up once it has read why, or else is dropped for its silence.
static void turn_away(guest *client, const char *reason) {
  report(MD25_WARNING, NULL, 0, "refused %s: %s", client->address.text, reason);
  endpoint_send(client->peer, &(packet){.kind = PACKET_REFUSAL, .refusal = reason});
  client->turned_away = true;
}

static void admit(server *self, guest *client) {
  int seat = game_join(self->game);
  if (seat < 0) {
    turn_away(client, "the server cannot make another actor");
    return;
  }
  tell_players(self, &(packet){.kind = PACKET_ARRIVAL, .seat = seat});
  guest_seat(client, seat, &self->game->seats[seat].inputs);
  self->welcome.seat = seat;
  endpoint_send(client->peer, &self->welcome);
  for (int i = 0; i < MOST_SEATS; i++) {
    const game_seat *present = &self->game->seats[i];
    if (!present->taken) continue;
    endpoint_send(client->peer,
                  &(packet){.kind = PACKET_ARRIVAL, .seat = i, .is_bot = present->is_bot});
  }
  printf("player%d joined from %s\n", seat + 1, client->address.text);
  fflush(stdout);
}

static void greet(server *self, guest *client, const packet_hello *hello) {
  char *objection = find_objection(self, hello);
  if (objection) {
    turn_away(client, objection);
  } else {
    admit(self, client);
  }
  free(objection);
}

static void dismiss(server *self, guest *client, const char *how) {
  bool seated = client->inputs != NULL;
  int seat = client->seat;
  int64_t refused = client->refused_packets;
  *client = (guest){0};
  if (!seated) return;

  game_leave(self->game, seat);
  tell_players(self, &(packet){.kind = PACKET_DEPARTURE, .seat = seat});
  for (int i = 0; i < self->capacity; i++) self->guests[i].acknowledged[seat] = NOT_ACKNOWLEDGED;
  printf("player%d %s", seat + 1, how);
  if (refused > 0) printf("; packets refused: %" PRId64, refused);
  putchar('\n');
  fflush(stdout);
}

// ---- Listening ---------------------------------------------------------------------------------

// Returns NULL, or else why the packet changed nothing.
static const char *take_packet(server *self, guest *client, const packet *message) {
  if (message->kind == PACKET_INPUTS && client->inputs) {
    return guest_read(client, &message->inputs, self->game->now);
  }
  if (message->kind != PACKET_HELLO || client->inputs || client->turned_away) {
    return "it is out of place";
  }
  greet(self, client, &message->hello);
  return NULL;
}

static void hear(server *self, guest *client, const endpoint_event *event) {
  bool is_inputs = event->news == PEER_SENT_PACKET && event->message.kind == PACKET_INPUTS;
  if (is_inputs && client->turned_away) return; // sent before it heard
  const char *fault = event->news == PEER_SENT_PACKET ? take_packet(self, client, &event->message)
                                                      : "it is malformed";
  if (!fault) {
    client->heard = system_seconds();
  } else if (client->refused_packets++ == 0) {
    report(MD25_WARNING, NULL, 0, "refused a packet from %s: %s; any more are only counted",
           client->address.text, fault);
  }
}

static void handle(server *self, const endpoint_event *event) {
  guest *client = &self->guests[event->peer->incomingPeerID];
  switch (event->news) {
  case PEER_CONNECTED:
    *client = (guest){.peer = event->peer,
                      .address = endpoint_describe(&event->peer->address),
                      .heard = system_seconds()};
    break;
  case PEER_LEFT:
    dismiss(self, client, "left");
    break;
  case PEER_TIMED_OUT:
    dismiss(self, client, "was dropped: the connection broke");
    break;
  default:
    if (client->peer) hear(self, client, event);
  }
}

void server_listen(server *self, double seconds) {
  double started = system_seconds(); // a stall of our own, from here on, is nobody's silence
  endpoint_event event;
  for (int i = 0; i < MOST_EVENTS_AT_ONCE; i++) {
    if (!endpoint_receive(&self->socket, i == 0 ? seconds : 0, &event)) break;
    handle(self, &event);
  }
  for (guest *client = self->guests; client < self->guests + self->capacity; client++) {
    if (!client->peer || started - client->heard < self->setup.timeout) continue;
    endpoint_drop(client->peer);
    dismiss(self, client, "was dropped: it went silent");
  }
}

// ---- Reloading ---------------------------------------------------------------------------------

static void send_away(server *self, guest *client) {
  guest unseated = {.peer = client->peer, .address = client->address, .heard = system_seconds()};
  dismiss(self, client, "was dropped: its scenes are no longer the server's");
  *client = unseated;
  turn_away(client, "the server has reloaded, and its scenes now differ from the client's; join "
                    "again with the same character and sidecars");
}

static void announce_reload(const reloader *files) {
  printf("reloaded %s\n", files->saved);
  fflush(stdout);
}

void server_reload(server *self, reloader *files) {
  if (game_reload_script(self->game, files)) announce_reload(files);
  if (!reloader_begin(files)) return;
  uint64_t fingerprint = own_wire(self)->fingerprint; // every player's
  bool reloaded = game_reload(self->game, files);
  reloader_end(files, reloaded);
  if (!reloaded) return;

  announce_reload(files);
  self->fits = prepare_welcome(self);
  if (own_wire(self)->fingerprint == fingerprint) return;
  for (guest *client = self->guests; client < self->guests + self->capacity; client++) {
    if (client->inputs) send_away(self, client);
  }
}

// ---- Ticking -----------------------------------------------------------------------------------

static void send_snapshots(server *self, const guest *client) {
  uint8_t record[PACKET_MOST_BYTES - PACKET_SNAPSHOT_HEADER];
  packet message = {.kind = PACKET_SNAPSHOT};
  for (int seat = 0; seat < MOST_SEATS; seat++) {
    message.seat = seat;
    md25_view view = seat == client->seat ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
    if (self->game->seats[seat].taken &&
        game_snapshot(self->game, seat, self->setup.mode, view, client->acknowledged[seat], record,
                      (int)sizeof record, &message.snapshot)) {
      endpoint_send(client->peer, &message);
    }
  }
}

void server_tick(server *self) {
  guest *end = self->guests + self->capacity;
  for (guest *client = self->guests; client < end; client++) {
    if (client->inputs) guest_signal_events(client, game_next_time(self->game));
  }
  game_tick(self->game);
  if (!schedule_is_due(&self->sending, self->game->now)) return;
  for (const guest *client = self->guests; client < end; client++) {
    if (client->inputs) send_snapshots(self, client);
  }
  endpoint_flush(&self->socket);
}
