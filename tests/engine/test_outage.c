// A client reaches a real server through a proxy on loopback, which for a while loses everything.
#include "support/box.h"
#include "support/server.h"
#include "support/test.h"

#include "base/system.h"

typedef struct proxy {
  ENetSocket socket;
  ENetAddress own, server, client;
} proxy;

static proxy open_proxy(const test_server *server) {
  proxy self = {.socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)};
  assert_int_equal(enet_address_set_host_ip(&self.own, "127.0.0.1"), 0);
  self.server = (ENetAddress){self.own.host, (enet_uint16)server->port};
  assert_int_equal(enet_socket_bind(self.socket, &self.own), 0);
  assert_int_equal(enet_socket_get_address(self.socket, &self.own), 0);
  assert_int_equal(enet_socket_set_option(self.socket, ENET_SOCKOPT_NONBLOCK, 1), 0);
  return self;
}

static void run_proxy(proxy *self, double seconds, bool forwarding) {
  for (double end = system_seconds() + seconds; system_seconds() < end; SDL_Delay(2)) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer room = {.data = bytes, .dataLength = sizeof bytes};
    ENetAddress from;
    for (int size; (size = enet_socket_receive(self->socket, &from, &room, 1)) > 0;) {
      bool from_server = from.port == self->server.port;
      if (!from_server) self->client = from;
      ENetBuffer datagram = {.data = bytes, .dataLength = (size_t)size};
      if (forwarding)
        enet_socket_send(self->socket, from_server ? &self->client : &self->server, &datagram, 1);
    }
  }
}

static void forward_until_logged(proxy *self, int client, const char *text) {
  for (int rounds = 0; !exists("client.log") || !strstr(read_text("client.log"), text); rounds++) {
    if (rounds == 1200 || !is_running(client)) fail_msg("%s", read_text("client.err"));
    run_proxy(self, 0.05, true);
  }
}

// Another player leaves as the outage begins, so that a reliable packet is lost. The client's input
// changes during the outage, and the scene that it picks proves that both directions work again.
static void survive_outage(double seconds, const char *both_ends, const char *server_only) {
  write_sliding_box();
  write_rules("stop = false", "rig.body:play(input.stop and 'rest' or 'slide')");
  write_text("in.txt", "2 stop=true");
  test_server server =
      start_server(FORMAT("box.md2 --rules rules.lua --bots 0 %s %s", both_ends, server_only));
  int other = start_client(&server, "other", "box.md2");
  await_output(other, "other.err", "joined");

  proxy link = open_proxy(&server);
  test_server through = {.address = FORMAT("127.0.0.1:%d", link.own.port)};
  int client = start_client(&through, "client", FORMAT("box.md2 --input in.txt %s", both_ends));
  forward_until_logged(&link, client, "\tslide\t");
  send_signal(other, "TERM");
  run_proxy(&link, seconds, false);
  forward_until_logged(&link, client, "\trest\t");
  enet_socket_destroy(link.socket);
  assert_contains(read_text("server.log"), "player1 left");
  assert_null(strstr(read_text("server.log"), "dropped"));
}

static void a_lost_reliable_packet_does_not_lengthen_an_outage(void **state) {
  (void)state;
  survive_outage(3.8, "--timeout 4", "");
}

static void the_gaps_between_rare_packets_do_not_lengthen_an_outage(void **state) {
  (void)state;
  survive_outage(1.9, "--timeout 2 --hz 1", "--snapshots 1");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_lost_reliable_packet_does_not_lengthen_an_outage),
      TEST(the_gaps_between_rare_packets_do_not_lengthen_an_outage),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
