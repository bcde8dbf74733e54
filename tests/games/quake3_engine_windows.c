// Stands in for OpenArena. The real module is tests/quake3/stand_in_module.c, which hands its work
// back to here. After each frame this prints how many models and triangles it was given.
#include "engine_windows.h"

#include "plugins/quake3/engine.h"

enum { CALL_FROM_STAND_IN = 1000 };

static module_main *wrapper_main;
static int frame, models, triangles;
static unsigned checksum; // of the triangles' bytes
static bool has_shown_it;

static intptr_t ask(engine_call *call, int number, intptr_t argument) {
  const intptr_t no = 0;
  return call(number, argument, no, no, no, no, no, no, no, no, no, no, no, no, no, no);
}

static void draw_as_the_game(engine_call *call) {
  q3_model legs = {.handle =
                       (int)ask(call, CALL_LOAD_MODEL, (intptr_t) "models/players/a/lower.md3")};
  q3_view view = {.field_of_view = {90, 90}, .eye = {-200}, .axes = {{1}, {0, 1}, {0, 0, 1}}};
  ask(call, CALL_CLEAR_SCENE, 0);
  ask(call, CALL_PLACE_ENTITY, 1);
  ask(call, CALL_ADD_MODEL, (intptr_t)&legs);
  ask(call, CALL_RENDER_SCENE, (intptr_t)&view);
  check_x87_mode("in the game");
}

static void write_snapshot(q3_snapshot *snapshot, int number) {
  memset(snapshot, 0, sizeof *snapshot);
  snapshot->time = 1000 + 50 * number;
  snapshot->own.move_type = MOVE_SPECTATOR;
  snapshot->entity_count = 1;
  snapshot->entities[0] = (q3_entity){.number = 1,
                                      .kind = ENTITY_PLAYER,
                                      .velocity = {300},
                                      .angles = {0, (float)(11 * number)},
                                      .client = 1,
                                      .box = 64 << 16,
                                      .weapon = 2};
}

static void take_triangles(const unsigned char *bytes, int count) {
  triangles += count;
  for (size_t i = 0; i < 3 * sizeof(q3_vertex) * (size_t)count; i++)
    checksum = 31 * checksum + bytes[i];
}

static void *pointer_of(intptr_t argument) {
  return (void *)argument; // NOLINT(performance-no-int-to-ptr): the engine's convention
}

static intptr_t answer(intptr_t number, ...) {
  intptr_t a[CALL_ARGUMENTS];
  va_list list;
  va_start(list, number);
  for (int i = 0; i < CALL_ARGUMENTS; i++) a[i] = va_arg(list, intptr_t);
  va_end(list);
  if (number == CALL_ERROR) fail("%s", (char *)pointer_of(a[0]));
  if (number == CALL_PRINT) {
    fputs(pointer_of(a[0]), stdout);
    has_shown_it |= strstr(pointer_of(a[0]), variable_text("await")) != NULL;
  }
  if (number == CALL_VARIABLE)
    snprintf(pointer_of(a[1]), (size_t)a[2], "%s", variable_text(pointer_of(a[0])));
  if (number == CALL_ADD_MODEL) models++;
  if (number == CALL_ADD_POLYGONS) take_triangles(pointer_of(a[2]), (int)a[3]);
  if (number == CALL_CONFIG_STRINGS) memset(pointer_of(a[0]), 0, sizeof(q3_config_strings));
  if (number == CALL_LATEST_SNAPSHOT) *(int *)pointer_of(a[0]) = frame + 1;
  if (number == CALL_SNAPSHOT) write_snapshot(pointer_of(a[1]), (int)a[0]);
  if (number == CALL_FROM_STAND_IN && a[CALL_ARGUMENTS - 1] != 15) fail("an argument was lost");
  if (number == CALL_FROM_STAND_IN && a[1] == MODULE_DRAW)
    draw_as_the_game((engine_call *)pointer_of(a[0]));
  return number == CALL_SNAPSHOT || number == CALL_LOAD_MODEL || number == CALL_LOAD_SHADER;
}

static int next_command;

static void run_command(void) {
  wrapper_main(next_command, 1050 + 50 * frame, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

static void command(int number) {
  next_command = number;
  call_wrapper(run_command, frame + 1);
}

int main(int count, char **arguments) {
  if (count < 3) fail("see engine_windows.h for the arguments");
  HMODULE wrapper = load_wrapper(arguments);
  ((void (*)(engine_call *))(system_function *)GetProcAddress(wrapper, "dllEntry"))(answer);
  wrapper_main = (module_main *)(system_function *)GetProcAddress(wrapper, "vmMain");
  command(MODULE_START);
  for (int frames = (int)strtol(arguments[2], NULL, 10); is_running(frame, frames, has_shown_it);
       frame++) {
    models = triangles = 0;
    command(MODULE_DRAW);
    if (frame < frames) printf("models %d triangles %d checksum %x\n", models, triangles, checksum);
  }
  command(MODULE_STOP);
  return !FreeLibrary(wrapper);
}
