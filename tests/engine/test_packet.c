// The packets of a server and its clients, as bytes.
#include "net/packet.h"
#include "support/packets.h"
#include "support/test.h"

static uint8_t bytes[PACKET_MOST_BYTES + 1];

static size_t write_sample(int kind) {
  int size = packet_write(&sample_packets[kind], bytes);
  assert_true(size > 0);
  return (size_t)size;
}

// From a block of just that size, so that a sanitizer sees any read past its end.
static bool read_exactly(packet *message, size_t size) {
  return packet_read(message, memcpy(keep(allocate(size, 1)), bytes, size), size);
}

static void a_snapshot_has_the_documented_layout(void **state) {
  (void)state;
  static const char expected[] = "\x05\x02"
                                 "\0\0\0\0\0\0\0\x40"
                                 "\0\0\0\0\0\0\xF0\xBF"
                                 "\0\0\x80\x3F\0\0\0\xC0\0\0\0\x3F"
                                 "\x03\0\x07\x08\x09";
  assert_int_equal(write_sample(PACKET_SNAPSHOT),
                   PACKET_SNAPSHOT_HEADER + sample_packets[PACKET_SNAPSHOT].snapshot.size);
  assert_memory_equal(bytes, expected, sizeof expected - 1);
}

static void values_arrive_exactly(void **state) {
  (void)state;
  packet read;
  assert_true(read_exactly(&read, write_sample(PACKET_INPUTS)));
  assert_int_equal(read.inputs.sequence, 9);
  assert_true(read.inputs.values[0].number == 0.1 && read.inputs.values[1].number == 1);
  assert_string_equal(read.inputs.values[2].text, "pistol");
  assert_true(read.inputs.values[3].number == 70000);
  assert_true(read.inputs.acknowledged[0].slot == 3 &&
              read.inputs.acknowledged[0].time == 1.0 / 60);

  assert_true(read_exactly(&read, write_sample(PACKET_WELCOME)));
  assert_true(read.slot == 5 && read.welcome.classic && read.welcome.count == 2);
  assert_string_equal(read.welcome.declared[1].name, "fire");
}

static void only_the_exact_length_is_read(void **state) {
  (void)state;
  packet read;
  for (int kind = 0; kind < COUNT_OF(sample_packets); kind++) {
    size_t size = write_sample(kind);
    for (size_t cut = 0; cut <= size + 1; cut++)
      assert_int_equal(read_exactly(&read, cut), cut == size);
  }
}

static void another_protocols_hello_is_read_as_far_as_its_version(void **state) {
  (void)state;
  packet read;
  write_sample(PACKET_HELLO);
  bytes[5] = PACKET_PROTOCOL + 1;
  assert_true(read_exactly(&read, 100));
  assert_int_equal(read.hello.protocol, PACKET_PROTOCOL + 1);
  assert_false(read_exactly(&read, PACKET_MOST_BYTES + 1));
}

static void a_field_out_of_range_is_refused(void **state) {
  (void)state;
  static const struct {
    packet_kind kind;
    int offset;
    uint8_t value;
  } cases[] = {
      {PACKET_HELLO, 1, 'M'},      // the signature
      {PACKET_ARRIVAL, 0, 7},      // the kind
      {PACKET_ARRIVAL, 1, 64},     // the slot
      {PACKET_ARRIVAL, 2, 2},      // a flag
      {PACKET_SNAPSHOT, 9, 0xC0},  // a time before 0
      {PACKET_SNAPSHOT, 17, 0x7F}, // a baseline of infinity
      {PACKET_SNAPSHOT, 21, 0x7F}, // a position of infinity
      {PACKET_INPUTS, 6, 1},       // too many values
      {PACKET_INPUTS, 7, 4},       // a value's type
  };
  packet read;
  for (int i = 0; i < COUNT_OF(cases); i++) {
    size_t size = write_sample((int)cases[i].kind);
    bytes[cases[i].offset] = cases[i].value;
    assert_false(read_exactly(&read, size));
  }
  packet wrong = sample_packets[PACKET_INPUTS];
  wrong.inputs.values[0].number = NAN;
  assert_int_equal(packet_write(&wrong, bytes), -1);
  wrong = (packet){PACKET_REFUSAL, .refusal = FORMAT("%256s", "")};
  assert_int_equal(packet_write(&wrong, bytes), -1);
}

static void a_packet_is_written_only_if_it_fits(void **state) {
  (void)state;
  static const uint8_t record[PACKET_MOST_BYTES];
  int room = PACKET_MOST_BYTES - PACKET_SNAPSHOT_HEADER;
  packet large = {PACKET_SNAPSHOT, .snapshot = {.record = record, .size = room}};
  assert_int_equal(packet_write(&large, bytes), PACKET_MOST_BYTES);
  large.snapshot.size++;
  assert_int_equal(packet_write(&large, bytes), -1);
}

static void whatever_is_read_writes_back_the_same(void **state) {
  (void)state;
  uint32_t random = 1;
  int accepted = 0;
  for (int round = 0; round < 20000; round++) {
    size_t size = write_sample(1 + round % (COUNT_OF(sample_packets) - 1));
    for (int damage = 0; damage <= round % 4; damage++) {
      random = random * 1664525 + 1013904223;
      bytes[(random >> 8) % size] = (uint8_t)(random >> 24);
    }
    packet read;
    if (!read_exactly(&read, size)) continue;
    uint8_t again[PACKET_MOST_BYTES];
    assert_int_equal(packet_write(&read, again), size);
    assert_memory_equal(again, bytes, size);
    accepted++;
  }
  assert_in_range(accepted, 1000, 19000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_snapshot_has_the_documented_layout),
      TEST(values_arrive_exactly),
      TEST(only_the_exact_length_is_read),
      TEST(another_protocols_hello_is_read_as_far_as_its_version),
      TEST(a_field_out_of_range_is_refused),
      TEST(a_packet_is_written_only_if_it_fits),
      TEST(whatever_is_read_writes_back_the_same),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
