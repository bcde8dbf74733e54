// An anim_state at one step, rounded to the whole numbers that travel. Both ends hold the same
// numbers, so whatever one works out from them, the other can too.
#ifndef MD25_WIRE_SNAPSHOT_H
#define MD25_WIRE_SNAPSHOT_H

#include "pose/pose.h"

enum {
  UNITS_A_SECOND = 12000, // so milliseconds and the usual tick rates are exact
  UNITS_A_POSE = 1024,
  AIM_STEPS_A_ROW = 120,
  CONTROL_STEPS = 32, // to a unit, or a degree
  FULL_WEIGHT = 4096,
  LARGEST_INT = 1 << 30, // of a position, a weight or a fade's length
  LAST_EPOCH = 1 << 30,
  HISTORY = 32 // snapshots that each end keeps
};

#define LARGEST_TIME ((int64_t)1 << 52)

typedef struct wire_slot {
  int64_t start, fade_start;
  int scene, pos, weight, fade_length;
  uint32_t rate; // a float's bits, less those of 1
  bool once;     // false unless its scene loops
  bool moves;    // a partner has only this, its scene and its weight: the first slot gives the rest
  uint16_t unused; // 0. A sender compares bytes, so these structs leave the compiler no padding
} wire_slot;

typedef struct wire_track {
  wire_slot slots[MD25_SLOTS]; // a spare one of no weight keeps only its scene
  int aim, unused;
} wire_track;

// In the order of PART_FIELDS. Each is 0 for the row's default, so that a record that lacks a field
// gives that. An angle or an amount is in steps from it. A name is a hash, since the two ends may
// have other files.
typedef struct wire_part {
  int32_t fields[PART_FIELD_COUNT];
} wire_part;

typedef struct wire_control {
  int action, part, first, last;
  int values[6]; // its point, then its angles, in CONTROL_STEPS
} wire_control;

typedef struct wire_controls {
  wire_control items[MD25_MAX_CONTROLS];
  int count;
} wire_controls;

// What kind of record a receiver is sent.
typedef struct wire_form {
  md25_wire_mode mode;
  md25_view view;
} wire_form;

// Whether a record of this form holds a track or a part.
static inline bool carries(wire_form form, bool in_third_person) {
  return in_third_person || form.view == MD25_FIRST_PERSON;
}

// A whole record is a delta against a snapshot of all zeros.
typedef struct snapshot {
  int64_t time;
  int64_t cue_total; // how many cues the sender has seen by then
  int epoch;         // how many times the sender's clock had gone back by then
  int version;       // of the format that it came in
  wire_form form;
  wire_track *tracks;
  wire_part *parts;
  wire_controls *controls; // NULL unless the character has bones
} snapshot;

// Room for any character's snapshot, for one that lasts only as long as a call.
typedef struct snapshot_storage {
  wire_track tracks[MD25_MAX_PARTS];
  wire_part parts[MD25_MAX_PARTS];
  wire_controls controls;
} snapshot_storage;

// A snapshot's tracks, parts or controls, as bytes.
typedef struct snapshot_array {
  char *bytes;
  size_t size, item_size;
} snapshot_array;

enum { SNAPSHOT_ARRAYS = 3 };

// Each leaves the arrays as it finds them. `memory` has that size, and is aligned as a track is.
size_t mdi_snapshot_size(const md25_character *character);
snapshot mdi_snapshot_in(void *memory, const md25_character *character);
snapshot mdi_snapshot_in_storage(snapshot_storage *storage, const md25_character *character);

snapshot mdi_blank_snapshot(snapshot_storage *storage, const md25_character *character);
snapshot_array mdi_snapshot_array(const snapshot *s, const md25_character *character, int index);

// `to` keeps its own arrays.
void mdi_copy_snapshot(snapshot *to, const snapshot *from, const md25_character *character);

// How many positions a move can have in a scene; 0 if its position is sent as any other's is.
static inline int short_cycle(const md25_scene *s) {
  return s->loop && s->lead_in == 0 && s->count <= 4096 ? s->count * UNITS_A_POSE : 0;
}

int64_t mdi_to_units(double seconds);

static inline double to_seconds(int64_t units) {
  return (double)units / UNITS_A_SECOND;
}

double mdi_restore_rate(uint32_t rate);

wire_track mdi_round_track(const track *t, const track_info *info, double now);

// Until when mdi_round_track gives what it does at `now`, or a little before.
double mdi_track_rounds_alike_until(const track *t, const track_info *info, double now);

track mdi_restore_track(const wire_track *t, const track_info *info);
wire_control mdi_round_control(const md25_bone_control *control);
md25_bone_control mdi_restore_control(const wire_control *control);
wire_part mdi_round_part(const anim_state *anim, int index);
part_state mdi_restore_part(const wire_part *sent, const md25_character *character, int index);

#endif
