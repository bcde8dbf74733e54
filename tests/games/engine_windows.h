// What the two stand-in engines for Windows share. Each is run as
//
//   ENGINE WRAPPER FRAMES [VARIABLE=VALUE...]
//
// and takes its arguments in the ANSI code page, as older engines do. With the variable `msvc` it
// calls the wrapper as such an engine may: with the x87 at 24 bits, and any 4-byte stack alignment.
#ifndef TESTS_GAMES_ENGINE_WINDOWS_H
#define TESTS_GAMES_ENGINE_WINDOWS_H

#define WIN32_LEAN_AND_MEAN

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static char **variables;

static inline const char *variable_text(const char *name) {
  size_t length = strlen(name);
  for (char **pair = variables; *pair; pair++) {
    if (strncmp(*pair, name, length) == 0 && (*pair)[length] == '=') return *pair + length + 1;
  }
  return "";
}

static inline void fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  vprintf(format, values);
  va_end(values);
  putchar('\n');
  exit(1);
}

static inline unsigned short engine_x87_mode(void) {
  return *variable_text("msvc") ? 0x07f : 0x37f;
}

static inline void check_x87_mode(const char *when) {
  unsigned short mode = 0;
  __asm__ volatile("fnstcw %0" : "=m"(mode));
  if (mode != engine_x87_mode()) fail("the x87's mode is %#x %s", mode, when);
}

static inline HMODULE load_wrapper(char **arguments) {
  setvbuf(stdout, NULL, _IONBF, 0);
  variables = arguments + 3;
  unsigned short mode = engine_x87_mode();
  __asm__ volatile("fldcw %0" : : "m"(mode));
  HMODULE wrapper = LoadLibraryA(arguments[1]);
  if (!wrapper) fail("cannot load the wrapper: error %lu", GetLastError());
  check_x87_mode("after loading");
  return wrapper;
}

// Successive turns give each alignment. The engines are compiled to keep whichever they are given.
static inline void call_wrapper(void (*call)(void), int turn) {
#ifdef _WIN64
  (void)turn;
  call();
#else
  int shift = *variable_text("msvc") ? 4 * (turn % 4) : 0;
  __asm__ volatile("mov %%esp, %%ebx; and $-16, %%esp; sub %%edi, %%esp; call *%%esi;"
                   "mov %%ebx, %%esp"
                   :
                   : "S"(call), "D"(shift)
                   : "eax", "ebx", "ecx", "edx", "memory", "cc");
#endif
  check_x87_mode("after a call");
}

// With the variable `await`, the engine says "waiting" after its frames, and then goes on until the
// console has shown that text.
static inline bool is_running(int frame, int frames, bool has_shown_it) {
  if (frame < frames) return true;
  if (!*variable_text("await") || has_shown_it) return false;
  if (frame == frames) puts("waiting");
  if (frame == frames + 3000) fail("it never showed that");
  Sleep(20);
  return true;
}

#endif
