// The packets of the program's server and clients.
#include "net/packet.h"
#include "exercise.h"
#include "support/packets.h"

#include <stdlib.h>

// What is accepted must be written back as the same bytes.
static bool use_packet(const char *path) {
  static packet read;
  static uint8_t again[PACKET_MOST_BYTES];
  blob file = exact_copy(path);
  bool accepted = packet_read(&read, file.bytes, file.size);
  bool foreign = read.kind == PACKET_HELLO && read.hello.protocol != PACKET_PROTOCOL;
  if (accepted && !foreign) {
    assert_int_equal(packet_write(&read, again), file.size);
    assert_memory_equal(again, file.bytes, file.size);
  }
  free(file.bytes);
  return accepted;
}

static const fuzzed_file files[] = {{"hello", use_packet, NULL},     {"refusal", use_packet, NULL},
                                    {"welcome", use_packet, NULL},   {"arrival", use_packet, NULL},
                                    {"departure", use_packet, NULL}, {"snapshot", use_packet, NULL},
                                    {"inputs", use_packet, NULL}};

static void put_files(void) {
  static uint8_t bytes[PACKET_MOST_BYTES];
  for (int kind = 0; kind < COUNT(files); kind++) {
    put_bytes(files[kind].path, bytes, (size_t)packet_write(&sample_packets[kind], bytes));
  }
}

const fuzz_target packet_target = {put_files, files, COUNT(files), NULL};
