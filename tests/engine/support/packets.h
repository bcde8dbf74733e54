// One packet of each kind.
#ifndef TEST_PACKETS_H
#define TEST_PACKETS_H

#include "net/packet.h"

extern const packet sample_packets[PACKET_INPUTS + 1]; // by kind

#endif
