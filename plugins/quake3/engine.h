// The interface between a Quake 3 engine and its client module, as far as the wrapper uses it. Only
// the fields that it reads are named. Times are the server's, in milliseconds.
#ifndef QUAKE3_ENGINE_H
#define QUAKE3_ENGINE_H

#include "system.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// ---- Calls -------------------------------------------------------------------------------------

// What the engine asks of the module: vmMain's first argument.
enum { MODULE_START, MODULE_STOP, MODULE_COMMAND, MODULE_DRAW };

// What the module asks of the engine: the first argument of an engine_call.
enum {
  CALL_PRINT = 0,
  CALL_ERROR = 1,
  CALL_VARIABLE = 6,
  CALL_WORD = 8,
  CALL_ADD_COMMAND = 15,
  CALL_PLAY_SOUND = 28,
  CALL_PLACE_ENTITY = 32, // for its sounds; the real module makes it just before drawing each one
  CALL_LOAD_SOUND = 34,
  CALL_LOAD_MODEL = 37,
  CALL_LOAD_SHADER = 39,
  CALL_CLEAR_SCENE = 40,
  CALL_ADD_MODEL = 41,
  CALL_ADD_POLYGON = 42,
  CALL_ADD_LIGHT = 43,
  CALL_RENDER_SCENE = 44,
  CALL_CONFIG_STRINGS = 50,
  CALL_LATEST_SNAPSHOT = 51,
  CALL_SNAPSHOT = 52,
  CALL_LATEST_MOVE = 54,
  CALL_MOVE = 55,
  CALL_LIGHT_AT = 73,
  CALL_ADD_POLYGONS = 87
};

enum { CALL_ARGUMENTS = 15 };

// Every argument is pointer-sized. A float goes as its bits.
typedef intptr_t engine_call(intptr_t number, ...);
typedef intptr_t module_main(int command, int, int, int, int, int, int, int, int, int, int, int,
                             int);

// ---- Drawing -----------------------------------------------------------------------------------

enum { KIND_MODEL = 0, KIND_LIGHTNING = 6, KIND_MIRROR = 7 };
enum { MODEL_IN_MIRRORS_ONLY = 2, MODEL_IN_FIRST_PERSON = 4 };

typedef struct q3_model {
  int kind, flags, handle;
  float lighting_origin[3];
  int unread_24;
  float axes[3][3];
  int unread_64;
  float origin[3];
  int unread_80[8];
  int shader; // in place of its own, or 0
  int unread_116[6];
} q3_model;

enum { VIEW_WITHOUT_MAP = 1 }; // as for a head in the HUD

typedef struct q3_view {
  int rectangle[4];
  float field_of_view[2]; // degrees across, and down
  float eye[3];
  float axes[3][3]; // forward, left and up
  int time, flags;
  int unread_80[72];
} q3_view;

typedef struct q3_vertex {
  float position[3], texcoord[2];
  uint8_t colour[4];
} q3_vertex;

typedef struct q3_light {
  float ambient[3], directed[3]; // 255 shows a skin as it is painted
  float direction[3];            // toward the source
} q3_light;

// ---- The game ----------------------------------------------------------------------------------

enum { MAX_CLIENTS = 64, MAX_ENTITIES = 1024, NO_ENTITY = 1023, MAX_SNAPSHOT_ENTITIES = 256 };

// An entity of kind ENTITY_EVENT + N is event N.
enum { ENTITY_PLAYER = 1, ENTITY_EVENT = 13 };

// The second flips at each teleport. The third marks an event that belongs to the player `other`.
enum { ENTITY_DEAD = 1, ENTITY_TELEPORTED = 4, ENTITY_PLAYER_EVENT = 16 };

// The higher bits of these only count, so that a repeat is a change.
enum { EVENT_MASK = 255, ANIMATION_MASK = 127 };

typedef struct q3_entity {
  int number, kind, flags;
  int unread_12[3];
  float origin[3], velocity[3];
  int unread_48[3];
  float angles[3]; // pitch, yaw and roll
  int unread_72[17];
  int other, unread_144, ground;
  int unread_152[4];
  int client, unread_172;
  int box; // its third byte is 32 more than the height of its top
  int event, unread_184;
  int powerups; // a bit for each
  int weapon, legs, torso, unread_204;
} q3_entity;

enum { MOVE_NORMAL = 0, MOVE_SPECTATOR = 2 };
enum { MOVE_CROUCHED = 1, MOVE_FOLLOWING = 4096 };
enum { KEPT_EVENTS = 2, MAX_POWERUPS = 16 };

// The player through whose eyes the game is seen, who has no entity in a snapshot.
typedef struct q3_own_player {
  int unread_0, move_type, unread_8, move_flags, unread_16;
  float origin[3], velocity[3];
  int unread_44[3];
  int angle_offsets[3]; // to add to a q3_move's
  int ground, unread_72, legs;
  int unread_80[6];
  int flags;
  int event_count, events[KEPT_EVENTS]; // event N is at N % KEPT_EVENTS
  int unread_120[2];
  int server_event; // one that the client could not have predicted, such as pain
  int unread_132[2];
  int number, weapon, unread_148;
  float angles[3];
  int unread_164[5];
  int health;
  int unread_188[31];
  int powerups[MAX_POWERUPS]; // not 0 while each lasts
  int unread_376[23];
} q3_own_player;

typedef struct q3_snapshot {
  int unread_0[2];
  int time;
  int unread_12[8];
  q3_own_player own;
  int entity_count;
  q3_entity entities[MAX_SNAPSHOT_ENTITIES];
  int unread_53764[2];
} q3_snapshot;

// What the keys and the mouse asked for in one frame.
typedef struct q3_move {
  int time;
  int angles[3]; // 65536 a turn
  int unread_16[2];
} q3_move;

enum { FIRST_PLAYER_STRING = 544 }; // each is a list such as n\Sarge\t\1, where t is the team

typedef struct q3_config_strings {
  int offsets[1024];
  char text[16000];
  int text_size;
} q3_config_strings;

_Static_assert(sizeof(q3_model) == 140 && sizeof(q3_view) == 368, "the engine's sizes");
_Static_assert(sizeof(q3_entity) == 208 && sizeof(q3_snapshot) == 53772, "the engine's sizes");

// ---- The calls that the wrapper makes ----------------------------------------------------------

void engine_connect(engine_call *call);
intptr_t engine_forward(intptr_t number, const intptr_t arguments[CALL_ARGUMENTS]);

void engine_print(const char *line);      // adds the line's end
void engine_say(const char *format, ...); // a line that starts with "md25: "
void engine_fail(const char *message);    // leaves the game for the menu, and does not return

// These give "" or 0 for a variable that is not set.
void engine_variable(const char *name, char *text, int capacity);
int engine_number(const char *name);

// A server can set variables, so this gives "" for a path that leads to another machine.
void engine_path_variable(const char *name, char path[PATH_SIZE]);

void engine_add_command(const char *name);
void engine_command_word(int index, char *text, int capacity);

// These return a handle, or 0 if there is no such thing. Loading one again is quick.
int engine_load_shader(const char *name);
int engine_load_sound(const char *path);

void engine_play_sound(int entity, int sound);
void engine_add_model(const q3_model *model);
void engine_add_triangles(int shader, const q3_vertex *corners, int triangle_count);

// Returns false if the map has no light grid.
bool engine_light_at(const float point[3], q3_light *light);

int engine_latest_snapshot(void);
bool engine_snapshot(int number, q3_snapshot *snapshot); // false if it was lost, or is too old
bool engine_latest_move(q3_move *move);
void engine_config_strings(q3_config_strings *strings);

#endif
