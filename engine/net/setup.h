// How an actor's animation travels, as the command line chose it.
#ifndef ENGINE_NET_SETUP_H
#define ENGINE_NET_SETUP_H

#include <md25/md25.h>

enum { MOST_CLIENTS = 32, MOST_BOTS = 32, MOST_SLOTS = MOST_CLIENTS + MOST_BOTS };

// What a simulated link does to each packet, in each direction.
typedef struct link_quality {
  double latency; // seconds
  double jitter;  // seconds: each packet takes up to this much longer
  double loss;    // the share that never arrives, 0 to 1
} link_quality;

typedef struct net_address {
  char host[256]; // a name or an IPv4 address
  int port;
} net_address;

typedef struct net_setup {
  md25_wire_mode mode;
  double snapshots; // a second

  bool simulated; // there is a simulated link
  link_quality quality;
  uint64_t seed;

  bool remote;         // there is a server to join
  net_address address; // of that server, or of this one
  double timeout;      // seconds of silence after which the other end is given up
  int bots, clients;   // on a server: how many it runs, and how many may join
} net_setup;

static inline const char *wire_mode_name(md25_wire_mode mode) {
  return mode == MD25_WIRE_CLASSIC ? "classic" : "full";
}

#endif
