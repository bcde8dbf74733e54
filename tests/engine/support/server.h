// Real servers and clients on loopback, and a peer that a test drives packet by packet. Unless
// their arguments say otherwise, none gives up on another for ten minutes.
#ifndef TEST_SERVER_H
#define TEST_SERVER_H

#include "net/endpoint.h"

typedef struct test_server {
  int process;
  int port;
  const char *address; // for --connect
} test_server;

// Starts "md25 serve ARGUMENTS" on a free port. It writes to server.log and server.err.
test_server start_server(const char *arguments);

// Asks it to stop, and gives the exit status.
int stop_server(const test_server *server);

// Starts "md25 trace --connect", which writes to NAME.log and NAME.err until it is stopped.
int start_client(const test_server *server, const char *name, const char *arguments);

typedef struct test_peer {
  endpoint socket;
  ENetPeer *other;
  endpoint_event event; // the last that was waited for
} test_peer;

// Close the peer's socket afterwards.
void peer_connect(test_peer *self, const test_server *server);

// Stands in for a server, which has no process.
test_server peer_listen(test_peer *self);

// Passes over packets of other kinds. The result lasts until the next wait.
const packet *peer_await(test_peer *self, packet_kind kind);

// These arrive, and in order, whatever they hold.
void peer_send(test_peer *self, const packet *message);
void peer_send_bytes(test_peer *self, const void *bytes, size_t size);

#endif
