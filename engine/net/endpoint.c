#include "net/endpoint.h"

#include "base/report.h"
#include "base/system.h"

#include <math.h>
#include <string.h>

enum {
  CHANNELS = 1,
  SAID_GOODBYE = 1,                            // ENet gives 0 for a timeout
  MOST_WAITING_BYTES = 32 * PACKET_MOST_BYTES, // that a server holds from one client
  ENET_TIMEOUT_MS = 2 * 3600 * 1000,           // longer than any --timeout, which decides instead
  LONGEST_RESEND_MS = 200
};

static bool resolve(const net_address *address, ENetAddress *found) {
  found->port = (enet_uint16)address->port;
  if (enet_address_set_host(found, address->host) == 0) return true;
  return FAIL(NULL, 0, "cannot find the host \"%s\"; give its name or its IPv4 address",
              address->host);
}

static bool open_socket(endpoint *self, const ENetAddress *local, int most_peers) {
  self->socket = enet_host_create(local, (size_t)most_peers, CHANNELS, 0, 0);
  if (!self->socket) {
    const char *reason = system_socket_failure();
    return FAIL(NULL, 0, "cannot listen on %s: %s", endpoint_describe(local).text, reason);
  }
  self->socket->checksum = enet_crc32;
  self->socket->maximumPacketSize = PACKET_MOST_BYTES;
  return true;
}

static bool start(endpoint *self) {
  *self = (endpoint){0};
  return enet_initialize() == 0 || FAIL(NULL, 0, "cannot start the network");
}

bool endpoint_listen(endpoint *self, const net_address *address, int most_peers) {
  ENetAddress local;
  if (!start(self) || !resolve(address, &local) || !open_socket(self, &local, most_peers))
    return false;
  self->socket->maximumWaitingData = MOST_WAITING_BYTES;
  return true;
}

ENetPeer *endpoint_connect(endpoint *self, const net_address *address) {
  ENetAddress remote, local = {.host = ENET_HOST_ANY};
  if (!start(self) || !resolve(address, &remote)) return NULL;
  // A client of this machine's own server need not be reachable from any other.
  if (ENET_NET_TO_HOST_32(remote.host) >> 24 == 127) local.host = remote.host;
  if (!open_socket(self, &local, 1)) return NULL;
  ENetPeer *server = enet_host_connect(self->socket, &remote, CHANNELS, 0);
  if (server) enet_peer_timeout(server, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
  if (!server) report(MD25_ERROR, NULL, 0, "out of memory");
  return server;
}

static void release_received(endpoint *self) {
  if (self->received) enet_packet_destroy(self->received);
  self->received = NULL;
}

void endpoint_close(endpoint *self) {
  if (!self->socket) return;
  release_received(self);
  endpoint_flush(self);
  for (size_t i = 0; i < self->socket->peerCount; i++) endpoint_drop(&self->socket->peers[i]);
  enet_host_destroy(self->socket);
  enet_deinitialize();
  *self = (endpoint){0};
}

static void tune(ENetPeer *peer) {
  enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
  // ENet would answer an uneven round trip by throwing snapshots away.
  enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                               ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

// ENet doubles its wait each time that it resends a reliable packet, and holds back all that follow
// until that one arrives, which would make an outage up to twice as long. It has no setting for
// this. An address that has yet to answer a server keeps the doubling, as it may be forged.
static void cap_resend_delay(ENetPeer *peer) {
  if (peer->state != ENET_PEER_STATE_CONNECTED && peer->state != ENET_PEER_STATE_CONNECTING) return;
  ENetList *unacknowledged = &peer->sentReliableCommands;
  for (ENetListNode *node = enet_list_begin(unacknowledged); node != enet_list_end(unacknowledged);
       node = enet_list_next(node)) {
    ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
    if (command->roundTripTimeout <= LONGEST_RESEND_MS) continue;
    command->roundTripTimeout = LONGEST_RESEND_MS;
    peer->nextTimeout = command->sentTime; // so that ENet looks at the list again
  }
}

// The silence also holds the waits for the packets on each side of the outage, and for a resend.
bool endpoint_has_timed_out(double silence, double interval, double timeout) {
  const double resend_and_jitter = 0.5;
  return silence - 2 * interval - resend_and_jitter >= timeout;
}

bool endpoint_receive(endpoint *self, double seconds, endpoint_event *event) {
  release_received(self);
  for (size_t i = 0; i < self->socket->peerCount; i++) cap_resend_delay(&self->socket->peers[i]);
  ENetEvent raw;
  // ENet fails on a datagram that is too long for it, which is no reason to stop listening.
  if (enet_host_service(self->socket, &raw, (enet_uint32)ceil(fmax(seconds, 0) * 1000)) <= 0) {
    return false;
  }
  event->peer = raw.peer;
  if (raw.type == ENET_EVENT_TYPE_CONNECT) {
    tune(raw.peer);
    event->type = PEER_CONNECTED;
  } else if (raw.type == ENET_EVENT_TYPE_DISCONNECT) {
    event->type = raw.data == SAID_GOODBYE ? PEER_LEFT : PEER_TIMED_OUT;
  } else {
    self->received = raw.packet;
    bool sound = packet_read(&event->message, raw.packet->data, raw.packet->dataLength);
    event->type = sound ? PEER_SENT_PACKET : PEER_SENT_MALFORMED;
  }
  return true;
}

bool endpoint_send(ENetPeer *peer, const packet *message) {
  uint8_t bytes[PACKET_MOST_BYTES];
  int size = packet_write(message, bytes);
  if (size < 0) return false;
  bool may_be_lost = message->kind == PACKET_SNAPSHOT || message->kind == PACKET_INPUTS;
  ENetPacket *queued = enet_packet_create(bytes, (size_t)size,
                                          may_be_lost ? ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT
                                                      : ENET_PACKET_FLAG_RELIABLE);
  if (queued && enet_peer_send(peer, 0, queued) != 0) enet_packet_destroy(queued);
  return true;
}

void endpoint_flush(endpoint *self) {
  enet_host_flush(self->socket);
}

void endpoint_drop(ENetPeer *peer) {
  enet_peer_disconnect_now(peer, SAID_GOODBYE);
}

address_text endpoint_describe(const ENetAddress *address) {
  char host[16] = "?";
  enet_address_get_host_ip(address, host, sizeof host);
  address_text described;
  snprintf(described.text, sizeof described.text, "%s:%d", host, address->port);
  return described;
}
