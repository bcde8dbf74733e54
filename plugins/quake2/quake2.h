// What Quake 2's engine and a game library share: two tables of functions, and three records.
// Fields that the wrapper has no use for are only room.
#ifndef QUAKE2_QUAKE2_H
#define QUAKE2_QUAKE2_H

#include <stdint.h>

enum {
  Q2_VERSION = 3,
  Q2_TICKS_A_SECOND = 10,
  Q2_MAX_ENTITIES = 1024, // that the protocol can number
  Q2_MAX_PLAYERS = 256,
  Q2_PATH_SIZE = 64, // with the terminator
  Q2_MAX_SKINS = 32, // in an MD2's header
  Q2_MODELS_AN_ENTITY = 4,
  Q2_PLAYER_MODEL = 255 // a model number: that of the player whom the skin's low byte numbers
};

// Config strings, which the server keeps and every client is sent. These are the first of each run.
enum { Q2_MODEL_STRINGS = 32, Q2_SOUND_STRINGS = 288, Q2_SKIN_STRINGS = 1312, Q2_STRINGS = 2080 };

enum { Q2_PITCH, Q2_YAW, Q2_ROLL };

enum { Q2_EVENT_FOOTSTEP = 2, Q2_EVENT_TELEPORT = 6, Q2_EVENT_CUT = 7 };

// All that clients are told of an entity.
typedef struct q2_state {
  int number;
  float origin[3], angles[3], previous_origin[3];
  int models[Q2_MODELS_AN_ENTITY]; // they share the frame, and only the first wears `skin`
  int frame, skin;
  uint32_t effects, render_flags;
  int packed_box; // what clients predict that they bump into
  int sound;
  int event; // the engine clears it after each snapshot
} q2_state;

enum { Q2_DUCKED = 1, Q2_ON_GROUND = 4 };
enum { Q2_STAT_HEALTH = 1, Q2_STAT_DAMAGE_FLASH = 15 };

typedef struct q2_player {
  int move_type;
  int16_t origin[3], velocity[3]; // in eighths of a unit
  uint8_t move_flags, move_timer;
  int16_t gravity, angle_offsets[3];
  float view_angles[3];
  float view_effects[12];
  int weapon_model, weapon_frame; // of the weapon in the player's own view
  float screen_effects[6];
  int16_t stats[32];
} q2_player;

enum { Q2_NOT_SENT = 1, Q2_DEAD = 2 };

// The start of an entity. The game's own fields follow it.
typedef struct q2_entity {
  q2_state state;
  q2_player *player; // or NULL
  int in_use;
  int link_count;
  void *neighbours[2];
  int visibility[20];
  int server_flags;
  float mins[3], maxs[3];
  float bounds[9];
  int solidity, clip_mask;
  struct q2_entity *owner;
} q2_entity;

_Static_assert(sizeof(q2_player) == 184 && sizeof(q2_entity) == (sizeof(void *) == 8 ? 280 : 260),
               "the engines' sizes");

typedef struct q2_move {
  uint8_t milliseconds, buttons;
  int16_t angles[3];
  int16_t forward, right, up;
  uint8_t impulse, light;
} q2_move;

typedef struct q2_variable {
  char *name, *text, *next_text;
  int flags, modified;
  float value;
} q2_variable;

typedef void q2_unused(void);

typedef struct q2_imports {
  q2_unused *unused_0;
  void (*print)(const char *format, ...);
  void (*print_to)(q2_entity *player, int level, const char *format, ...);
  void (*print_centred)(q2_entity *player, const char *format, ...);
  void (*sound)(q2_entity *entity, int channel, int sound, float volume, float attenuation,
                float delay);
  q2_unused *unused_5;
  void (*set_string)(int number, const char *text);
  void (*error)(const char *format, ...); // ends the server, and never returns
  int (*model_number)(const char *path);  // these two call `error` when no number is left
  int (*sound_number)(const char *path);
  q2_unused *unused_10;
  void (*set_model)(q2_entity *entity, const char *path);
  q2_unused *unused_12;
  int (*contents)(const float point[3]);
  q2_unused *unused_14[4];
  void (*link)(q2_entity *entity);
  void (*unlink)(q2_entity *entity);
  q2_unused *unused_20[2];
  void (*send_to_many)(const float origin[3], int reach); // these two send what was written
  void (*send_to_one)(q2_entity *player, int reliable);
  q2_unused *unused_24;
  void (*write_byte)(int value);
  void (*write_short)(int value);
  q2_unused *unused_27[9];
  q2_variable *(*variable)(const char *name, const char *initial, int flags);
  q2_unused *unused_37[2];
  int (*word_count)(void); // of the command that is being run
  const char *(*word)(int index);
  const char *(*words_after_first)(void);
  void (*queue_command)(const char *text);
  q2_unused *unused_43;
} q2_imports;

typedef struct q2_exports {
  int version;
  void (*init)(void);
  void (*shutdown)(void);
  void (*spawn)(const char *map, const char *entities, const char *spawn_point);
  void (*write_game)(const char *file, int automatic);
  void (*read_game)(const char *file);
  void (*write_level)(const char *file);
  void (*read_level)(const char *file);
  int (*connect)(q2_entity *player, char *user_info);
  void (*begin)(q2_entity *player);
  void (*info_changed)(q2_entity *player, char *user_info);
  void (*disconnect)(q2_entity *player);
  void (*client_command)(q2_entity *player);
  void (*think)(q2_entity *player, q2_move *move);
  void (*run_frame)(void);
  void (*server_command)(void);

  // Entity 0 is the world, and the players come next.
  char *entities;
  int stride, count, capacity;
} q2_exports;

typedef q2_exports *q2_entry(q2_imports *imports);

static inline q2_entity *q2_entity_at(const q2_exports *game, int number) {
  return (q2_entity *)(game->entities + number * game->stride);
}

static inline int q2_entity_number(const q2_exports *game, const q2_entity *entity) {
  return (int)(((const char *)entity - game->entities) / game->stride);
}

#endif
