// A made-up Quake 2 player of tubes, in many builds. It is 50 tall, with its soles at 0.
#ifndef TEST_DOLL_H
#define TEST_DOLL_H

#include "support/mannequin.h"

typedef enum doll_feature {
  DOLL_OPEN_FRONT = 1 << 0, // the trunk lacks a strip from the hips to the collar
  DOLL_NO_NECK = 1 << 1,
  DOLL_HOPS = 1 << 2,          // the feet swing together
  DOLL_ROBE = 1 << 3,          // a skirt to the floor, and no legs
  DOLL_COAT = 1 << 4,          // a second tube round the trunk, from the collar to the hips
  DOLL_LOOSE = 1 << 5,         // the hips, the chest and the head are separate pieces
  DOLL_CAPE = 1 << 6,          // from the collar to the floor
  DOLL_WINGS = 1 << 7,         // higher than the head
  DOLL_TAIL = 1 << 8,          // from the hips, up to the height of the shoulders
  DOLL_STAFF = 1 << 9,         // in the left hand, from the floor to over the head
  DOLL_ARROW = 1 << 20,        // through the chest, with both ends far outside it
  DOLL_RECOILS = 1 << 21,      // all but the legs rocks back in the attack
  DOLL_FLYING_FIST = 1 << 22,  // a loose one, which leaves the arm in the attack
  DOLL_SLIDE = 1 << 23,        // a second forearm, which is out of the first only in the attack
  DOLL_DIAPHRAGM = 1 << 24,    // discs across the inside of the waist
  DOLL_CRACKED_NECK = 1 << 25, // the head is a rounding error away from the collar
  DOLL_CHAIR = 1 << 10,        // no legs, and a flat trunk, like the back of a wheelchair
  DOLL_BEAST = 1 << 11,        // a trunk that is longer than the doll is tall
  DOLL_EXTRA_POSES = 1 << 12,
  DOLL_TWINS = 1 << 13,          // a second doll beside it, so that their arms touch
  DOLL_LOW_GUN = 1 << 15,        // the right arm reaches the floor, and never lifts its weapon.md2
  DOLL_EAR = 1 << 16,            // a wide head, with one ear that is taller than all the rest
  DOLL_FLOATING_HANDS = 1 << 17, // no arms, and loose hands that hang by the hips
  DOLL_BIG_HEAD = 1 << 14 // the head is twice as tall as all the rest, and the doll is 125 tall
} doll_feature;

// Where a vertex belongs, which its texture coordinate records.
typedef enum doll_region {
  IN_LEGS,
  IN_BELLY,
  IN_CHEST,
  IN_COLLAR,
  IN_HEAD,
  DOLL_REGIONS
} doll_region;

// Writes tris.md2 and its skin. `features` is a sum of doll_feature.
void write_doll(const char *folder, int features);

doll_region doll_region_of(const md25_mesh *mesh, int vertex);

#endif
