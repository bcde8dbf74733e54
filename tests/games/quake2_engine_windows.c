// Stands in for a Quake 2 server. After each frame it prints each entity that it would send.
#include "engine_windows.h"
#include "quake2.h"

typedef struct trace {
  int all_solid, start_solid;
  float fraction;
  int rest[11];
} trace;

static q2_exports *game;
static char models[256][Q2_PATH_SIZE] = {[Q2_PLAYER_MODEL] = "stock"};
static bool has_shown_it;

static void print(const char *format, ...) {
  char text[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  fputs(text, stdout);
  has_shown_it |= strstr(text, variable_text("await")) != NULL;
}

static int model_number(const char *path) {
  int number = 1;
  while (*models[number] && strcmp(models[number], path) != 0) number++;
  snprintf(models[number], Q2_PATH_SIZE, "%s", path);
  return number;
}

static void set_string(int number, const char *text) {
  if (number > Q2_MODEL_STRINGS && number < Q2_SOUND_STRINGS)
    snprintf(models[number - Q2_MODEL_STRINGS], Q2_PATH_SIZE, "%s", text);
}

static q2_variable *variable(const char *name, const char *initial, int flags) {
  static q2_variable found;
  (void)flags;
  found.text = (char *)(*variable_text(name) ? variable_text(name) : initial);
  found.value = strtof(found.text, NULL);
  return &found;
}

static trace trace_line(const float *start, const float *mins, const float *maxs, const float *end,
                        q2_entity *ignored, int mask) {
  (void)start, (void)mins, (void)maxs, (void)end, (void)ignored;
  return (trace){.fraction = (float)mask};
}

static void check_game(void) {
  check_x87_mode("in the game");
}

static int ignore(void) {
  return 1;
}

static void spawn(void) {
  game->spawn("room", "", "");
}

static void print_entities(void) {
  for (int number = 1; number < game->count; number++) {
    const q2_state *state = &q2_entity_at(game, number)->state;
    if (!q2_entity_at(game, number)->in_use || !state->models[0]) continue;
    unsigned yaw = 0;
    memcpy(&yaw, &state->angles[Q2_YAW], sizeof yaw);
    printf("entity %s frame %d yaw %x\n", models[state->models[0]], state->frame, yaw);
  }
}

int main(int count, char **arguments) {
  if (count < 3) fail("see engine_windows.h for the arguments");
  HMODULE wrapper = load_wrapper(arguments);
  q2_imports imports;
  for (size_t i = 0; i < sizeof imports / sizeof(q2_unused *); i++)
    memcpy((q2_unused **)&imports + i, &(q2_unused *){(q2_unused *)ignore}, sizeof(q2_unused *));
  imports.print = print;
  imports.error = fail;
  imports.model_number = model_number;
  imports.set_string = set_string;
  imports.variable = variable;
  imports.unused_12 = (q2_unused *)trace_line;
  imports.unused_43 = check_game;
  game = ((q2_entry *)(q2_unused *)GetProcAddress(wrapper, "GetGameAPI"))(&imports);
  call_wrapper(game->init, 1);
  call_wrapper(spawn, 2);
  for (int frame = 0, frames = (int)strtol(arguments[2], NULL, 10);
       is_running(frame, frames, has_shown_it); frame++) {
    call_wrapper(game->run_frame, frame);
    if (frame < frames) print_entities();
  }
  call_wrapper(game->shutdown, 3);
  return !FreeLibrary(wrapper);
}
