// md25 serve and md25 trace --connect, over real sockets on loopback.
#include "support/box.h"
#include "support/results.h"
#include "support/server.h"
#include "support/test.h"

enum { ACTOR = TRACE_COLUMNS, ACTOR_X, ACTOR_Y };

// The fields of the last whole row about an actor's part, or NULL.
static char **last_row(const char *path, const char *part, const char *actor) {
  char **found = NULL, *line = read_text(path);
  for (char *end; (end = strchr(line, '\n')); line = end + 1) {
    *end = '\0';
    char *fields[ACTOR_Y + 1] = {strtok(line, "\t")};
    for (int i = 1; i < COUNT_OF(fields); i++) fields[i] = strtok(NULL, "\t");
    if (strcmp(fields[PART], part) != 0 || strcmp(fields[ACTOR], actor) != 0) continue;
    if (!found) found = keep(allocate(1, sizeof fields));
    memcpy(found, fields, sizeof fields);
  }
  return found;
}

static char **await_row(int client, const char *path, const char *actor, const char *part,
                        const char *scene) {
  for (int pauses = 0; pauses < 600 && is_running(client); pauses++) {
    char **row = last_row(path, part, actor);
    if (row && strcmp(row[SCENE], scene) == 0) return row;
    SDL_Delay(100);
  }
  fail_msg("%s never showed %s playing %s", path, actor, scene);
  return NULL;
}

static void two_clients_see_one_another_and_the_bots(void **state) {
  (void)state;
  write_text("runs.txt", "0 forward=300 yaw=90");
  write_text("crouches.txt", "0 crouched=true weapon=pistol");
  test_server server = start_server("--bots 1");
  int first = start_client(&server, "first", "--input runs.txt");
  await_output(first, "first.err", FORMAT("joined %s as player2\n", server.address));
  int second = start_client(&server, "second", "--input crouches.txt");

  await_row(first, "first.log", "player3", "legs", "crouch");
  await_row(first, "first.log", "player3", "torso", "aimP");
  char **before = await_row(second, "second.log", "player2", "legs", "run");
  await_row(second, "second.log", "bot1", "torso", "reload");
  await_row(second, "second.log", "bot1", "torso", "aimW");
  char **after = await_row(second, "second.log", "player2", "legs", "run");
  assert_near(strtod(after[ACTOR_X], NULL), strtod(before[ACTOR_X], NULL), 0.01);
  assert_true(strtod(after[ACTOR_Y], NULL) > strtod(before[ACTOR_Y], NULL));
  assert_contains(read_text("first.log"), "\tyaw\tposes\tactor\tactor_x\tactor_y\tactor_z\n");

  send_signal(first, "INT");
  assert_int_equal(finish(first), 1); // its trace is cut short
  await_output(server.process, "server.log", "player2 left\n");
  assert_int_equal(stop_server(&server), 0);
  assert_string_equal(read_text("server.err"), "");
}

// The box's rules print each shot, and `turn` with the count of shots for as long as it is set.
static test_server serve_box(const char *arguments) {
  write_sliding_box();
  write_rules("fire = md25.event, turn = 0",
              "local shots = input.fire.count\n"
              "if input.fire.time == input.time then print(('shot %d'):format(shots)) end\n"
              "if input.turn ~= 0 then print(('turn %d after %d'):format(input.turn, shots)) end");
  return start_server(FORMAT("box.md2 --rules rules.lua --bots 0 %s", arguments));
}

static void every_event_of_a_burst_reaches_the_rules(void **state) {
  (void)state;
  test_server server = serve_box("");
  write_text("burst.txt", "0 fire fire fire");
  start_client(&server, "shooter", "box.md2 --input burst.txt");
  await_output(server.process, "server.err", "shot 3\n");
  assert_int_equal(stop_server(&server), 0);
  assert_int_equal(count_of_text(read_text("server.err"), "print: shot "), 3);
}

static void absurd_inputs_harm_only_their_own_actor(void **state) {
  (void)state;
  write_text("wild.txt", "0 forward=1e308 left=-1e308 pitch=1e300 weapon='../../x'");
  test_server server = start_server("--bots 1");
  int client = start_client(&server, "client", "--input wild.txt");
  await_output(client, "client.log", "\tplayer2\t1000000.0000\t-1000000.0000\t");
  await_row(client, "client.log", "bot1", "torso", "reload");
  assert_int_equal(stop_server(&server), 1); // the rules failed on that pitch
  assert_int_equal(count_of_text(read_text("server.err"), ": error: "), 1);
}

static void cues_name_their_actor(void **state) {
  (void)state;
  test_server server = start_server("--bots 1 --wire classic");
  int client = start_client(&server, "client", "--cues");
  assert_contains(await_output(client, "client.log", "\ttorso\tshot\tbot1\n"),
                  "time\tpart\tcue\tactor\n");
}

static void stops_when_told(void **state) {
  (void)state;
  assert_contains(md25_ok("serve --port 0 --seconds 0.1"), "listening on 127.0.0.1:");
  test_server server = start_server("");
  md25_fails(FORMAT("serve --port %d", server.port), 1,
             FORMAT("cannot listen on %s", server.address));
  send_signal(server.process, "INT");
  assert_int_equal(finish(server.process), 0);
}

static void other_scenes_are_refused_at_both_ends(void **state) {
  (void)state;
  test_server server = serve_box("");
  copy_file("box.md2", "own/box.md2");
  write_text("own/box.md2.framegroups", "0 4 12 0 slide\n0 1 10 1 rest\n");
  md25_fails(FORMAT("trace own/box.md2 --timeout 600 --connect %s", server.address), 1,
             "the scenes differ");
  assert_contains(read_text("server.err"), "the scenes differ");
  assert_null(strstr(read_text("server.log"), "joined"));
}

static void a_full_server_says_so_until_someone_leaves(void **state) {
  (void)state;
  test_server server = serve_box("--clients 1");
  const char *join = FORMAT("trace box.md2 --timeout 600 --seconds 0 --connect %s", server.address);
  int first = start_client(&server, "first", "box.md2");
  await_output(first, "first.log", "\tplayer1\t");
  md25_fails(join, 1, "the server is full");
  send_signal(first, "TERM");
  await_output(server.process, "server.log", "player1 left\n");
  assert_int_equal(md25(join).status, 0);
}

// What a real client says first, heard by a stand-in for the server.
static packet_hello overhear_hello(test_peer *stand_in, int *client) {
  test_server address = peer_listen(stand_in);
  *client = start_client(&address, "client", "box.md2");
  return peer_await(stand_in, PACKET_HELLO)->hello;
}

static packet_hello box_hello(void) {
  test_peer stand_in;
  int client = 0;
  packet_hello hello = overhear_hello(&stand_in, &client);
  endpoint_close(&stand_in.socket);
  finish(client);
  return hello;
}

static void assert_refused(const test_server *server, packet_hello hello, const char *reason) {
  test_peer peer;
  peer_connect(&peer, server);
  peer_send(&peer, &(packet){PACKET_HELLO, .hello = hello});
  assert_contains(peer_await(&peer, PACKET_REFUSAL)->refusal, reason);
  assert_contains(read_text("server.err"), reason);
  endpoint_close(&peer.socket);
}

static void other_versions_are_refused_at_both_ends(void **state) {
  (void)state;
  test_server server = serve_box("");
  packet_hello hello = box_hello();
  hello.wire_version++;
  assert_refused(&server, hello, "the wire versions differ");
  hello.protocol++;
  assert_refused(&server, hello, "the protocol versions differ");
}

static void a_servers_words_are_printed_as_plain_text(void **state) {
  (void)state;
  write_sliding_box();
  test_peer stand_in;
  int client = 0;
  overhear_hello(&stand_in, &client);
  peer_send(&stand_in, &(packet){PACKET_REFUSAL, .refusal = "\x1b[2J%s\nno"});
  assert_int_equal(finish(client), 1);
  assert_contains(read_text("client.err"), ": ?[2J%s?no\n");
  endpoint_close(&stand_in.socket);
}

static void join_by_hand(test_peer *peer, const test_server *server) {
  packet_hello hello = box_hello();
  peer_connect(peer, server);
  peer_send(peer, &(packet){PACKET_HELLO, .hello = hello});
  const packet_welcome *welcome = &peer_await(peer, PACKET_WELCOME)->welcome;
  assert_int_equal(welcome->count, 2);
  assert_string_equal(welcome->declared[0].name, "fire");
}

static packet box_inputs(uint32_t sequence, double shots, double turn) {
  return (packet){PACKET_INPUTS, .inputs = {.sequence = sequence,
                                            .count = 2,
                                            .values = {{.type = MD25_EVENT, .number = shots},
                                                       {.type = MD25_NUMBER, .number = turn}}}};
}

// Each would set `turn` to 99, if any of it were taken. Returns how many there are.
static int send_bad_inputs(test_peer *peer) {
  packet bad[] = {box_inputs(5, 3, 99), box_inputs(6, 2, 99), box_inputs(6, 3, 99),
                  box_inputs(6, 3, 99), box_inputs(6, 3, 99), {.kind = PACKET_DEPARTURE}};
  bad[2].inputs.count = 3;
  bad[3].inputs.values[0].type = MD25_NUMBER;
  bad[4].inputs.acknowledged[bad[4].inputs.acknowledged_count++].time = 1e6;
  for (int i = 0; i < COUNT_OF(bad); i++) peer_send(peer, &bad[i]);

  packet sound = box_inputs(6, 3, 99);
  uint8_t bytes[PACKET_MOST_BYTES] = {0};
  size_t size = (size_t)packet_write(&sound, bytes);
  peer_send_bytes(peer, bytes, size - 1);
  peer_send_bytes(peer, bytes, size + 1);
  peer_send_bytes(peer, bytes, sizeof bytes);
  return COUNT_OF(bad) + 3;
}

// Datagrams that are not even ENet's, the largest too long for it.
static void send_noise(const test_peer *peer) {
  static const size_t sizes[] = {1, 12, 1400, 9000};
  uint8_t noise[9000];
  for (uint32_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)((i + 1) * 2654435761U >> 24);
  for (int i = 0; i < COUNT_OF(sizes); i++) {
    ENetBuffer datagram = {.data = noise, .dataLength = sizes[i]};
    assert_int_equal(
        enet_socket_send(peer->socket.socket->socket, &peer->other->address, &datagram, 1),
        sizes[i]);
  }
}

static void await_print(test_peer *peer, const char *text) {
  for (int snapshots = 0; !strstr(read_text("server.err"), text); snapshots++) {
    assert_true(snapshots < 1200);
    peer_await(peer, PACKET_SNAPSHOT);
  }
}

static void a_server_refuses_bad_packets_whole(void **state) {
  (void)state;
  test_server server = serve_box("");
  test_peer peer;
  join_by_hand(&peer, &server);
  packet sound = box_inputs(5, 3, 1); // as if four had been lost, with the shots in them
  peer_send(&peer, &sound);
  await_print(&peer, "turn 1 after 3\n");

  int bad = send_bad_inputs(&peer);
  send_noise(&peer);
  sound = box_inputs(6, 4, 2);
  peer_send(&peer, &sound);
  await_print(&peer, "turn 2 after 4\n");
  endpoint_close(&peer.socket);
  await_output(server.process, "server.log", FORMAT("player1 left; packets refused: %d\n", bad));
  assert_null(strstr(read_text("server.err"), "turn 99"));
  assert_int_equal(count_of_text(read_text("server.err"), "refused a packet"), 1);
  assert_int_equal(stop_server(&server), 0);
}

// A whole snapshot of the box from a real server, with a record of its own.
static packet borrow_snapshot(void) {
  test_server server = serve_box("");
  test_peer peer;
  join_by_hand(&peer, &server);
  packet taken = *peer_await(&peer, PACKET_SNAPSHOT);
  size_t size = (size_t)taken.snapshot.size;
  taken.snapshot.record = memcpy(keep(allocate(size, 1)), taken.snapshot.record, size);
  endpoint_close(&peer.socket);
  return taken;
}

static void a_client_refuses_bad_packets_whole(void **state) {
  (void)state;
  packet sound = borrow_snapshot(), bad = sound;
  sound.snapshot.position[0] = 11;
  bad.snapshot.position[0] = 99;
  test_peer stand_in;
  int client = 0;
  overhear_hello(&stand_in, &client);
  peer_send(&stand_in, &bad); // before the welcome
  peer_send(&stand_in, &(packet){PACKET_WELCOME, .welcome = {.interval = 0.05}});
  peer_send(&stand_in, &bad); // before its actor
  peer_send(&stand_in, &(packet){.kind = PACKET_ARRIVAL});
  bad.snapshot.size--;
  peer_send(&stand_in, &bad);
  peer_send_bytes(&stand_in, "\x05nonsense", 9);
  send_noise(&stand_in);
  peer_send(&stand_in, &sound);
  bad.snapshot.size++;
  peer_send(&stand_in, &bad); // stale

  while (peer_await(&stand_in, PACKET_INPUTS)->inputs.acknowledged_count == 0) continue;
  assert_true(stand_in.event.message.inputs.acknowledged[0].time == sound.snapshot.time);
  await_output(client, "client.log", "\tplayer1\t11.0000\t");
  endpoint_close(&stand_in.socket);
  assert_int_equal(finish(client), 1);
  const char *seen = read_text("client.log");
  assert_int_equal(count_of_text(seen, "\tplayer1\t"), count_of_text(seen, "\tplayer1\t11.0000\t"));
  assert_int_equal(count_of_text(read_text("client.err"), "refused a packet"), 1);
}

static void a_client_that_vanishes_is_dropped(void **state) {
  (void)state;
  test_server server = serve_box("--timeout 4");
  int client = start_client(&server, "client", "box.md2");
  await_output(server.process, "server.log", "player1 joined");
  send_signal(client, "KILL");
  await_output(server.process, "server.log", "player1 was dropped: it went silent\n");
  assert_int_equal(stop_server(&server), 0);
}

static void a_client_that_loses_its_server_says_so(void **state) {
  (void)state;
  test_server server = serve_box("");
  int client = start_client(&server, "client", "box.md2");
  await_output(client, "client.log", "\tplayer1\t");
  assert_int_equal(stop_server(&server), 0);
  assert_int_equal(finish(client), 1);
  assert_contains(
      read_text("client.err"),
      FORMAT("error: lost the server at %s: it closed the connection\n", server.address));

  server = serve_box("");
  client = start_client(&server, "client", "box.md2 --timeout 4");
  await_output(client, "client.err", "joined");
  send_signal(server.process, "STOP"); // silent, and still holding its port
  assert_int_equal(finish(client), 1);
  assert_contains(read_text("client.err"), ": it went silent\n");
  md25_fails(FORMAT("trace box.md2 --timeout 2 --connect %s", server.address), 1, "no answer from");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(two_clients_see_one_another_and_the_bots),
      TEST(every_event_of_a_burst_reaches_the_rules),
      TEST(absurd_inputs_harm_only_their_own_actor),
      TEST(cues_name_their_actor),
      TEST(stops_when_told),
      TEST(other_scenes_are_refused_at_both_ends),
      TEST(a_full_server_says_so_until_someone_leaves),
      TEST(other_versions_are_refused_at_both_ends),
      TEST(a_servers_words_are_printed_as_plain_text),
      TEST(a_server_refuses_bad_packets_whole),
      TEST(a_client_refuses_bad_packets_whole),
      TEST(a_client_that_vanishes_is_dropped),
      TEST(a_client_that_loses_its_server_says_so),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
