// The client module that the engine loads. It passes everything between the engine and the real
// module, and lets a session see it on the way.
#include "libraries.h"
#include "session.h"

#include <stdarg.h>
#include <string.h>

// The engine's interface has no user pointer, so these are the wrapper's only state.
static real_module real;
static session *current; // NULL between a stop and a start

static intptr_t relay(intptr_t number, ...) {
  intptr_t arguments[CALL_ARGUMENTS];
  va_list list;
  va_start(list, number);
  for (int i = 0; i < CALL_ARGUMENTS; i++) arguments[i] = va_arg(list, intptr_t);
  va_end(list);
  return current ? session_relay(current, number, arguments) : engine_forward(number, arguments);
}

static void start(void) {
  real_module_open(&real, relay);
  if (!real.main) return;
  current = session_open();
  engine_add_command("md25");
}

static void stop(void) {
  session_close(current);
  current = NULL;
  real_module_close(&real);
}

// Returns whether the console's command is the wrapper's.
static bool run_command(void) {
  char word[8];
  engine_command_word(0, word, sizeof word);
  if (strcmp(word, "md25") != 0) return false;
  engine_say("wrapping %s", real.path);
  if (current) session_describe(current);
  return true;
}

SYSTEM_EXPORT void dllEntry(engine_call *call) {
  engine_connect(call);
}

// To draw, `a` is the time and `c` says whether a demo is playing. The engine asks for frames while
// the real module is still starting, to show its progress.
SYSTEM_EXPORT intptr_t vmMain(int command, int a, int b, int c, int d, int e, int f, int g, int h,
                              int i, int j, int k, int l) {
  if (command == MODULE_START) start();
  if (!real.main) return 0;
  if (command == MODULE_COMMAND && run_command()) return 1;
  if (command == MODULE_DRAW && current) session_begin_frame(current, a, c != 0);
  intptr_t result = real.main(command, a, b, c, d, e, f, g, h, i, j, k, l);
  if (command == MODULE_START && current) session_load(current);
  if (command == MODULE_STOP) stop();
  return result;
}
