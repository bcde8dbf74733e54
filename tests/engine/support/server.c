#include "support/server.h"

#include "support/test.h"

static test_server at_port(int process, int port) {
  return (test_server){process, port, FORMAT("127.0.0.1:%d", port)};
}

test_server start_server(const char *arguments) {
  static const char greeting[] = "listening on 127.0.0.1:";
  int process = start(FORMAT("build/md25 serve --port 0 --timeout 600 %s", arguments), "server.log",
                      "server.err");
  const char *log = await_output(process, "server.log", "\n");
  assert_memory_equal(log, greeting, strlen(greeting));
  return at_port(process, (int)strtol(log + strlen(greeting), NULL, 10));
}

int stop_server(const test_server *server) {
  assert_true(is_running(server->process));
  send_signal(server->process, "TERM");
  return finish(server->process);
}

int start_client(const test_server *server, const char *name, const char *arguments) {
  return start(FORMAT("build/md25 trace --connect %s --hz 20 --seconds 600 --timeout 600 %s",
                      server->address, arguments),
               FORMAT("%s.log", name), FORMAT("%s.err", name));
}

// `kind` matters only when the event is a packet.
static void await_event(test_peer *self, endpoint_event_type type, packet_kind kind) {
  for (Uint64 last_chance = SDL_GetTicks64() + 60000; SDL_GetTicks64() < last_chance;) {
    if (!endpoint_receive(&self->socket, 0.05, &self->event) || self->event.type != type) continue;
    self->other = self->event.peer;
    if (type != PEER_SENT_PACKET || self->event.message.kind == kind) return;
  }
  fail_msg("the peer never had event %d of kind %d", type, kind);
}

void peer_connect(test_peer *self, const test_server *server) {
  assert_non_null(endpoint_connect(&self->socket, &(net_address){"127.0.0.1", server->port}));
  await_event(self, PEER_CONNECTED, PACKET_HELLO);
}

test_server peer_listen(test_peer *self) {
  assert_true(endpoint_listen(&self->socket, &(net_address){"127.0.0.1", 0}, 1));
  return at_port(0, self->socket.socket->address.port);
}

const packet *peer_await(test_peer *self, packet_kind kind) {
  await_event(self, PEER_SENT_PACKET, kind);
  return &self->event.message;
}

void peer_send_bytes(test_peer *self, const void *bytes, size_t size) {
  ENetPacket *queued = enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE);
  assert_int_equal(enet_peer_send(self->other, 0, queued), 0);
  endpoint_flush(&self->socket);
}

void peer_send(test_peer *self, const packet *message) {
  uint8_t bytes[PACKET_MOST_BYTES];
  int size = packet_write(message, bytes);
  assert_true(size > 0);
  peer_send_bytes(self, bytes, (size_t)size);
}
