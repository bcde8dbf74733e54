// The fields that rules set on a part besides its scenes, such as `yaw` and `hidden`.
//
// PART_FIELDS drives Lua, sleeping, reloading, saves and the wire. To add a field, add a row at its
// end, and use the new member of part_state in pose.c. Then describe it in docs/rules.md and in
// scripts/anim/types/md25.lua.
#ifndef MD25_POSE_PART_FIELDS_H
#define MD25_POSE_PART_FIELDS_H

#include "model/character.h"

#include <math.h>
#include <string.h>

// X(C type, name, kind, default, steps, version), in the order of saves and records.
//   steps    what the wire rounds it to: so many to a turn for an angle, or to 1 for an amount
//   version  the first format of saves and records that has it. Earlier ones give its default.
//            If the latest has been released, raise SAVE_VERSION and WIRE_VERSION, and give that
#define PART_FIELDS(X)                                                                             \
  X(double, yaw, FIELD_ANGLE, 0, 2048, 1)                                                          \
  X(double, pitch, FIELD_ANGLE, 0, 2048, 1)                                                        \
  X(double, roll, FIELD_ANGLE, 0, 2048, 1)                                                         \
  X(bool, hidden, FIELD_FLAG, false, 0, 1)                                                         \
  X(int16_t, model, FIELD_MODEL, 0, 0, 1)                                                          \
  X(int16_t, skin, FIELD_SKIN, 0, 0, 1)                                                            \
  X(float, x, FIELD_OFFSET, 0, 32, 2)                                                              \
  X(float, y, FIELD_OFFSET, 0, 32, 2)                                                              \
  X(float, z, FIELD_OFFSET, 0, 32, 2)                                                              \
  X(float, scale, FIELD_SCALE, 1, 4096, 2)

typedef enum field_kind {
  FIELD_OFFSET, // a float: units, within LARGEST_OFFSET
  FIELD_SCALE,  // a float, from SMALLEST_SCALE to LARGEST_SCALE
  FIELD_ANGLE,  // a double: degrees, relative to the parent part
  FIELD_FLAG,   // a bool
  FIELD_MODEL,  // an int16_t, among the part's models. Lua, saves and the wire go by its name
  FIELD_SKIN    // an int16_t, among the character's skins, likewise
} field_kind;

typedef struct part_state {
#define MEMBER(type, name, kind, initial, steps, version) type name;
  PART_FIELDS(MEMBER)
#undef MEMBER
  uint16_t written; // a bit for each field that the last tick set; see bindings/rig/fields.c
} part_state;

typedef struct part_field {
  const char *name;
  field_kind kind;
  size_t offset;  // in a part_state
  double initial; // the default in the table; see also mdi_default_fields
  int steps, version;
} part_field;

static const part_field part_fields[] = {
#define ROW(type, name, kind, initial, steps, version)                                             \
  {#name, kind, offsetof(part_state, name), initial, steps, version},
    PART_FIELDS(ROW)
#undef ROW
};

enum { PART_FIELD_COUNT = COUNT_OF(part_fields) };

static inline bool is_named(const part_field *field) {
  return field->kind == FIELD_MODEL || field->kind == FIELD_SKIN;
}

static inline bool is_amount(const part_field *field) {
  return field->kind == FIELD_OFFSET || field->kind == FIELD_SCALE;
}

// Compares bits, since rules can tell 0 from -0.
static inline bool is_same_number(double a, double b) {
  uint64_t bits[2];
  memcpy(bits, (double[]){a, b}, sizeof bits);
  return bits[0] == bits[1];
}

// These take a field of any kind as a double. An amount is brought within its limits.
static inline double get_field(const part_state *state, const part_field *field) {
  const void *member = (const char *)state + field->offset;
  if (field->kind == FIELD_FLAG) return *(const bool *)member;
  if (is_amount(field)) return *(const float *)member;
  return is_named(field) ? *(const int16_t *)member : *(const double *)member;
}

static inline void set_field(part_state *state, const part_field *field, double value) {
  void *member = (char *)state + field->offset;
  if (field->kind == FIELD_FLAG) {
    *(bool *)member = value != 0;
  } else if (is_named(field)) {
    *(int16_t *)member = (int16_t)value;
  } else if (field->kind == FIELD_OFFSET) {
    *(float *)member = (float)fmax(-LARGEST_OFFSET, fmin(value, LARGEST_OFFSET));
  } else if (field->kind == FIELD_SCALE) {
    *(float *)member = (float)fmax(SMALLEST_SCALE, fmin(value, LARGEST_SCALE));
  } else {
    *(double *)member = value;
  }
}

part_state mdi_default_fields(const part *p);
bool mdi_same_fields(const part_state *a, const part_state *b);

// Of a field that is_named: the name of one of its values, or NULL past the last; and the value
// that has a name, or -1. Value 0 is the default.
const char *mdi_field_value_name(const md25_character *character, const part *p,
                                 const part_field *field, int value);
int mdi_find_field_value(const md25_character *character, const part *p, const part_field *field,
                         const char *name);

#endif
