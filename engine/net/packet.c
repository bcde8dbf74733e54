// One function describes each layout, and serves both to read and to write it.
#include "net/packet.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const uint32_t signature = 0x3532646D; // "md25"
static const double latest_time = 1e10;       // seconds

// Once it has failed, nothing more is read or written.
typedef struct stream {
  const uint8_t *bytes;
  uint8_t *written; // the same bytes when writing; NULL when reading
  size_t size, at;
  bool failed;
} stream;

static bool require(stream *io, bool condition) {
  io->failed |= !condition;
  return !io->failed;
}

// When reading, the result points into the stream.
static const uint8_t *code_bytes(stream *io, const void *bytes, size_t count) {
  if (!require(io, count <= io->size - io->at)) return NULL;
  if (io->written && count > 0) memcpy(io->written + io->at, bytes, count);
  io->at += count;
  return io->bytes + io->at - count;
}

// Like those below, it writes `value` or ignores it, and returns what the stream holds.
static uint64_t code_unsigned(stream *io, uint64_t value, size_t width) {
  uint8_t little_endian[8];
  for (size_t i = 0; i < sizeof little_endian; i++) little_endian[i] = (uint8_t)(value >> 8 * i);
  const uint8_t *held = code_bytes(io, little_endian, width);
  uint64_t result = 0;
  for (size_t i = 0; held && i < width; i++) result |= (uint64_t)held[i] << 8 * i;
  return result;
}

static uint32_t code_u32(stream *io, uint32_t value) {
  return (uint32_t)code_unsigned(io, value, 4);
}

// From 0 to `most`, in as few bytes as that needs: one or two.
static int code_small(stream *io, int value, int most) {
  require(io, value >= 0 && value <= most);
  int held = (int)code_unsigned(io, (uint64_t)value, most > UINT8_MAX ? 2 : 1);
  return require(io, held <= most) ? held : 0;
}

static bool code_flag(stream *io, bool value) {
  return code_small(io, value, 1) != 0;
}

static double code_double(stream *io, double value, double least, double most) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  bits = code_unsigned(io, bits, sizeof bits);
  memcpy(&value, &bits, sizeof bits);
  return require(io, value >= least && value <= most) ? value : 0;
}

static double code_coordinate(stream *io, double value) {
  float narrow = require(io, fabs(value) <= PACKET_FARTHEST) ? (float)value : 0;
  uint32_t bits = 0;
  memcpy(&bits, &narrow, sizeof bits);
  bits = code_u32(io, bits);
  memcpy(&narrow, &bits, sizeof bits);
  return require(io, fabsf(narrow) <= PACKET_FARTHEST) ? narrow : 0;
}

static const char *code_text(stream *io, const char *text) {
  const uint8_t *start = io->bytes + io->at;
  const uint8_t *end = io->written ? NULL : memchr(start, '\0', io->size - io->at);
  if (!require(io, io->written ? text != NULL : end != NULL)) return "";
  size_t length = io->written ? strlen(text) : (size_t)(end - start);
  require(io, length <= PACKET_LONGEST_TEXT);
  return code_bytes(io, text, length + 1) ? (const char *)start : "";
}

static void code_value(stream *io, md25_input_info *value) {
  value->type = (md25_value_type)code_small(io, (int)value->type, MD25_EVENT);
  switch (value->type) {
  case MD25_NUMBER:
    value->number = code_double(io, value->number, -DBL_MAX, DBL_MAX);
    break;
  case MD25_FLAG:
    value->number = code_flag(io, value->number != 0);
    break;
  case MD25_TEXT:
    value->text = code_text(io, value->text);
    break;
  case MD25_EVENT:
    if (!require(io, value->number >= 0 && value->number <= UINT32_MAX)) return;
    value->number = code_u32(io, (uint32_t)value->number);
    break;
  }
}

// Its first two fields and the refusal never change, so that any two versions can part politely.
static void code_hello(stream *io, packet_hello *hello) {
  require(io, code_u32(io, signature) == signature);
  hello->protocol = code_u32(io, hello->protocol);
  if (!io->written && hello->protocol != PACKET_PROTOCOL) {
    io->at = io->size;
    return;
  }
  hello->wire_version = code_u32(io, hello->wire_version);
  hello->fingerprint = code_unsigned(io, hello->fingerprint, 8);
}

static void code_welcome(stream *io, packet_welcome *welcome) {
  welcome->classic = code_flag(io, welcome->classic);
  welcome->interval = code_double(io, welcome->interval, 0, 1);
  welcome->count = code_small(io, welcome->count, PACKET_MOST_INPUTS);
  for (int i = 0; i < welcome->count; i++) {
    welcome->declared[i].name = code_text(io, welcome->declared[i].name);
    code_value(io, &welcome->declared[i]);
  }
}

static void code_snapshot(stream *io, snapshot *taken) {
  taken->time = code_double(io, taken->time, 0, latest_time);
  taken->baseline = code_double(io, taken->baseline, NOT_ACKNOWLEDGED, taken->time);
  for (int axis = 0; axis < 3; axis++) {
    taken->position[axis] = code_coordinate(io, taken->position[axis]);
  }
  taken->size = code_small(io, taken->size, PACKET_MOST_BYTES);
  taken->record = code_bytes(io, taken->record, (size_t)taken->size);
}

static void code_inputs(stream *io, packet_inputs *sent) {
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

static void code_packet(stream *io, packet *message) {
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
    message->is_bot = code_flag(io, message->is_bot);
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
  stream io = {.bytes = bytes, .written = bytes, .size = PACKET_MOST_BYTES};
  packet copy = *message;
  code_packet(&io, &copy);
  return io.failed ? -1 : (int)io.at;
}

bool packet_read(packet *message, const uint8_t *bytes, size_t size) {
  memset(message, 0, sizeof *message);
  if (size == 0 || size > PACKET_MOST_BYTES) return false;
  stream io = {.bytes = bytes, .size = size};
  code_packet(&io, message);
  return require(&io, io.at == size);
}
