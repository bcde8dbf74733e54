#include "engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 1000, ANY_CHANNEL = 0, LONGEST_NAME = 63 };

static engine_call *engine;

// The engine reads all the arguments of every call, so those that are left out go as 0.
#define CALL(number, ...) engine_forward(number, (const intptr_t[CALL_ARGUMENTS]){__VA_ARGS__})

void engine_connect(engine_call *call) {
  engine = call;
}

intptr_t engine_forward(intptr_t number, const intptr_t arguments[CALL_ARGUMENTS]) {
  const intptr_t *a = arguments;
  return engine(number, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11],
                a[12], a[13], a[14]);
}

void engine_print(const char *line) {
  char text[LINE_SIZE + 2];
  snprintf(text, sizeof text, "%.*s\n", LINE_SIZE, line);
  CALL(CALL_PRINT, (intptr_t)text);
}

void engine_say(const char *format, ...) {
  char line[LINE_SIZE];
  int used = snprintf(line, sizeof line, "md25: ");
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
  va_end(arguments);
  for (char *c = line; *c; c++) {
    if ((unsigned char)*c < ' ') *c = '?';
  }
  engine_print(line);
}

void engine_fail(const char *message) {
  CALL(CALL_ERROR, (intptr_t)message);
}

void engine_variable(const char *name, char *text, int capacity) {
  CALL(CALL_VARIABLE, (intptr_t)name, (intptr_t)text, capacity);
}

int engine_number(const char *name) {
  char text[10]; // few enough digits for an int
  engine_variable(name, text, sizeof text);
  return (int)strtol(text, NULL, 10);
}

void engine_path_variable(const char *name, char path[PATH_SIZE]) {
  char given[PATH_SIZE];
  engine_variable(name, given, sizeof given);
  system_path_from_engine(path, given);
  if (!system_is_remote(path)) return;
  engine_say("%s is ignored, as it names another machine; use a drive letter", name);
  path[0] = '\0';
}

void engine_add_command(const char *name) {
  CALL(CALL_ADD_COMMAND, (intptr_t)name);
}

void engine_command_word(int index, char *text, int capacity) {
  CALL(CALL_WORD, index, (intptr_t)text, capacity);
}

static int load(int call, const char *name) {
  if (strlen(name) > LONGEST_NAME) return 0;
  return (int)CALL(call, (intptr_t)name);
}

int engine_load_shader(const char *name) {
  return load(CALL_LOAD_SHADER, name);
}

int engine_load_sound(const char *path) {
  return load(CALL_LOAD_SOUND, path);
}

void engine_play_sound(int entity, int sound) {
  CALL(CALL_PLAY_SOUND, 0, entity, ANY_CHANNEL, sound); // with no origin, it follows the entity
}

void engine_add_model(const q3_model *model) {
  CALL(CALL_ADD_MODEL, (intptr_t)model);
}

void engine_add_triangles(int shader, const q3_vertex *corners, int triangle_count) {
  CALL(CALL_ADD_POLYGONS, shader, 3, (intptr_t)corners, triangle_count);
}

bool engine_light_at(const float point[3], q3_light *light) {
  return CALL(CALL_LIGHT_AT, (intptr_t)point, (intptr_t)light->ambient, (intptr_t)light->directed,
              (intptr_t)light->direction) != 0;
}

int engine_latest_snapshot(void) {
  int number = 0, time = 0;
  CALL(CALL_LATEST_SNAPSHOT, (intptr_t)&number, (intptr_t)&time);
  return number;
}

bool engine_snapshot(int number, q3_snapshot *snapshot) {
  return CALL(CALL_SNAPSHOT, number, (intptr_t)snapshot) != 0;
}

bool engine_latest_move(q3_move *move) {
  return CALL(CALL_MOVE, CALL(CALL_LATEST_MOVE, 0), (intptr_t)move) != 0;
}

void engine_config_strings(q3_config_strings *strings) {
  CALL(CALL_CONFIG_STRINGS, (intptr_t)strings);
}
