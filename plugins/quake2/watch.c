#include "watch.h"

#include "numbers.h"
#include "server.h"
#include "system.h"

#include <stdio.h>
#include <string.h>

// A muzzle flash is a message of three values: this byte, the entity, and a kind. Three kinds are
// not shots, but a player who joins, leaves or respawns.
enum {
  FLASH = 1,
  FLASH_VALUES = 3,
  FLASH_JOINING = 9,
  FLASH_RESPAWNING = 11,
  FLASH_SILENCED = 128
};

static int message[FLASH_VALUES], message_length;
static bool fired[Q2_MAX_ENTITIES], unlinked[Q2_MAX_ENTITIES];
static char skins[Q2_MAX_PLAYERS][Q2_PATH_SIZE];

static bool is_entity(int number) {
  return number >= 0 && number < Q2_MAX_ENTITIES;
}

static void note_value(int value) {
  if (message_length < FLASH_VALUES) message[message_length++] = value;
}

static void note_message(void) {
  int kind = message[2] & ~FLASH_SILENCED;
  bool is_shot = message_length == FLASH_VALUES && message[0] == FLASH &&
                 (kind < FLASH_JOINING || kind > FLASH_RESPAWNING);
  if (is_shot && is_entity(message[1])) fired[message[1]] = true;
  message_length = 0;
}

// A player's string is "NAME\MODEL/SKIN".
static void note_skin(int string, const char *text) {
  int player = string - Q2_SKIN_STRINGS;
  if (player < 0 || player >= Q2_MAX_PLAYERS) return;
  const char *slash = text ? strrchr(text, '/') : NULL;
  snprintf(skins[player], Q2_PATH_SIZE, "%s", slash ? slash + 1 : "");
}

// ---- The game's imports ------------------------------------------------------------------------

static void write_byte(int value) {
  note_value(value);
  engine.write_byte(value);
}

static void write_short(int value) {
  note_value(value);
  engine.write_short(value);
}

static void send_to_many(const float origin[3], int reach) {
  note_message();
  engine.send_to_many(origin, reach);
}

static void send_to_one(q2_entity *player, int reliable) {
  note_message();
  engine.send_to_one(player, reliable);
}

static void set_string(int number, const char *text) {
  note_skin(number, text);
  engine.set_string(number, text);
}

static int model_number(const char *path) {
  return numbers_for_game(MODEL_NUMBERS, path);
}

static int sound_number(const char *path) {
  return numbers_for_game(SOUND_NUMBERS, path);
}

static void set_model(q2_entity *entity, const char *path) {
  model_number(path);
  engine.set_model(entity, path);
}

static void unlink_entity(q2_entity *entity) {
  int number = q2_entity_number(game, entity);
  if (is_entity(number)) unlinked[number] = true;
  engine.unlink(entity);
}

q2_imports watch_imports(void) {
  q2_imports imports = engine;
  imports.write_byte = write_byte;
  imports.write_short = write_short;
  imports.send_to_many = send_to_many;
  imports.send_to_one = send_to_one;
  imports.set_string = set_string;
  imports.model_number = model_number;
  imports.sound_number = sound_number;
  imports.set_model = set_model;
  imports.unlink = unlink_entity;
  return imports;
}

// ---- What was heard ----------------------------------------------------------------------------

// The game's file is MAP.sav. The engine's is MAP.sv2, and starts with every config string.
void watch_level_loaded(const char *game_file) {
  char path[PATH_SIZE], text[Q2_PATH_SIZE + 1] = "";
  system_path_from_engine(path, game_file);
  char *dot = strrchr(path, '.');
  if (dot) snprintf(dot, sizeof path - (size_t)(dot - path), ".sv2");
  FILE *file = dot ? system_file_open(path) : NULL;
  if (!file) return;
  numbers_clear();
  for (int string = 0; string < Q2_STRINGS && fread(text, Q2_PATH_SIZE, 1, file) == 1; string++) {
    numbers_restore(string, text);
    note_skin(string, text);
  }
  fclose(file);
}

void watch_end_tick(void) {
  memset(fired, 0, sizeof fired);
  memset(unlinked, 0, sizeof unlinked);
}

bool watch_has_fired(int entity) {
  return fired[entity];
}

bool watch_was_unlinked(int entity) {
  return unlinked[entity];
}

const char *watch_skin(int player) {
  return skins[player];
}
