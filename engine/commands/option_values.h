// The options' values, what a row of option_table.h holds, and the functions that read a value.
#ifndef ENGINE_OPTION_VALUES_H
#define ENGINE_OPTION_VALUES_H

#include "bake/bake_request.h"
#include "mod/mod.h"
#include "movement/props.h"
#include "net/setup.h"
#include "pack/target.h"
#include "play/simulation.h"
#include "render/camera.h"
#include "split/aiming_arms.h"
#include "split/cut_heights.h"

typedef enum option_id {
  NO_OPTION,
#define OPTION(id, ...) OPTION_##id,
#include "commands/option_table.h"
#undef OPTION
  OPTION_ID_COUNT
} option_id;

enum { MOST_TIMES = 256 };

// Strings point into argv, or into the mod that it names.
typedef struct options {
  bool given[OPTION_ID_COUNT];
  const char **operands, **games, **extra_skins, **lenders, **scenes;
  int operand_count, game_count, extra_skin_count, lender_count, scene_count;
  simulation_setup simulation; // its character is the first operand
  const mod *mod;              // the one that the first operand named, or NULL
  const pack_target *target;   // from --for, or NULL
  net_setup net;
  const char *output, *expected;
  double seconds;
  double times[MOST_TIMES]; // at least one
  int time_count;
  double baked_height;
  int columns;
  cut_heights cuts;
  aiming_arms aim_with;
  int pose, picnum, crowd;
  double point[2];
  prop_setup props[MOST_PROPS];
  int prop_count;
  int fps;
  int width, height;
  camera camera; // with no target, and a distance of 0 unless one was given
} options;

typedef struct option option;

// Stores a value in `into`. Returns false, in silence, if it is not what the option expects.
typedef bool option_reader(options *into, const option *row, const char *text);

struct option {
  const char *name;
  const char *value; // as the help names it; NULL for a switch
  const char *help, *short_name;
  const char *default_value; // as a user would type it; NULL for none
  const char *expected;      // what a good value is; for a number, without its range
  option_reader *read;
  size_t offset;      // of its field in `options`, for the readers that serve any field
  double least, most; // the range of a number; equal for anything else
};

#define TEXT_FIELD(field) .read = option_read_text, .offset = offsetof(options, field)
#define RANGED_FIELD(reader, field, noun, low, high)                                               \
  .read = (reader), .offset = offsetof(options, field), .expected = (noun), .least = (low),        \
  .most = (high)
#define NUMBER_FIELD(field, noun, low, high)                                                       \
  RANGED_FIELD(option_read_number, field, noun, low, high)
#define INT_FIELD(field, low, high)                                                                \
  RANGED_FIELD(option_read_int, field, "a whole number", low, high)
#define UINT64_FIELD(field, low, high)                                                             \
  RANGED_FIELD(option_read_uint64, field, "a whole number", low, high)
#define MILLISECONDS_FIELD(field, low, high)                                                       \
  RANGED_FIELD(option_read_milliseconds, field, "milliseconds", low, high)

// These serve any field. Milliseconds are stored as seconds.
option_reader option_read_text, option_read_number, option_read_int, option_read_uint64,
    option_read_milliseconds;

// Each of these serves one option.
option_reader option_read_time, option_read_times, option_read_size, option_read_camera,
    option_read_point, option_read_prop, option_read_game, option_read_view, option_read_wire,
    option_read_extra_skin, option_read_host, option_read_server, option_read_target,
    option_read_lender, option_read_scene, option_read_quake2, option_read_aim_with;

#endif
