#include "packets.h"

static const uint8_t record[] = {7, 8, 9};

const packet sample_packets[PACKET_INPUTS + 1] = {
    [PACKET_HELLO] = {PACKET_HELLO, .hello = {PACKET_PROTOCOL, 3, 0x0123456789ABCDEF}},
    [PACKET_REFUSAL] = {PACKET_REFUSAL, .refusal = "no"},
    [PACKET_WELCOME] = {PACKET_WELCOME, 5,
                        .welcome = {true,
                                    0.05,
                                    2,
                                    {{0, "weapon", MD25_TEXT, 0, "rifle"},
                                     {0, "fire", MD25_EVENT, 0, NULL}}}},
    [PACKET_ARRIVAL] = {PACKET_ARRIVAL, 63, .is_bot = true},
    [PACKET_DEPARTURE] = {.kind = PACKET_DEPARTURE, .slot = 1},
    [PACKET_SNAPSHOT] = {PACKET_SNAPSHOT, 2, .snapshot = {2, -1, {1, -2, 0.5}, record, 3}},
    [PACKET_INPUTS] = {PACKET_INPUTS, .inputs = {9,
                                                 4,
                                                 1,
                                                 {{0, NULL, MD25_NUMBER, 0.1, NULL},
                                                  {0, NULL, MD25_FLAG, 1, NULL},
                                                  {0, NULL, MD25_TEXT, 0, "pistol"},
                                                  {0, NULL, MD25_EVENT, 70000, NULL}},
                                                 {{3, 1.0 / 60}}}},
};
