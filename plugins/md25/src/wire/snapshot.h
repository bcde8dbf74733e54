// A figure at one step, rounded to the whole numbers that travel. Both ends hold the same numbers,
// so whatever one works out from them, the other can too.
#ifndef MD25_WIRE_SNAPSHOT_H
#define MD25_WIRE_SNAPSHOT_H

#include "pose/anim_state.h"

enum {
  UNITS_A_SECOND = 12000, // so milliseconds and the usual tick rates are exact
  UNITS_A_POSE = 1024,
  UNITS_A_TURN = 2048,
  AIM_STEPS_A_ROW = 120,
  CONTROL_STEPS = 32, // to a unit, or a degree
  FULL_WEIGHT = 4096,
  LARGEST_FIELD = 1 << 30, // of a position, a weight or a fade's length
  HISTORY = 32             // snapshots that each end keeps
};

#define LARGEST_TIME ((int64_t)1 << 52)

typedef struct wire_slot {
  int64_t start, fade_start;
  int scene, pos, weight, fade_length;
  uint32_t rate; // a float's bits, less those of 1
  bool once;     // false unless its scene loops
} wire_slot;

typedef struct wire_track {
  wire_slot slots[MD25_SLOTS]; // a spare one of no weight keeps only its scene
  int aim;
} wire_track;

typedef struct wire_part {
  int angles[3];        // yaw, pitch and roll, from 0 to a turn
  uint32_t model, skin; // hashes of their names, since the ends may have other files; 0 is default
  bool hidden;
} wire_part;

typedef struct wire_control {
  int action, part, first, last;
  int values[6]; // its point, then its angles, in CONTROL_STEPS
} wire_control;

typedef struct wire_controls {
  wire_control items[MD25_MAX_CONTROLS];
  int count;
} wire_controls;

typedef struct wire_form {
  md25_wire_mode mode;
  md25_view view;
} wire_form;

// Whether a track or a part travels.
static inline bool carries(wire_form form, bool seen_by_others) {
  return seen_by_others || form.view == MD25_FIRST_PERSON;
}

// All zero is what a whole record is encoded against.
typedef struct snapshot {
  int64_t time;
  int64_t cue_total; // how many cues the sender has seen by then
  wire_form form;
  wire_track *tracks;
  wire_part *parts;
  wire_controls *controls; // NULL unless the character has bones
} snapshot;

int64_t mdi_to_units(double seconds);

static inline double to_seconds(int64_t units) {
  return (double)units / UNITS_A_SECOND;
}

double mdi_restore_rate(uint32_t rate);

wire_track mdi_round_track(const track *t, const track_info *info);
track mdi_restore_track(const wire_track *t, const track_info *info);
wire_control mdi_round_control(const md25_bone_control *control);
md25_bone_control mdi_restore_control(const wire_control *control);
wire_part mdi_round_part(const anim_state *f, int index);
part_state mdi_restore_part(const wire_part *p, const md25_character *character, int index);

#endif
