// What arrives from a network: the program's packets, and the records of an actor.
#include "support/packets.h"
#include "exercise.h"

#include <stdlib.h>
#include <string.h>

// ---- Records -----------------------------------------------------------------------------------
//
// A file of them is all that one receiver gets. Each follows three bytes: the ticks since the last,
// how many ticks before it its baseline is, and its size. Their checksums are worked out here, or
// the fuzzer would never get past them.

enum { TICKS_A_SECOND = 20, UNITS_A_TICK = 600, HEADER = 3, CHECK_BYTES = 2, FORMS = 4 };

static const char rules[] = "return require('md25').rules { update = function(rig, input)\n"
                            "  local tick = math.floor(input.time * 20 + 0.5)\n"
                            "  rig.body:play(tick < 3 and 'wave' or 'rest', 1.5)\n"
                            "  rig.gun:play(tick // 2 % 2)\n"
                            "  rig.gun.aim, rig.gun.yaw, rig.top.aim = 9 * tick, 40 * tick, -tick\n"
                            "  if tick == 2 then rig:cue('bang') rig.gun.model = 'axe' end\n"
                            "  if tick > 3 then rig.body:turn_bone('arm', tick, 0, 0) "
                            "rig.body:aim_bone(0, 1, 2, 3, 9) end\n"
                            "end }";

static md25_character *character;

typedef struct arrival {
  int tick, baseline_tick, size;
  uint8_t *bytes;
} arrival;

static double seconds_at(int tick) {
  return (double)tick / TICKS_A_SECOND;
}

static uint16_t add_to_check(uint16_t check, uint64_t value, int count) {
  for (int i = 0; i < count; i++) {
    check ^= (uint16_t)((value >> 8 * i & 0xFF) << 8);
    for (int bit = 0; bit < 8; bit++) check = (uint16_t)(check << 1 ^ (check >> 15) * 0x1021);
  }
  return check;
}

// `form` is the baseline's mode and view.
static void mend_checksum(arrival record, int form) {
  if (record.size <= CHECK_BYTES) return;
  uint16_t check = add_to_check(0xFFFF, (uint64_t)record.tick * UNITS_A_TICK, 8);
  bool whole = record.bytes[CHECK_BYTES] & 1;
  if (!whole) {
    check = add_to_check(check, (uint64_t)record.baseline_tick * UNITS_A_TICK, 8);
    check = add_to_check(check, md25_character_wire(character)->fingerprint, 8);
    check = add_to_check(check, (uint64_t)form, 1);
  }
  for (int i = CHECK_BYTES; i < record.size; i++) check = add_to_check(check, record.bytes[i], 1);
  record.bytes[0] = (uint8_t)check;
  record.bytes[1] = (uint8_t)(check >> 8);
}

static bool receive(md25_receiver *receiver, arrival record) {
  md25_receipt receipt = MD25_DAMAGED;
  for (int form = 0; form < FORMS && receipt == MD25_DAMAGED; form++) {
    mend_checksum(record, form);
    receipt = md25_receiver_read(receiver, seconds_at(record.tick),
                                 seconds_at(record.baseline_tick), record.bytes, record.size);
  }
  return receipt == MD25_ACCEPTED;
}

static void show(md25_receiver *receiver, double time) {
  static md25_pose pose = {.size = sizeof pose};
  if (md25_receiver_pose(receiver, time, MD25_THIRD_PERSON, &pose)) use_pose(&pose);
  md25_receiver_pose(receiver, time + 9, MD25_FIRST_PERSON, &pose);
  for (const md25_cue *cue; (cue = md25_receiver_cue(receiver, time));) {
    touch_text(cue->name);
    touch_text(cue->part);
  }
}

// Returns whether every record was accepted.
static bool use_records(const char *path) {
  md25_receiver *receiver = md25_receiver_create(character);
  if (!receiver) return false;
  blob file = file_at(path);
  bool all_accepted = true;
  int tick = 0;
  for (size_t at = 0; at + HEADER <= file.size; at += HEADER + file.bytes[at + 2]) {
    const uint8_t *header = file.bytes + at;
    size_t left = file.size - at - HEADER, size = header[2] < left ? header[2] : left;
    tick += header[0];
    arrival record = {tick, tick - header[1], (int)size, malloc(size > 0 ? size : 1)};
    memcpy(record.bytes, header + HEADER, size);
    bool accepted = receive(receiver, record);
    free(record.bytes);
    if (accepted) show(receiver, seconds_at(tick) - 0.02);
    all_accepted &= accepted;
  }
  md25_receiver_destroy(receiver);
  return all_accepted;
}

static void put_records(const char *path, md25_wire_mode mode, md25_view view) {
  enum { TICKS = 6 };
  uint8_t bytes[TICKS * (HEADER + UINT8_MAX)], *next = bytes;
  md25_world *world = md25_world_create(&fuzz_host);
  md25_actor actor = md25_actor_create(world, md25_rules_load(world, character, "rules.lua"), 1);
  for (int tick = 1; tick <= TICKS; tick++) {
    assert_true(md25_world_step(world, seconds_at(tick)));
    int size =
        md25_actor_encode(world, actor, mode, view, seconds_at(tick - 1), next + HEADER, UINT8_MAX);
    assert_true(size >= 0);
    next[0] = next[1] = 1;
    next[2] = (uint8_t)size;
    next += HEADER + size;
  }
  md25_world_destroy(world);
  put_bytes(path, bytes, (size_t)(next - bytes));
}

static void free_character(void) {
  md25_character_free(character);
}

// ---- Packets -----------------------------------------------------------------------------------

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

// The packets are in the order of their kinds.
static const fuzzed_file files[] = {
    {"hello", use_packet, NULL},   {"refusal", use_packet, NULL},   {"welcome", use_packet, NULL},
    {"arrival", use_packet, NULL}, {"departure", use_packet, NULL}, {"snapshot", use_packet, NULL},
    {"inputs", use_packet, NULL},  {"full", use_records, NULL},     {"own", use_records, NULL},
    {"classic", use_records, NULL}};

static void put_files(void) {
  static uint8_t bytes[PACKET_MOST_BYTES];
  for (int kind = 0; kind < COUNT(sample_packets); kind++) {
    put_bytes(files[kind].path, bytes, (size_t)packet_write(&sample_packets[kind], bytes));
  }
  character = load_mixed_character();
  put_text("rules.lua", rules);
  put_records("full", MD25_WIRE_FULL, MD25_THIRD_PERSON);
  put_records("own", MD25_WIRE_FULL, MD25_FIRST_PERSON);
  put_records("classic", MD25_WIRE_CLASSIC, MD25_THIRD_PERSON);
}

const fuzz_target packets_target = {put_files, files, COUNT(files), free_character};
