// One function describes each layout, and serves both to read and to write it.
#include "net/packet.h"

#include "plugins/md25/src/base/byte_stream.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const uint32_t signature = 0x3532646D; // "md25"
static const double latest_time = 1e10;       // seconds

static uint32_t code_u32(byte_stream *io, uint32_t value) {
  return (uint32_t)mdi_stream_unsigned(io, value, 4);
}

// From 0 to `most`, in as few bytes as that needs: one or two.
static int code_small(byte_stream *io, int value, int most) {
  expect(io, value >= 0 && value <= most);
  value = (int)mdi_stream_unsigned(io, (uint64_t)value, most > UINT8_MAX ? 2 : 1);
  expect(io, value <= most);
  return io->damaged ? 0 : value;
}

static double code_double(byte_stream *io, double value, double least, double most) {
  value = mdi_stream_double(io, value);
  expect(io, value >= least && value <= most);
  return io->damaged ? 0 : value;
}

static double code_coordinate(byte_stream *io, double value) {
  expect(io, fabs(value) <= PACKET_FARTHEST);
  union {
    float number;
    uint32_t bits;
  } narrow = {io->damaged ? 0 : (float)value};
  narrow.bits = code_u32(io, narrow.bits);
  expect(io, fabsf(narrow.number) <= PACKET_FARTHEST);
  return narrow.number;
}

static const char *code_text(byte_stream *io, const char *text) {
  text = mdi_stream_text(io, text);
  expect(io, strlen(text) <= PACKET_LONGEST_TEXT);
  return text;
}

static void code_value(byte_stream *io, md25_input_info *value) {
  value->type = (md25_value_type)code_small(io, (int)value->type, MD25_EVENT);
  switch (value->type) {
  case MD25_NUMBER:
    value->number = code_double(io, value->number, -DBL_MAX, DBL_MAX);
    break;
  case MD25_FLAG:
    value->number = mdi_stream_flag(io, value->number != 0);
    break;
  case MD25_TEXT:
    value->text = code_text(io, value->text);
    break;
  case MD25_EVENT:
    expect(io, value->number >= 0 && value->number <= UINT32_MAX);
    if (!io->damaged) value->number = code_u32(io, (uint32_t)value->number);
    break;
  }
}

// A hello's first two fields and a refusal are the same in every protocol version, so that a server
// can tell any client why it is refused.
static void code_hello(byte_stream *io, packet_hello *hello) {
  expect(io, code_u32(io, signature) == signature);
  hello->protocol = code_u32(io, hello->protocol);
  if (io->reading && hello->protocol != PACKET_PROTOCOL) {
    io->used = io->size;
    return;
  }
  hello->wire_version = code_u32(io, hello->wire_version);
  hello->fingerprint = mdi_stream_unsigned(io, hello->fingerprint, 8);
}

static void code_welcome(byte_stream *io, packet_welcome *welcome) {
  welcome->classic = mdi_stream_flag(io, welcome->classic);
  welcome->interval = code_double(io, welcome->interval, 0, 1);
  welcome->count = code_small(io, welcome->count, PACKET_MOST_INPUTS);
  for (int i = 0; i < welcome->count; i++) {
    welcome->declared[i].name = code_text(io, welcome->declared[i].name);
    code_value(io, &welcome->declared[i]);
  }
}

static void code_snapshot(byte_stream *io, snapshot *taken) {
  taken->time = code_double(io, taken->time, 0, latest_time);
  taken->baseline = code_double(io, taken->baseline, NOT_ACKNOWLEDGED, taken->time);
  for (int axis = 0; axis < 3; axis++) {
    taken->position[axis] = code_coordinate(io, taken->position[axis]);
  }
  taken->size = code_small(io, taken->size, PACKET_MOST_BYTES);
  taken->record = mdi_stream_bytes(io, taken->record, (size_t)taken->size);
}

static void code_inputs(byte_stream *io, packet_inputs *sent) {
  sent->sequence = code_u32(io, sent->sequence);
  sent->count = code_small(io, sent->count, PACKET_MOST_INPUTS);
  for (int i = 0; i < sent->count; i++) code_value(io, &sent->values[i]);
  sent->acknowledged_count = code_small(io, sent->acknowledged_count, MOST_SLOTS);
  for (int i = 0; i < sent->acknowledged_count; i++) {
    packet_acknowledgement *item = &sent->acknowledged[i];
    item->slot = code_small(io, item->slot, MOST_SLOTS - 1);
    item->time = code_double(io, item->time, 0, latest_time);
  }
}

static void code_packet(byte_stream *io, packet *message) {
  message->kind = (packet_kind)code_small(io, (int)message->kind, PACKET_INPUTS);
  if (message->kind >= PACKET_WELCOME && message->kind <= PACKET_SNAPSHOT) {
    message->slot = code_small(io, message->slot, MOST_SLOTS - 1);
  }
  switch (message->kind) {
  case PACKET_HELLO:
    code_hello(io, &message->hello);
    break;
  case PACKET_REFUSAL:
    message->refusal = code_text(io, message->refusal);
    break;
  case PACKET_WELCOME:
    code_welcome(io, &message->welcome);
    break;
  case PACKET_ARRIVAL:
    message->is_bot = mdi_stream_flag(io, message->is_bot);
    break;
  case PACKET_DEPARTURE:
    break;
  case PACKET_SNAPSHOT:
    code_snapshot(io, &message->snapshot);
    break;
  case PACKET_INPUTS:
    code_inputs(io, &message->inputs);
    break;
  }
}

int packet_write(const packet *message, uint8_t bytes[PACKET_MOST_BYTES]) {
  byte_stream io = {.out = bytes, .size = PACKET_MOST_BYTES};
  packet copy = *message;
  code_packet(&io, &copy);
  return io.damaged || io.used > io.size ? -1 : (int)io.used;
}

bool packet_read(packet *message, const uint8_t *bytes, size_t size) {
  memset(message, 0, sizeof *message);
  if (size == 0 || size > PACKET_MOST_BYTES) return false;
  byte_stream io = {.reading = true, .in = bytes, .size = size};
  code_packet(&io, message);
  return !io.damaged && io.used == size;
}
